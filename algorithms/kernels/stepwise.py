"""Lloyd's loop on any `Table`, with weights or on the sphere, and each step on all threads.

It follows the rules of `lloyd.py`, whose compiled loop is quicker where a pass is short.
"""

import math
from typing import Any

import numpy as np

from algorithms._types import Floats, Ints, Points
from algorithms.kernels import lanes
from algorithms.kernels.assignment import EPS64
from algorithms.kernels.distances import aligned
from algorithms.kernels.jit import inline, lean_kernel
from algorithms.kernels.lanes import DOUBLES, load, splat
from algorithms.kernels.lloyd import Solution
from algorithms.kernels.table import Table
from algorithms.kernels.threads import in_ranges, stop_if_abandoned

_MOST_ERROR = 1e-7  # relative, in a running sum


def weighted_sse(table: Table, centers: Points, labels: Ints, weights: Floats | None) -> float:
    if weights is None:
        return table.sse(centers, labels)
    return float((table.squared_to(np.arange(len(labels)), centers, labels) * weights).sum())


class _Sums:
    """Each cluster's weighted sum of rows, for one labelling."""

    def __init__(self, table: Table, weights: Floats, labels: Ints, k: int) -> None:
        self.table, self.weights, self.labels = table, weights, labels.copy()
        self.totals = aligned((k, table.X.shape[1]))
        self.stale = np.ones(k, bool)  # clusters whose centres do not yet follow their totals
        self.take_afresh()

    def _per_cluster(self, labels: Ints, values: Any = None) -> Any:
        return np.bincount(labels, values, minlength=len(self.totals))

    def take_afresh(self) -> None:
        """Sum in the order of the rows, as the plain loop does."""
        self.totals.fill(0)
        self.table.add_rows(np.arange(len(self.labels)), self.labels, self.weights, self.totals)
        self.masses = self._per_cluster(self.labels, self.weights)
        self.counts = self._per_cluster(self.labels)
        # This bounds the rounding error of a mass in units of eps; of a total, of eps * magnitude.
        self.error = self.counts * self.masses
        self.stale[:] = self.are_fresh = True

    def transfer(self, rows: Ints, new: Ints) -> None:
        """Move some rows to other clusters."""
        groups = np.column_stack([self.labels[rows], new]).ravel()
        self.labels[rows] = new
        if self.table.sums_are_cheap or len(groups) > len(self.labels):
            self.take_afresh()
            return
        factors = np.outer(self.weights[rows], [-1, 1]).ravel()
        self.table.add_rows(rows.repeat(2), groups, factors, self.totals)
        changes = self._per_cluster(groups)
        self.error += changes * (self.masses + self._per_cluster(groups, np.abs(factors)))
        self.masses += self._per_cluster(groups, factors)
        self.counts += 2 * self._per_cluster(new) - changes
        self.stale |= changes > 0
        self.are_fresh = False
        if (EPS64 * self.error >= _MOST_ERROR * self.masses).any():  # as for an empty cluster
            self.take_afresh()

    def mean_errors(self) -> Floats:
        """How far each running mean can be from the fresh one."""
        errors: Floats = 2 * (self.error / self.masses + self.counts + 2)
        return EPS64 * self.table.magnitude * errors


