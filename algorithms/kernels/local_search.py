"""Moves that lead out of Lloyd's local optima."""

import math

import numpy as np

from algorithms._types import Floats, Ints, Points
from algorithms.kernels.assignment import Assignment
from algorithms.kernels.bits import set_bits
from algorithms.kernels.distances import as_tiles, squared, squared_to_own, tile_squared
from algorithms.kernels.jit import inline, kernel
from algorithms.kernels.lanes import DOUBLES, at_most, load, splat, store
from algorithms.kernels.rows import sum_groups
from algorithms.kernels.threads import short_ranges

_SSE_POWER = 3  # a cluster is split with a chance in proportion to this power of its SSE
_FREE, _BESIDE_A_DROPPED, _DROPPED = range(3)  # centres, from most to least open to dropping
_MOST_SWEEPS = 20  # over the rows near a border
_LEAST_GAIN = 1e-9  # of a row's cost; a smaller gain may be rounding, and could cycle


@inline
def _copy_row(source: Points, row: int, target: Points, to: int) -> None:
    for column in range(source.shape[1]):
        target[to, column] = source[row, column]


@inline
def _draw_cluster(errors: Floats, new_center: Ints, uniform: Floats) -> int:
    """One of the clusters with no new centre yet, or -1 if none of them has any SSE.

    The highest log weight plus Gumbel noise is a draw in proportion to the weights.
    """
    chosen, highest = -1, -np.inf
    for cluster in range(len(errors)):
        gumbel = -math.log(-math.log(uniform[cluster]))
        height = _SSE_POWER * math.log(errors[cluster]) + gumbel
        if new_center[cluster] < 0 and height > highest:
            chosen, highest = cluster, height
    return chosen


@kernel
def with_more_centers(X: Points, centers: Points, labels: Ints, draws: Floats) -> Points:
    """Split one cluster per row of `draws`: uniform numbers, one per cluster and one more.

    Clusters are drawn with weight SSE³. The new centre is one of their rows, drawn by D².
    """
    k, d = centers.shape
    closest = squared_to_own(X, centers, labels)
    errors = np.zeros(k)
    for row in range(len(X)):
        errors[labels[row]] += closest[row]

    new_center = np.full(k, -1)  # per cluster: where the centre that splits it goes
    remaining = np.zeros(k)  # per cluster: the D² to pass before the row that is drawn
    count = k
    for split in range(len(draws)):
        cluster = _draw_cluster(errors, new_center, draws[split])
        if cluster < 0:
            break
        new_center[cluster] = count
        remaining[cluster] = draws[split, k] * errors[cluster]
        count += 1

    grown = np.empty((count, d))
    for center in range(k):
        _copy_row(centers, center, grown, center)
    for row in range(len(X)):
        cluster = labels[row]
        if new_center[cluster] >= 0 and remaining[cluster] >= 0 and closest[row] > 0:
            remaining[cluster] -= closest[row]
            _copy_row(X, row, grown, new_center[cluster])
    return grown


@inline
def _nearest_kept(centers: Points, status: Ints, dropped: int) -> int:
    nearest, least = dropped, np.inf
    for center in range(len(centers)):
        distance = squared(centers, center, centers, dropped)
        if status[center] != _DROPPED and distance < least:
            nearest, least = center, distance
    return nearest


@kernel
def with_fewer_centers(X: Points, nearest: Assignment, k: int, noise: Floats) -> Points:
    """Keep k centres. Drop those whose rows lose least by moving, but never two neighbours.

    Each loss is multiplied by its `noise`, so that a failed step is not repeated.
    """
    centers = nearest.centers
    count = len(centers)
    loss = np.zeros(count)
    for row in range(len(X)):
        center, margin = nearest.labels[row], nearest.margin[row]
        own = math.sqrt(squared(X, row, centers, center))
        loss[center] += margin * (margin + 2 * own)  # (own + margin)² - own²
    for center in range(count):
        loss[center] *= noise[center]

    status = np.full(count, _FREE)
    for _ in range(count - k):
        drop = 0
        for center in range(count):
            if (status[center], loss[center]) < (status[drop], loss[drop]):
                drop = center
        status[drop] = _DROPPED
        status[_nearest_kept(centers, status, drop)] = _BESIDE_A_DROPPED

    kept = np.empty((k, X.shape[1]))
    filled = 0
    for center in range(count):
        if status[center] != _DROPPED:
            _copy_row(centers, center, kept, filled)
            filled += 1
    return kept


