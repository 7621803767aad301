"""Which groups can be nearest to a row on average, so that a silhouette may pass over the rest.

By Jensen's inequality, the mean distance from x to a group with mean m and variance v lies
between |x - m| and √(|x - m|² + v).
"""

import math
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from algorithms._types import Floats, Ints, Points
from algorithms.kernels import lanes
from algorithms.kernels.blocks import is_large
from algorithms.kernels.distances import squared_to_own, tile_squared
from algorithms.kernels.jit import kernel
from algorithms.kernels.lanes import DOUBLES, at_most, if_less, load, minimum, splat, store
from algorithms.kernels.rows import group_means, largest_magnitude
from algorithms.kernels.threads import in_ranges

# Per tile and group, whether it is needed. Groups past the last column are as that one.
Needed: TypeAlias = NDArray[np.bool_]

_MOST_GROUPS = 2048  # keeps the table linear in the rows
_LEAST_MEAN_SIZE = 32
_SLACK = 1 + 1e-6  # covers the rounding of distances and of their sums
_UNDERFLOW = 1e-150  # squares of smaller distances are lost


class _Groups(NamedTuple):
    means: Points
    variances: Floats
    error: float  # no computed mean is farther than this from the true one
    of_row: Floats  # padded to whole tiles


@kernel
def _mark_needed(tiles: Floats, groups: _Groups, needed: Needed, start: int, stop: int) -> None:
    k = len(groups.means)
    lower = np.empty(k * DOUBLES)
    error, infinity = splat(groups.error), splat(math.inf)
    for tile in range(start, stop):
        own, least_upper = load(groups.of_row, tile * DOUBLES), infinity
        for group in range(k):
            to_mean = lanes.sqrt(tile_squared(tiles, tile, groups.means, group))
            farthest = to_mean + error
            upper = lanes.sqrt(farthest * farthest + splat(groups.variances[group]))
            difference = own - splat(np.float64(group))
            mismatch, half = difference * difference, splat(0.5)  # below a half in the own group
            least_upper = minimum(least_upper, if_less(mismatch, half, infinity, upper))
            store(lower, group * DOUBLES, if_less(mismatch, half, splat(0.0), to_mean - error))
        for group in range(k):
            bound = load(lower, group * DOUBLES)
            needed[tile, group] = at_most(bound, least_upper * splat(_SLACK)) != 0


def groups_needed(X: Points, tiles: Floats, ends: Ints) -> Needed:
    """For each tile, its rows' own groups and any that can be the nearest other one.

    Groups are runs of rows that stop at `ends`.
    """
    (n, d), k = X.shape, len(ends)
    if not is_large(X) or not 2 < k <= min(_MOST_GROUPS, n // _LEAST_MEAN_SIZE):
        return np.ones((len(tiles), 1), bool)
    sizes = np.diff(ends, prepend=0)
    codes = np.arange(k, dtype=np.int32).repeat(sizes)
    means = group_means(X, codes, k)
    groups = _Groups(
        means,
        variances=np.bincount(codes, squared_to_own(X, means, codes)) / sizes,
        error=math.sqrt(d) * (n * math.ulp(1) * largest_magnitude(X) + _UNDERFLOW),
        of_row=np.pad(codes, (0, -n % DOUBLES), "edge").astype(np.float64),
    )
    needed = np.empty((len(tiles), k), bool)
    in_ranges(_mark_needed, len(tiles), k * X.size, tiles, groups, needed)
    return needed
