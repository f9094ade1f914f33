"""Counts the cells of land."""

import sys

print(sys.stdin.read().count("#"))
