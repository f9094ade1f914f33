"""The subject, as a model in Python. See misbehave.h."""

import os
import time

HOW = os.environ["MISBEHAVIOUR"]
answer = 0


def gridfuzz_setup():
    time.sleep(0.7 * (HOW == "slow set-up"))


def gridfuzz_start(case):
    global answer
    answer = "".join(case["grid"]).count("#")
    if HOW == "frequent crash" and case["R"] % 2 == 0 or HOW == "crash" and answer > 0:
        raise ValueError
    while answer > 0 and HOW in ("endless loop", "sleep"):
        if HOW == "sleep":
            time.sleep(1)
    if answer > 0 and HOW == "rare failure" and not os.path.exists(os.environ["ONCE"]):
        open(os.environ["ONCE"], "w").close()
        answer += 1
    answer += answer > 0 and HOW in ("wrong answer", "slow set-up", "frequent crash")


def gridfuzz_show():
    return {"marks": answer}
