"""Life in NumPy, as a model of examples/life/life.json. Beyond the edge, all is dead."""

from typing import Any, Dict, List

import numpy

alive: Any = None


def array_of(rows: List[str]) -> Any:
    return numpy.frombuffer("".join(rows).encode(), numpy.uint8).reshape(len(rows), -1) == ord("O")


def next_of(now: Any) -> Any:
    around = numpy.zeros((now.shape[0] + 2, now.shape[1] + 2), numpy.uint8)
    around[1:-1, 1:-1] = now
    across = around[:, :-2] + around[:, 1:-1] + around[:, 2:]
    block = across[:-2] + across[1:-1] + across[2:]
    return (block == 3) | now & (block == 4)


def gridfuzz_start(case: Dict[str, Any]) -> None:
    global alive
    alive = array_of(case["cells"])


def gridfuzz_step(_: None) -> None:
    global alive
    alive = next_of(alive)


def gridfuzz_show() -> Dict[str, Any]:
    return {"cells": numpy.where(alive, ord("O"), ord("."))}
