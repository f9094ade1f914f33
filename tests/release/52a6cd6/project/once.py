#!/usr/bin/env python3
"""Flaky: it is wrong once, if the file that TRIP names is there."""

import os
import sys

count = sys.stdin.read().count("#")
try:
    os.remove(os.environ["TRIP"])
    print(count + 1)
except (KeyError, FileNotFoundError):
    print(count)
