"""Right since it was mended. Its finding has a copy from before."""

import sys

print(sys.stdin.read().count("#"))
