"""DPC-CE's tests of connectivity, without the distance matrix that they change."""

from typing import Any

import numpy as np

from algorithms._types import Floats, Ints
from algorithms.density.base import Data
from algorithms.kernels.jit import kernel
from algorithms.spaces.cosine import CosineSpace

_CELLS = 4096  # of the table that finds the first radius above a distance
_FEW = 32
_ROOM = 1.001  # for rounding


class Waves:
    """Distances between distinct points. Only the ends of the tests keep their line of them."""

    def __init__(self, data: Data, tests: list[tuple[int, int]], hop_ratio: float) -> None:
        self._space, self._copies = data.points, data.copies
        ends = sorted({end for test in tests for end in test})
        self._lines = dict(zip(ends, self._space.block(ends), strict=True))
        self._is_metric = not isinstance(self._space, CosineSpace)
        self._is_end = np.isin(self._space.everyone, ends)
        # One pass over the pairs serves all tests, since none changes another's own distance.
        self._hops = np.unique([hop_ratio * self.distance(*test) for test in tests])
        self._means = self._means_within_hops() if tests else np.empty(0)

    def distance(self, end: int, others: Any) -> Any:
        return self._lines[end][others]

    def change(self, a: int, b: int, distance: float) -> None:
        self._lines[a][b] = self._lines[b][a] = distance

    def has_hop(self, end: int, hop: float) -> bool:
        return bool(self._copies[self._lines[end] < hop].sum() > 1)

    def spread(self, a: int, b: int, hop: float) -> tuple[Ints, int]:
        """The points that hops from a reach until a wave holds b, and that wave's number or 0."""
        is_reached = self._space.everyone == a
        wave, hops = np.array([a]), 0
        while len(wave) and not is_reached[b]:
            rest = np.flatnonzero(~is_reached)
            wave = rest[self._is_near(rest, wave, hop, (a, b))]
            is_reached[wave] = True
            hops += 1
        return np.flatnonzero(is_reached), hops if is_reached[b] else 0

    def _is_near(self, points: Ints, wave: Ints, hop: float, pivots: tuple[int, int]) -> Any:
        is_near = np.zeros(len(points), bool)
        for end in wave[self._is_end[wave]]:
            is_near |= self._lines[end][points] < hop
        others = wave[~self._is_end[wave]]
        if not len(others):
            return is_near
        is_open = ~is_near
        for pivot in pivots if self._is_metric else ():
            # A hop changes the distance to a pivot by less than its length. Ends' may be altered.
            to_points, to_others = self._lines[pivot][points], self._lines[pivot][others]
            low, high = to_others.min() - _ROOM * hop, to_others.max() + _ROOM * hop
            is_open &= ((low < to_points) & (to_points < high)) | self._is_end[points]
        # A few of a large wave already reach most of the points that it reaches.
        few = [others[:: len(others) // _FEW]] if len(others) > 4 * _FEW else []
        for sources in *few, others:
            if len(tested := points[is_open]):
                nearest = sources[self._space.nearest(tested, sources)]
                is_near[is_open] = self._space.between(tested, nearest) < hop
                is_open &= ~is_near
        return is_near

    def widest_mean(self, points: Ints, hop: float) -> float:
        """The largest mean distance from one of the points to the rows within a hop of it."""
        ends, others = points[self._is_end[points]], points[~self._is_end[points]]
        lines, only_hop = np.array([self._lines[end] for end in ends]), np.array([hop])
        of_ends = _mean_within(lines, self._copies, only_hop, np.zeros(2, np.int64))
        of_others = self._means[others, self._hops.searchsorted(hop)]
        return float(max(of_ends.max(), of_others.max(initial=0)))

    def _means_within_hops(self) -> Floats:
        cells = np.arange(-1, _CELLS) * (self._hops[-1] / _CELLS)  # one low, against rounding
        first = self._hops.searchsorted(cells)
        means: Floats = self._space.scan(
            lambda _, block: _mean_within(block.copy(), self._copies, self._hops, first)
        )
        return means


@kernel
def _mean_within(block: Floats, copies: Ints, radii: Floats, first: Ints) -> Floats:
    """Per line and rising radius, the mean of the distances below it.

    Distances up to the last radius fall into equal cells, and no radius before a cell's `first`
    is above any of them.
    """
    means = np.empty((len(block), len(radii)))
    cells_per_length = (len(first) - 1) / radii[-1]
    for line, distances in enumerate(block):
        sums, counts = np.zeros(len(radii)), np.zeros(len(radii))
        for other, distance in enumerate(distances):
            if distance < radii[-1]:
                ring = first[int(distance * cells_per_length)]
                while radii[ring] <= distance:
                    ring += 1
                sums[ring] += distance * copies[other]
                counts[ring] += copies[other]
        total = count = 0.0
        for ring in range(len(radii)):
            total, count = total + sums[ring], count + counts[ring]
            means[line, ring] = total / count
    return means
