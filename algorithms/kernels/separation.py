"""How far clusters lie apart, for the indices of Dunn and of Davies and Bouldin."""

import math

import numpy as np

from algorithms._types import Floats, Ints, Points
from algorithms.kernels.blocks import is_large
from algorithms.kernels.distances import as_tiles, squared, squared_to, tile_squared
from algorithms.kernels.jit import kernel
from algorithms.kernels.lanes import DOUBLES, if_less, load, maximum, minimum, splat, store
from algorithms.kernels.screen import extreme_bounds
from algorithms.kernels.threads import in_ranges

_LEAST_COLUMNS = 96  # for the screen to save time


@kernel
def worst_overlaps(means: Points, radii: Floats) -> Floats:
    """Per cluster, the largest (sum of radii) / (distance between means) with any other."""
    worst = np.zeros(len(means))
    for i in range(len(means)):
        for j in range(i):
            distance = math.sqrt(squared(means, i, means, j))
            overlap = (radii[i] + radii[j]) / distance if distance else math.inf
            worst[i], worst[j] = max(worst[i], overlap), max(worst[j], overlap)
    return worst


@kernel
def _extremes(
    tiles: Floats, X: Points, labels: Floats, gaps: Floats, widths: Floats, start: int, stop: int
) -> None:
    """Squared distances from each row to the nearest in another cluster and the farthest in its
    own. Only rows from its own tile on are tried, which covers every pair."""
    zero, half, infinity = splat(0.0), splat(0.5), splat(math.inf)
    for tile in range(start, stop):
        first_row = tile * DOUBLES
        own_labels, gap, width = load(labels, first_row), infinity, zero
        for j in range(first_row, len(X)):
            distances = tile_squared(tiles, tile, X, j)
            difference = own_labels - splat(labels[j])
            mismatch = difference * difference  # 0 in the same cluster, and at least 1 otherwise
            gap = minimum(gap, if_less(mismatch, half, infinity, distances))
            width = maximum(width, if_less(mismatch, half, distances, zero))
        store(gaps, first_row, gap)
        store(widths, first_row, width)


def _contenders(X: Points, labels: Ints) -> Ints:
    """The rows that can be at an end of the gap or of the diameter."""
    nearest, farthest = extreme_bounds(X, labels)
    row = nearest.argmin()
    some_gap = squared_to(X, X[row])[labels != labels[row]].min()
    row = farthest.argmax()
    some_diameter = squared_to(X, X[row])[labels == labels[row]].max()
    return np.flatnonzero((nearest <= some_gap) | (farthest >= some_diameter))


def gap_and_diameter(X: Points, labels: Ints) -> tuple[float, float]:
    """The shortest distance between two clusters, and the longest within one."""
    if X.shape[1] >= _LEAST_COLUMNS and is_large(X):
        rows = _contenders(X, labels)
        X, labels = X[rows], labels[rows]
    tiles, n = as_tiles(X), len(X)
    padded_labels, gaps, widths = np.zeros((3, len(tiles) * DOUBLES))
    padded_labels[:n] = labels
    in_ranges(_extremes, len(tiles), n * X.size, tiles, X, padded_labels, gaps, widths)
    return math.sqrt(gaps[:n].min()), math.sqrt(widths[:n].max())