class _Fit:
    def __init__(self, table: Table, start: Points, weights: Floats | None, sphere: bool) -> None:
        self.table, self.sphere = table, sphere
        self.centers = start.copy()
        self.search = table.search(self.centers)
        self.search.assign(0.0)
        self.weights = np.ones(table.X.shape[0]) if weights is None else weights
        self.sums = _Sums(table, self.weights, self.search.labels, len(start))
        self.lengths = np.ones(len(start))  # of the means, on the sphere
        self.guard = 0.0

    def move_centers(self) -> float:
        """Move the centres to the means. Returns by how much that lowers the SSE."""
        sums, k = self.sums, len(self.centers)
        steps, gains = np.zeros(k), np.zeros(k)
        moving = np.flatnonzero(sums.stale & (sums.masses > 0))
        arguments = sums.totals, sums.masses, self.sphere, self.centers, self.lengths, steps, gains
        work = 3 * len(moving) * self.centers.shape[1]
        in_ranges(_move, len(moving), work, moving, *arguments, pieces=1)
        sums.stale[:] = False
        if (sums.masses == 0).any():
            self._refill_empty(steps)
        self.search.centers_moved(steps)
        self.guard = 0.0
        if not sums.are_fresh:
            errors = sums.mean_errors()
            if self.sphere:
                rounding = (self.centers.shape[1] + 8) * EPS64
                errors = 2 * errors / np.maximum(self.lengths, EPS64 * EPS64) + rounding
            self.guard = 2 * errors.max()
        return float(gains.sum())

    def _refill_empty(self, steps: Floats) -> None:
        """Send each empty cluster's centre, in order, to the row farthest from its own centre."""
        table, labels = self.table, self.sums.labels
        rows = np.flatnonzero(self.weights > 0)
        if self.sphere:  # a row of zeros has no direction
            origin = np.zeros((1, self.centers.shape[1]))
            rows = rows[table.squared_to(rows, origin, np.zeros(len(rows), np.int32)) > 0]
        closest = table.squared_to(rows, self.centers, labels[rows], plain=True)
        for center in np.flatnonzero(self.sums.masses == 0):
            stop_if_abandoned()
            target = table.take(rows[[closest.argmax()]])
            steps[center] = math.sqrt(np.square(target - self.centers[center]).sum())
            self.centers[center] = target
            to_target = table.squared_to(rows, target, np.zeros(len(rows), np.int32), plain=True)
            np.minimum(closest, to_target, out=closest)

    def move_to_fresh_means(self) -> None:
        if not self.sums.are_fresh:
            self.sums.take_afresh()
            self.move_centers()

    def relabel(self) -> Ints:
        """One assignment pass. Returns the rows that change cluster."""
        if self.search.assign(self.guard) and not self.sums.are_fresh:
            self.move_to_fresh_means()
            self.search.assign(self.guard)
        return np.flatnonzero(self.search.labels != self.sums.labels)

    def gain_of(self, movers: Ints) -> float:
        before = self.table.squared_to(movers, self.centers, self.sums.labels[movers])
        after = self.table.squared_to(movers, self.centers, self.search.labels[movers])
        return float(((before - after) * self.weights[movers]).sum())


def lloyd_in_steps(
    table: Table,
    start: Points,
    max_iter: int,
    tol: float,
    weights: Floats | None = None,
    sphere: bool = False,
) -> Solution:
    """Run Lloyd's algorithm. On the `sphere`, each mean is scaled to length 1."""
    fit = _Fit(table, start, weights, sphere)
    labels = fit.search.labels
    initial_sse = sse = weighted_sse(table, fit.centers, labels, weights)
    passes = 1
    while True:
        stop_if_abandoned()
        fall = fit.move_centers()
        movers = fit.relabel()
        passes += 1
        if (len(movers) == 0 and tol == 0) or passes > max_iter:
            break
        if tol > 0:
            fall += fit.gain_of(movers)
            # Taking away most of the SSE would leave few true digits.
            sse = (
                sse - fall if fall < sse / 2 else weighted_sse(table, fit.centers, labels, weights)
            )
            if fall <= tol * sse:
                break
        fit.sums.transfer(movers, labels[movers])
    fit.move_to_fresh_means()
    sse = weighted_sse(table, fit.centers, labels, weights)
    return Solution(fit.centers, labels, sse, initial_sse, min(passes, max_iter))


@inline
def _squared_length(A: Points, row: int, divisor: float) -> float:
    total = 0.0
    for column in range(A.shape[1]):
        total += (A[row, column] / divisor) ** 2
    return total


@lean_kernel
def _move(
    moving: Ints,
    totals: Points,
    masses: Floats,
    sphere: bool,
    centers: Points,
    lengths: Floats,
    steps: Floats,
    gains: Floats,
    start: int,
    stop: int,
) -> None:
    d = centers.shape[1]
    in_lanes = d - d % DOUBLES
    for center in moving[start:stop]:
        divisor = masses[center]
        if sphere:
            lengths[center] = math.sqrt(_squared_length(totals, center, divisor))
            if lengths[center] == 0:  # every direction is as good as the old one
                continue
            divisor *= lengths[center]
        lane_squares = splat(0.0)
        for at in range(center * d, center * d + in_lanes, DOUBLES):
            targets = load(totals, at) / splat(divisor)
            gaps = targets - load(centers, at)
            lane_squares = lane_squares + gaps * gaps
            lanes.store(centers, at, targets)
        square = lanes.total(lane_squares)
        for column in range(in_lanes, d):
            target = totals[center, column] / divisor
            square += (target - centers[center, column]) ** 2
            centers[center, column] = target
        steps[center] = math.sqrt(square)
        gains[center] = divisor * square  # between unit vectors too
