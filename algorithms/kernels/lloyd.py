"""Lloyd's loop, equal in labels and centres to the plain float64 algorithm.

Centres come from running sums, which only the rows that change cluster touch. These differ
from sums taken in row order by a bounded amount. If that amount could decide any row's
label, the sums are taken again in row order and the pass is repeated.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from algorithms._types import Floats, Ints, Points
from algorithms.kernels import lanes
from algorithms.kernels.assignment import (
    EPS64,
    Assignment,
    Frame,
    assign,
    blank_assignment,
    pass_cost,
    round_centers,
)
from algorithms.kernels.distances import absorb, squared, squared_to_own
from algorithms.kernels.jit import inline, kernel
from algorithms.kernels.lanes import DOUBLES
from algorithms.kernels.rows import add_row, sum_groups
from algorithms.kernels.threads import in_ranges, threads_for

_PASSES, _SSE, _INITIAL_SSE, _PREVIOUS_SSE, _PLAIN = range(5)  # the slots of _Sums.progress


class Solution(NamedTuple):
    centers: Points
    labels: Ints
    sse: float
    initial_sse: float
    passes: int


class _Sums(NamedTuple):
    totals: Points
    counts: Floats
    error: Floats  # bounds each total's rounding error, in units of eps * magnitude
    labels: Ints  # the labelling that the totals stand for
    movers: Ints
    targets: Points  # where the centres go next
    progress: Floats


@inline
def _total_squared(X: Points, centers: Points, labels: Ints) -> float:
    d = X.shape[1]
    whole, wide, total = d - d % DOUBLES, lanes.splat(0.0), 0.0
    for row in range(len(X)):
        center, rest = np.uint32(labels[row]), 0.0
        for column in range(0, whole, DOUBLES):
            gaps = lanes.load(X, row * d + column) - lanes.load(centers, center * d + column)
            wide = wide + gaps * gaps
        for column in range(np.uint64(whole), np.uint64(d)):
            rest += (X[row, column] - centers[center, column]) ** 2
        total += rest
    return total + lanes.total(wide)  # type: ignore[no-any-return]


@inline
def _list_movers(new: Ints, old: Ints, movers: Ints) -> int:
    found, whole = 0, len(new) - len(new) % 16
    for block in range(0, len(new), 16):
        changed = block == whole
        if not changed:
            for lane in range(16):
                changed |= new[np.uint64(block + lane)] != old[np.uint64(block + lane)]
        if changed:
            for row in range(np.uint64(block), np.uint64(min(block + 16, len(new)))):
                movers[np.uint64(found)] = row
                found += new[row] != old[row]
    return found


@inline
def _transfer(X: Points, row: int, new: int, sums: _Sums) -> None:
    old = sums.labels[row]
    sums.labels[row] = new
    sums.counts[old] -= 1
    sums.counts[new] += 1
    sums.error[old] += sums.counts[old]
    sums.error[new] += sums.counts[new]
    add_row(X, row, -1.0, sums.totals, old)
    add_row(X, row, 1.0, sums.totals, new)


@kernel
def _refill_empty(X: Points, sums: _Sums) -> None:
    """Send each empty cluster's centre, in order, to the row farthest from its own centre."""
    closest = squared_to_own(X, sums.targets, sums.labels)
    unused = np.empty(len(X), np.int32)
    for center in range(len(sums.counts)):
        if sums.counts[center] == 0:
            farthest = 0
            for row in range(len(X)):
                if closest[row] > closest[farthest]:
                    farthest = row
            for column in range(X.shape[1]):
                sums.targets[center, column] = X[farthest, column]
            absorb(X, X[farthest : farthest + 1], np.int64(center), closest, unused)


