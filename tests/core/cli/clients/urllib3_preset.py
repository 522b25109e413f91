"""Makes one request with urllib3, set up as the preset of the given name is."""

import os
import sys

import urllib3

preset, method = sys.argv[1:]
retry = urllib3.Retry(3)
if preset == "requests-adapter":
    retry = urllib3.Retry(
        total=3,
        backoff_factor=1,
        status_forcelist=[429, 500, 502, 503, 504],
        allowed_methods=["HEAD", "GET", "OPTIONS", "POST"],
    )
urllib3.PoolManager(retries=retry).request(method, os.environ["REDIAL_LAB_URL"])
