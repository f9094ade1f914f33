"""One step of diffusion. Nothing flows over the edge."""

from typing import Any

import numpy


def diffuse(now: Any) -> Any:
    around = numpy.pad(now.astype(float), 1, mode="edge")
    return now / 2 + (around[:-2, 1:-1] + around[2:, 1:-1] + around[1:-1, :-2] + around[1:-1, 2:]) / 8