@kernel
def _move_centers(frame: Frame, state: Assignment, sums: _Sums, plain: bool) -> None:
    """Move the centres to the means, with the sums taken afresh if `plain`."""
    (k, d), counts = state.centers.shape, sums.counts
    any_empty = False
    for center in range(k):
        any_empty |= counts[center] == 0
    if plain or any_empty:
        sum_groups(frame.X, sums.labels, sums.totals, counts)
        for center in range(k):
            sums.error[center] = counts[center] * counts[center]
            any_empty |= counts[center] == 0
    sums.progress[_PLAIN] = plain or any_empty
    slack = 0.0
    for center in range(k):
        if counts[center] > 0:
            slack = max(slack, sums.error[center] / counts[center] + counts[center])
            for column in range(d):
                sums.targets[center, column] = sums.totals[center, column] / counts[center]
    if any_empty:
        _refill_empty(frame.X, sums)

    fastest, longest, runner_up = 0, 0.0, 0.0
    for center in range(k):
        step = squared(state.centers, center, sums.targets, center)
        sums.progress[_SSE] -= counts[center] * step
        step = math.sqrt(step)
        state.drift[center] += step
        if step > longest:
            fastest, longest, runner_up = center, step, longest
        elif step > runner_up:
            runner_up = step
        for column in range(d):
            state.centers[center, column] = sums.targets[center, column]
    most_drift = 0.0
    for center in range(k):
        state.drift[center] += runner_up if center == fastest else longest
        most_drift = max(most_drift, state.drift[center])
    drift_error = (2 * d + 16 + sums.progress[_PASSES]) * most_drift
    state.guard[0] = EPS64 * (2 * slack * frame.magnitude + drift_error)
    round_centers(frame, state)


@kernel
def _update(
    frame: Frame, state: Assignment, sums: _Sums, max_iter: int, tol: float, close_call: bool
) -> bool:
    """Do what follows an assignment pass. Returns whether another is needed."""
    X, progress, labels = frame.X, sums.progress, state.labels
    go_on: Any = np.bool_(True)  # a literal would make numba compile `_move_centers` twice
    plain = go_on
    if progress[_PASSES] == 0:
        progress[_PASSES] = 1
        progress[_SSE] = progress[_INITIAL_SSE] = _total_squared(X, state.centers, labels)
        progress[_PREVIOUS_SSE] = progress[_SSE]
        for row in range(len(X)):
            sums.labels[row] = labels[row]
    elif progress[_PLAIN] or not close_call:
        progress[_PASSES] += 1
        moved = _list_movers(labels, sums.labels, sums.movers)
        go_on = np.bool_((moved > 0 or tol > 0) and progress[_PASSES] <= max_iter)
        if tol > 0:
            for row in sums.movers[:moved]:
                progress[_SSE] += squared(X, row, state.centers, labels[row])
                progress[_SSE] -= squared(X, row, state.centers, sums.labels[row])
            go_on &= progress[_PREVIOUS_SSE] - progress[_SSE] > tol * progress[_SSE]
            progress[_PREVIOUS_SSE] = progress[_SSE]
        plain = np.bool_(not go_on)
        if go_on:
            for row in sums.movers[:moved]:
                _transfer(X, row, labels[row], sums)
    if go_on or not progress[_PLAIN]:
        _move_centers(frame, state, sums, plain)
    if not go_on:
        progress[_SSE] = _total_squared(X, state.centers, labels)
    return bool(go_on)


@kernel
def _on_one_thread(frame: Frame, state: Assignment, sums: _Sums, max_iter: int, tol: float) -> None:
    first = np.int64(0)  # a literal would make numba compile `assign` a second time
    while _update(frame, state, sums, max_iter, tol, assign(frame, state, first, len(frame.X))):
        pass


def lloyd(frame: Frame, centers: Points, max_iter: int = 300, tol: float = 0.0) -> Solution:
    """Run Lloyd's algorithm from the given centres. See `KMeans` for the stopping rule."""
    n, k = len(frame.X), len(centers)
    state = blank_assignment(n, centers)
    sums = _Sums(
        np.empty_like(state.centers),
        np.ones(k),
        np.empty(k),
        np.empty(n, np.int32),
        np.empty(n, np.int64),
        np.empty_like(state.centers),
        np.zeros(5),
    )
    round_centers(frame, state)
    cost = pass_cost(frame, k)
    if threads_for(cost) == 1:
        _on_one_thread(frame, state, sums, max_iter, tol)
    else:
        while _update(
            frame,
            state,
            sums,
            max_iter,
            tol,
            any(in_ranges(assign, n, cost, frame, state, pieces=1)),
        ):
            pass
    passes, sse, initial_sse = sums.progress[:3].tolist()
    return Solution(state.centers, state.labels, sse, initial_sse, min(int(passes), max_iter))
