"""How well a growing set of centres covers the data: the work behind D² sampling."""

import numpy as np

from algorithms._types import Floats, Ints, Points
from algorithms.kernels.distances import as_tiles, squared, tile_squared
from algorithms.kernels.jit import kernel
from algorithms.kernels.lanes import DOUBLES, load, minimum, splat, store
from algorithms.kernels.threads import in_ranges

_TILES = 16  # per block; sums are kept per block, so threads cannot change their order
_ROWS = _TILES * DOUBLES


@kernel
def _block_costs(
    tiles: Floats,
    closest: Floats,
    latest: Points,
    candidates: Points,
    costs: Floats,
    start: int,
    stop: int,
) -> None:
    totals = np.empty((len(candidates), DOUBLES))
    for block in range(start, stop):
        for candidate in range(len(candidates)):
            store(totals, candidate * DOUBLES, splat(0.0))
        for tile in range(block * _TILES, min((block + 1) * _TILES, len(tiles))):
            near = minimum(tile_squared(tiles, tile, latest, 0), load(closest, tile * DOUBLES))
            store(closest, tile * DOUBLES, near)
            for candidate in range(len(candidates)):
                nearer = minimum(tile_squared(tiles, tile, candidates, candidate), near)
                store(totals, candidate * DOUBLES, load(totals, candidate * DOUBLES) + nearer)
        for candidate in range(len(candidates)):
            total = 0.0
            for lane in range(DOUBLES):
                total += totals[candidate, lane]
            costs[candidate, block] = total


@kernel
def _rows_at(X: Points, closest: Floats, latest: Points, costs: Floats, shares: Floats) -> Ints:
    rows = np.zeros(len(shares), np.int64)
    total = 0.0
    for cost in costs:
        total += cost
    for draw in range(len(shares)):
        # Only blocks and rows with some weight can be chosen, however the sums round.
        remaining, block, within = shares[draw] * total, 0, 0.0
        for at in range(len(costs)):
            if costs[at] > 0:
                block, within = at, remaining
                remaining -= costs[at]
                if remaining < 0:
                    break
        for row in range(block * _ROWS, min((block + 1) * _ROWS, len(X))):
            weight = min(closest[row], squared(X, row, latest, 0))
            if weight > 0:
                rows[draw] = row
                within -= weight
                if within < 0:
                    break
    return rows


class Coverage:
    """Each row's squared distance D² to the nearest centre so far.

    The newest centre is folded in during the next pass, so adding one reads the data once.
    """

    def __init__(self, X: Points) -> None:
        self._X = X
        self._tiles = as_tiles(X)
        self._closest = np.zeros(len(self._tiles) * DOUBLES)

    def restart(self, center: Floats, closest: Floats | float = np.inf) -> None:
        """Start from one centre, or from several, given one of them and every row's D²."""
        self._closest[: len(self._X)] = closest
        self._latest = center[None]
        self.add_best(self._latest)

    def add_best(self, candidates: Points) -> int:
        """Add the candidate that leaves the lowest sum of D², and return its position."""
        blocks = -(-len(self._X) // _ROWS)
        costs = np.empty((len(candidates), blocks))
        work = self._X.size * (len(candidates) + 3)
        arguments = self._tiles, self._closest, self._latest, candidates, costs
        in_ranges(_block_costs, blocks, work, *arguments, pieces=1)
        best = int(costs.sum(axis=1).argmin())
        self._latest, self._costs = candidates[best : best + 1], costs[best]
        return best

    def rows_at(self, shares: Floats) -> Ints:
        """The rows at which the running sum of D² passes the given shares of its total."""
        return _rows_at(self._X, self._closest, self._latest, self._costs, shares)
