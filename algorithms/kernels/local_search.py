"""Moves that lead out of Lloyd's local optima."""

import math

import numpy as np

from algorithms._types import Floats, Ints, Points
from algorithms.kernels.assignment import Assignment
from algorithms.kernels.distances import squared
from algorithms.kernels.jit import kernel
from algorithms.kernels.rows import sum_groups


@kernel
def with_more_centers(X: Points, centers: Points, labels: Ints, draws: Floats) -> Points:
    """Split one cluster per row of `draws`: uniform numbers, one per cluster and one more.

    Clusters are drawn with weight SSE³. The new centre is one of their rows, drawn by D².
    """
    (k, d), closest = centers.shape, np.empty(len(X))
    errors, grown = np.zeros(k), np.empty((k + len(draws), d))
    for row in range(len(X)):
        closest[row] = squared(X, row, centers, labels[row])
        errors[labels[row]] += closest[row]
    remaining, slot = np.zeros(k), np.zeros(k, np.int64)
    for new in range(len(draws)):
        chosen, highest = -1, -np.inf
        for center in range(k):
            height = 3 * math.log(errors[center]) - math.log(-math.log(draws[new, center]))
            if not slot[center] and height > highest:
                chosen, highest = center, height
        if chosen < 0:  # every other cluster is a single point
            grown = grown[: k + new]
            break
        slot[chosen], remaining[chosen] = k + new, draws[new, k] * errors[chosen]
    for center in range(k):
        for column in range(d):
            grown[center, column] = centers[center, column]
    for row in range(len(X)):
        center = labels[row]
        if slot[center] and remaining[center] >= 0 and closest[row] > 0:
            remaining[center] -= closest[row]
            for column in range(d):
                grown[slot[center], column] = X[row, column]
    return grown


@kernel
def with_fewer_centers(X: Points, nearest: Assignment, k: int, noise: Floats) -> Points:
    """Keep k centres. Drop those whose rows lose least by moving, but never two neighbours.

    Each loss is multiplied by its `noise`, so that a failed step is not repeated.
    """
    centers, count = nearest.centers, len(nearest.centers)
    loss = np.zeros(count)
    for row in range(len(X)):
        center, margin = nearest.labels[row], nearest.margin[row]
        loss[center] += margin * (margin + 2 * math.sqrt(squared(X, row, centers, center)))
    state = np.zeros(count, np.int64)  # 0: free, 1: beside a dropped centre, 2: dropped
    for _ in range(count - k):
        drop = 0
        for center in range(count):
            if (state[center], loss[center] * noise[center]) < (
                state[drop],
                loss[drop] * noise[drop],
            ):
                drop = center
        state[drop], neighbor, gap = 2, drop, np.inf
        for center in range(count):
            if state[center] < 2 and squared(centers, center, centers, drop) < gap:
                neighbor, gap = center, squared(centers, center, centers, drop)
        state[neighbor] = 1
    kept, at = np.empty((k, X.shape[1])), 0
    for center in range(count):
        if state[center] < 2:
            for column in range(X.shape[1]):
                kept[at, column] = centers[center, column]
            at += 1
    return kept


@kernel
def move_single_points(X: Points, nearest: Assignment) -> float:
    """Hartigan's moves: relabel single rows where that lowers the SSE once both means have shifted.

    Changes `nearest.centers` to the new means, and returns the fall in SSE.
    """
    centers, labels, (k, d) = nearest.centers, nearest.labels, nearest.centers.shape
    sums, counts = np.empty((k, d)), np.empty(k)
    sum_groups(X, labels, sums, counts)
    smallest = np.inf
    for center in range(k):
        smallest = min(smallest, counts[center])
    rows, found = np.empty(len(X), np.int64), 0
    for row in range(len(X)):  # only rows near a border can gain; twice the least reach is kept
        own = math.sqrt(squared(X, row, centers, labels[row]))
        reach = (1 + 1 / max(counts[labels[row]] - 1, 1)) * (1 + 1 / max(smallest, 1)) - 1
        rows[found] = row
        found += nearest.margin[row] <= reach * own
    for center in range(k):
        for column in range(d if counts[center] else 0):
            centers[center, column] = sums[center, column] / counts[center]
    fall = 0.0
    for _ in range(20):
        before = fall
        for row in rows[:found]:
            old = new = labels[row]
            if counts[old] < 2:
                continue
            saved = squared(X, row, centers, old) * counts[old] / (counts[old] - 1)
            cheapest = saved * (1 - 1e-9)
            for center in range(k):
                cost = squared(X, row, centers, center) * counts[center]
                if cost < cheapest * (counts[center] + 1) and center != old:
                    new, cheapest = center, cost / (counts[center] + 1)
            if new != old:
                labels[row], fall = new, fall + saved - cheapest
                counts[old], counts[new] = counts[old] - 1, counts[new] + 1
                for column in range(d):
                    centers[old, column] -= (X[row, column] - centers[old, column]) / counts[old]
                    centers[new, column] += (X[row, column] - centers[new, column]) / counts[new]
        if fall == before:
            break
    return fall
