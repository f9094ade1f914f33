"""The subject in Python. See misbehave.h."""

import os
import sys
import time

text = sys.stdin.read()
marks, how = text.count("#"), os.environ["MISBEHAVIOUR"]
if how == "frequent crash" and int(text[0]) % 2 == 0 or how == "crash" and marks > 0:
    raise ValueError
while marks > 0 and how in ("endless loop", "sleep"):
    if how == "sleep":
        time.sleep(1)
if marks > 0 and how == "rare failure" and not os.path.exists(os.environ["ONCE"]):
    open(os.environ["ONCE"], "w").close()
    how = "wrong answer"
print(marks + (marks > 0 and how in ("wrong answer", "frequent crash")))
