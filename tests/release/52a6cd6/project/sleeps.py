"""A hang."""

import sys
import time

count = sys.stdin.read().count("#")
if count > 1:
    time.sleep(3600)
print(count)
