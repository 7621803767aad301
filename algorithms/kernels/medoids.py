"""What PAM's cost would be with each row as a new medoid. Each lane tries one candidate row."""

import numpy as np

from algorithms._types import Floats, Ints, Points
from algorithms.kernels.distances import tile_squared
from algorithms.kernels.jit import kernel
from algorithms.kernels.lanes import DOUBLES, load, minimum, splat, sqrt, store
from algorithms.kernels.threads import in_ranges


@kernel
def _adding(
    tiles: Floats, X: Points, to_nearest: Floats, costs: Floats, start: int, stop: int
) -> None:
    for tile in range(start, stop):
        cost = splat(0.0)
        for row in range(len(X)):
            to_candidate = sqrt(tile_squared(tiles, tile, X, row))
            cost = cost + minimum(to_candidate, splat(to_nearest[row]))
        store(costs, tile * DOUBLES, cost)


def costs_after_adding(tiles: Floats, X: Points, to_nearest: Floats) -> Floats:
    """Per row, the cost if it joined the medoids. `tiles` holds X."""
    costs = np.empty(len(tiles) * DOUBLES)
    in_ranges(_adding, len(tiles), len(X) * X.size, tiles, X, to_nearest, costs)
    return costs[: len(X)]


@kernel
def _swapping(
    tiles: Floats,
    X: Points,
    labels: Ints,
    to_first: Floats,
    to_second: Floats,
    costs: Floats,
    start: int,
    stop: int,
) -> None:
    """A swap costs what adding the candidate does, plus what the medoid's own rows then lose."""
    for tile in range(start, stop):
        after_adding, losses = splat(0.0), costs[tile]
        for row in range(len(X)):
            to_candidate = sqrt(tile_squared(tiles, tile, X, row))
            if_medoid_stays = minimum(to_candidate, splat(to_first[row]))
            if_medoid_goes = minimum(to_candidate, splat(to_second[row]))
            after_adding = after_adding + if_medoid_stays
            own = labels[row] * DOUBLES
            store(losses, own, load(losses, own) + (if_medoid_goes - if_medoid_stays))
        for medoid in range(len(losses)):
            store(losses, medoid * DOUBLES, after_adding + load(losses, medoid * DOUBLES))


def costs_after_swapping(
    tiles: Floats, X: Points, k: int, labels: Ints, to_first: Floats, to_second: Floats
) -> Floats:
    """Per row and medoid, the cost if that row replaced that medoid."""
    costs = np.zeros((len(tiles), k, DOUBLES))
    in_ranges(_swapping, len(tiles), len(X) * X.size, tiles, X, labels, to_first, to_second, costs)
    return costs.transpose(0, 2, 1).reshape(-1, k)[: len(X)]
