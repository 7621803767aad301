"""Each row's nearest centre, and how far it is from the nearest two."""

import math
from typing import NamedTuple

import numpy as np

from algorithms._types import Floats, Ints, Points
from algorithms.kernels.distances import as_tiles, tile_squared
from algorithms.kernels.jit import kernel
from algorithms.kernels.lanes import DOUBLES, if_less, maximum, minimum, splat, store
from algorithms.kernels.threads import in_ranges


class TwoNearest(NamedTuple):
    labels: Ints  # ties go to the lower centre
    to_first: Floats  # squared
    to_second: Floats  # squared; infinite if there is one centre


@kernel
def _search(
    tiles: Floats,
    centers: Points,
    labels: Floats,
    to_first: Floats,
    to_second: Floats,
    start: int,
    stop: int,
) -> None:
    for tile in range(start, stop):
        label, first, second = splat(0.0), splat(math.inf), splat(math.inf)
        for center in range(len(centers)):
            distance = tile_squared(tiles, tile, centers, center)
            label = if_less(distance, first, splat(float(center)), label)
            second = minimum(second, maximum(first, distance))
            first = minimum(first, distance)
        store(labels, tile * DOUBLES, label)
        store(to_first, tile * DOUBLES, first)
        store(to_second, tile * DOUBLES, second)


def two_nearest(X: Points, centers: Points) -> TwoNearest:
    tiles, n = as_tiles(X), len(X)
    labels, to_first, to_second = np.empty((3, len(tiles) * DOUBLES))
    work = X.size * len(centers)
    in_ranges(_search, len(tiles), work, tiles, centers, labels, to_first, to_second, pieces=1)
    return TwoNearest(labels[:n].astype(np.int64), to_first[:n], to_second[:n])
