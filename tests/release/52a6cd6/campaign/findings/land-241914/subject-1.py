"""Wrong: it counts the water."""

import sys

print(sys.stdin.read().count("."))
