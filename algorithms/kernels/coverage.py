"""How well a growing set of centres covers the data: the work behind D² sampling."""

import math

import numpy as np

from algorithms._types import Floats, Ints, Points, Reals
from algorithms.kernels import lanes
from algorithms.kernels.distances import as_tiles, squared, squared_to_four
from algorithms.kernels.jit import kernel
from algorithms.kernels.lanes import DOUBLES, load, minimum, splat, store
from algorithms.kernels.threads import in_ranges

_TILES = 16  # per block; sums are kept per block, so threads cannot change their order
_ROWS = _TILES * DOUBLES
# The last bits of D² depend on the processor, so sums that are this close count as equal.
_TIED = 1 + 1e-12
_COLUMNS_AHEAD = 32  # how far past the next tile memory is fetched


@kernel
def _block_costs(
    tiles: Floats,
    weights: Floats | None,
    closest: Floats,
    latest: Points,
    candidates: Points,
    costs: Floats,
    start: int,
    stop: int,
) -> None:
    """Fold `latest` into `closest`, and sum per block the D² that each candidate would leave."""
    count, d = candidates.shape
    # The latest centre, then the candidates, padded to a multiple of four.
    points = np.zeros((4 * math.ceil((count + 1) / 4), d))
    for column in range(d):
        points[0, column] = latest[0, column]
        for candidate in range(count):
            points[candidate + 1, column] = candidates[candidate, column]
    totals = np.empty((len(points), DOUBLES))
    zero = splat(0.0)
    ahead = (d + _COLUMNS_AHEAD) * DOUBLES
    for block in range(start, stop):
        for point in range(len(points)):
            store(totals, point * DOUBLES, zero)
        for tile in range(block * _TILES, min((block + 1) * _TILES, len(tiles))):
            near = load(closest, tile * DOUBLES)
            begin = tile * d * DOUBLES
            for point in range(0, len(points), 4):
                four = squared_to_four(tiles, begin, DOUBLES, points, point, zero, ahead, True)
                if point == 0:
                    near = minimum(four[0], near)
                for each in range(4):
                    at = (point + each) * DOUBLES
                    left = minimum(four[each], near)
                    if weights is not None:
                        left = left * load(weights, tile * DOUBLES)
                    store(totals, at, load(totals, at) + left)
            store(closest, tile * DOUBLES, near)
        for candidate in range(count):
            costs[candidate, block] = lanes.total(load(totals, (candidate + 1) * DOUBLES))


@kernel
def _first_lowest(costs: Floats) -> int:
    totals = np.zeros(len(costs))
    lowest = np.inf
    for candidate in range(len(costs)):
        for cost in costs[candidate]:
            totals[candidate] += cost
        lowest = min(lowest, totals[candidate])
    best = 0
    while totals[best] > lowest * _TIED:
        best += 1
    return best


@kernel
def _column_totals(left: Points, weights: Floats) -> Floats:
    totals = np.zeros((left.shape[1], 1))
    for block in range(0, len(left), _ROWS):
        for column in range(left.shape[1]):
            total = 0.0
            for row in range(np.uint64(block), np.uint64(min(block + _ROWS, len(left)))):
                total += left[row, column] * weights[row]
            totals[column, 0] += total
    return totals


def cheapest_column(left: Points, weights: Floats) -> int:
    """The column of lowest weighted sum, the first among equals."""
    return _first_lowest(_column_totals(left, weights))


@kernel
def _rows_at(
    X: Points,
    weights: Floats | None,
    closest: Floats,
    latest: Points,
    costs: Floats,
    shares: Floats,
) -> Ints:
    """Find each draw's block, then its row. However the sums round, both have some weight."""
    rows = np.zeros(len(shares), np.int64)
    total = 0.0
    for cost in costs:
        total += cost
    for draw in range(len(shares)):
        remaining = shares[draw] * total * _TIED
        block, within_block = 0, 0.0
        for at in range(len(costs)):
            if costs[at] > 0:
                block, within_block = at, remaining
                remaining -= costs[at]
                if remaining < 0:
                    break
        for row in range(block * _ROWS, min((block + 1) * _ROWS, len(X))):
            weight = min(closest[row], squared(X, row, latest, 0))
            if weights is not None:
                weight *= weights[row]
            if weight > 0:
                rows[draw] = row
                within_block -= weight
                if within_block < 0:
                    break
    return rows


class Coverage:
    """Each row's squared distance D² to the nearest centre so far.

    The newest centre is folded in during the next pass, so adding one reads the data once.
    With weights, each row's D² counts that many times.
    """

    def __init__(self, X: Reals, weights: Floats | None = None) -> None:
        self._X = X
        self._tiles = as_tiles(X)
        self._closest = np.zeros(len(self._tiles) * DOUBLES)
        self._weights = None if weights is None else np.pad(weights, (0, -len(X) % DOUBLES))

    def restart(self, center: Floats, closest: Floats | float = np.inf) -> None:
        """Start from one centre, or from several, given one of them and every row's D²."""
        self._closest[: len(self._X)] = closest
        self._latest = center[None]
        self.add_best(self._latest)

    def add_best(self, candidates: Points) -> int:
        """Add the candidate that leaves the lowest sum of D², the first among equals.

        Returns its position.
        """
        blocks = math.ceil(len(self._X) / _ROWS)
        costs = np.empty((len(candidates), blocks))
        work = self._X.size * (len(candidates) + 3)
        arguments = self._tiles, self._weights, self._closest, self._latest, candidates, costs
        in_ranges(_block_costs, blocks, work, *arguments, pieces=1)
        best = _first_lowest(costs)
        self._latest = candidates[best : best + 1]
        self._costs = costs[best]
        return best

    def rows_at(self, shares: Floats) -> Ints:
        """The rows at which the running sum of D² passes the given shares of its total."""
        return _rows_at(self._X, self._weights, self._closest, self._latest, self._costs, shares)
