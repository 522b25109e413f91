"""Retries as most users of urllib3 do: at once, and then with waits that double."""

import os

import urllib3

retry = urllib3.Retry(total=5, backoff_factor=0.25, status_forcelist=[503])
urllib3.PoolManager(retries=retry).request("GET", os.environ["REDIAL_LAB_URL"] + "/items")
