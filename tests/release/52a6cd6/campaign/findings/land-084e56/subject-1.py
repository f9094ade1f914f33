"""A crash."""

import sys

count = sys.stdin.read().count("#")
if count > 1:
    raise ValueError("too much land")
print(count)