def move_single_points(X: Points, nearest: Assignment) -> bool:
    """Hartigan's moves: relabel single rows where that lowers the SSE once both means have shifted.

    Changes `nearest.centers` to the new means, and returns whether any row moved.
    """
    centers, labels = nearest.centers, nearest.labels
    counts = np.ones(DOUBLES * math.ceil(len(centers) / DOUBLES))
    rows = _prepare_moves(X, nearest, counts)
    tiles = as_tiles(centers)
    ranges = short_ranges(len(rows), len(rows) * centers.size)
    for sweep in range(_MOST_SWEEPS):
        moves = 0
        for start, stop in ranges:
            moves += _move_rows(X, rows[start:stop], centers, tiles, labels, counts)
        if moves == 0:
            return sweep > 0
    return True


@kernel
def _prepare_moves(X: Points, nearest: Assignment, counts: Floats) -> Ints:
    """Move the centres to the means, and fill `counts`. Returns the rows near a border."""
    centers, labels = nearest.centers, nearest.labels
    k, d = centers.shape
    sums = np.empty((k, d))
    sum_groups(X, labels, sums, counts)
    smallest = np.inf
    for center in range(k):
        smallest = min(smallest, counts[center])

    # A move can gain only if the squared distances differ by less than the two factors below.
    # Taking them for the distances themselves keeps about twice as wide a border.
    joining = 1 + 1 / max(smallest, 1)
    rows = np.empty(len(X), np.int64)
    found = 0
    for row in range(len(X)):
        leaving = 1 + 1 / max(counts[labels[row]] - 1, 1)
        own = math.sqrt(squared(X, row, centers, labels[row]))
        if nearest.margin[row] <= (leaving * joining - 1) * own:
            rows[found] = row
            found += 1

    for center in range(k):
        if counts[center] > 0:
            for column in range(d):
                centers[center, column] = sums[center, column] / counts[center]
    return rows[:found]


@kernel
def _move_rows(
    X: Points, rows: Ints, centers: Points, tiles: Floats, labels: Ints, counts: Floats
) -> int:
    """Move each row to the cluster whose SSE it raises least. Returns how many moved.

    `tiles` holds the centres again, and `counts` is padded to whole tiles.
    """
    distances = np.empty(len(counts))
    moves = 0
    for row in rows:
        old = new = labels[row]
        if counts[old] < 2:
            continue
        # Leaving a cluster of n rows saves d² n / (n - 1); joining one costs d² n / (n + 1).
        for tile in range(len(tiles)):
            store(distances, tile * DOUBLES, tile_squared(tiles, tile, X, row))
        saved = distances[old] * counts[old] / (counts[old] - 1)
        cheapest = saved * (1 - _LEAST_GAIN)
        for first in range(0, len(counts), DOUBLES):
            sizes = load(counts, first)
            limits = splat(cheapest) * (sizes + splat(1.0))
            for lane in set_bits(at_most(load(distances, first) * sizes, limits)):
                center = first + lane
                cost = distances[center] * counts[center]
                if cost < cheapest * (counts[center] + 1) and center != old:
                    new, cheapest = center, cost / (counts[center] + 1)
        if new != old:
            moves += 1
            labels[row] = new
            counts[old] -= 1
            counts[new] += 1
            for column in range(X.shape[1]):
                centers[old, column] -= (X[row, column] - centers[old, column]) / counts[old]
                centers[new, column] += (X[row, column] - centers[new, column]) / counts[new]
                tiles[old // DOUBLES, column, old % DOUBLES] = centers[old, column]
                tiles[new // DOUBLES, column, new % DOUBLES] = centers[new, column]
    return moves
