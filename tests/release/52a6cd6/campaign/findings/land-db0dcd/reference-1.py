"""Flaky on every run: a reference that never agrees with itself."""

import os

print(os.urandom(16).hex())
