"""Pays with tenacity. It is careful unless it is given a mistake to make."""

import os
import random
import sys
import uuid

import tenacity
import urllib3

mistake = sys.argv[1]
key = uuid.uuid4()
random.seed(1)
pool = urllib3.PoolManager(retries=False)
backoff = tenacity.wait_exponential(multiplier=0.05) + tenacity.wait_random(0, 0.4)


class Refused(Exception):
    def __init__(self, response):
        self.retry_after = float(response.headers.get("Retry-After", 0))


def wait(state):
    asked = getattr(state.outcome.exception(), "retry_after", 0)
    return 0 if mistake == "no wait" else max(asked, backoff(state))


@tenacity.retry(wait=wait, stop=tenacity.stop_never if mistake == "no wait" else tenacity.stop_after_attempt(6))
def pay():
    headers = {"Idempotency-Key": str(uuid.uuid4() if mistake == "new key" else key)}
    response = pool.request("POST", os.environ["REDIAL_LAB_URL"] + "/pay", body="1", headers=headers)
    if response.status >= 400:
        raise Refused(response)


pay()
