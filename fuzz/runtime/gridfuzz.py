"""What a model in Python may call. gridfuzz puts its own functions in place of these."""

from typing import Callable


def _not_in_a_case(*_: object) -> None:
    raise RuntimeError("gridfuzz is not running a case")


_reject: Callable[[str], None] = _not_in_a_case


def reject(why: str) -> None:
    """From gridfuzz_start, which should then return: this is no legal case."""
    _reject(why)
