"""Lloyd's loop, equal in labels and centres to the plain float64 algorithm.

Centres come from running sums, which only the rows that change cluster touch. These differ
from fresh sums, taken in row order, by a bounded amount. If that amount could decide any row's
label, the sums are taken afresh and the pass is repeated.
"""

import math
from typing import Any, NamedTuple, TypeAlias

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
from algorithms.kernels.bits import MASK_BITS, set_bits
from algorithms.kernels.distances import absorb, squared, squared_to_own
from algorithms.kernels.jit import helper, inline, kernel, lean_kernel
from algorithms.kernels.lanes import DOUBLES
from algorithms.kernels.rows import add_row, sum_groups
from algorithms.kernels.threads import LONGEST_CALL, in_ranges, stop_if_abandoned, threads_for

# A NumPy record is the one thing with named fields that both Python and kernels can change.
_Progress: TypeAlias = Any
_PROGRESS = np.dtype(
    [
        ("passes", np.int64),
        ("sse", np.float64),
        ("initial_sse", np.float64),
        ("previous_sse", np.float64),
        ("sums_are_fresh", np.bool_),
        ("awaits_refill", np.bool_),  # the centres cannot move until empty clusters have targets
        ("is_assigned", np.bool_),  # the threads have made the next pass already
        ("close_call", np.bool_),  # in the last pass
        ("done", np.bool_),
    ],
    align=True,
)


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
    movers: Ints  # room for the rows that change cluster in a pass
    targets: Points  # where the centres go next


def lloyd(frame: Frame, centers: Points, max_iter: int = 300, tol: float = 0.0) -> Solution:
    """Run Lloyd's algorithm from the given centres. See `KMeans` for the stopping rule."""
    n, k = len(frame.X), len(centers)
    state = blank_assignment(n, centers)
    sums = _Sums(
        totals=np.empty_like(state.centers),
        counts=np.empty(k),
        error=np.empty(k),
        labels=np.empty(n, np.int32),
        movers=np.empty(n, np.int64),
        targets=np.empty_like(state.centers),
    )
    progress = np.zeros(1, _PROGRESS)[0]
    cost = pass_cost(frame, k)
    passes_per_call = int(LONGEST_CALL / cost) if threads_for(cost) == 1 else 0
    if passes_per_call == 0:
        round_centers(frame, state)
    while not progress["done"]:
        stop_if_abandoned()
        if passes_per_call == 0 and not progress["awaits_refill"]:
            progress["close_call"] = any(in_ranges(assign, n, cost, frame, state, pieces=1))
            progress["is_assigned"] = True
        _run_passes(frame, state, sums, progress, max_iter, tol, passes_per_call)
        if progress["awaits_refill"]:
            _refill_empty(frame.X, sums)
    passes, sse, initial_sse = progress.item()[:3]
    return Solution(state.centers, state.labels, sse, initial_sse, min(passes, max_iter))


def _refill_empty(X: Points, sums: _Sums) -> None:
    """Send each empty cluster's centre, in order, to the row farthest from its own centre."""
    closest = squared_to_own(X, sums.targets, sums.labels)
    unused_labels = np.empty(len(X), np.int32)
    for center in np.flatnonzero(sums.counts == 0).tolist():
        stop_if_abandoned()
        sums.targets[center] = X[closest.argmax()]
        absorb(X, sums.targets[center : center + 1], center, closest, unused_labels)


@kernel
def _run_passes(
    frame: Frame,
    state: Assignment,
    sums: _Sums,
    progress: _Progress,
    max_iter: int,
    tol: float,
    most: int,
) -> None:
    """Finish what Python has begun, and make up to `most` more passes.

    That is for data so small that a return to Python would show. One entry point also compiles
    faster than several.
    """
    if progress.passes == 0:
        round_centers(frame, state)
    if progress.awaits_refill:
        _move_centers(frame, state, sums, progress)
    for _ in range(most + progress.is_assigned):
        if not progress.is_assigned:
            progress.close_call = assign(frame, state, np.int64(0), len(frame.X))
        progress.is_assigned = False
        if _finish_pass(frame.X, state, sums, progress, max_iter, tol):
            _take_sums_afresh(frame.X, sums, progress)
        _aim_at_means(sums)
        progress.awaits_refill = _any_empty(sums) and not progress.done
        if progress.awaits_refill:
            break
        _move_centers(frame, state, sums, progress)
        if progress.done:
            progress.sse = total_squared(frame.X, state.centers, state.labels)
            break


@inline
def _finish_pass(
    X: Points, state: Assignment, sums: _Sums, progress: _Progress, max_iter: int, tol: float
) -> bool:
    """Take in the labels of a pass, or find that the loop is done.

    Returns whether the sums must be taken afresh.
    """
    if progress.passes == 0:
        progress.passes = 1
        progress.initial_sse = total_squared(X, state.centers, state.labels)
        progress.sse = progress.initial_sse
        progress.previous_sse = progress.initial_sse
        for row in range(len(X)):
            sums.labels[row] = state.labels[row]
        return True

    if progress.close_call and not progress.sums_are_fresh:
        return True  # the pass does not count

    progress.passes += 1
    movers = sums.movers[: _list_movers(state.labels, sums.labels, sums.movers)]
    if tol > 0:
        for row in movers:
            progress.sse += squared(X, row, state.centers, state.labels[row])
            progress.sse -= squared(X, row, state.centers, sums.labels[row])
        improved = progress.previous_sse - progress.sse > tol * progress.sse
        progress.previous_sse = progress.sse
    else:
        improved = len(movers) > 0

    if not improved or progress.passes > max_iter:
        progress.done = True
        return not progress.sums_are_fresh

    for row in movers:
        _transfer(X, row, state.labels[row], sums)
    progress.sums_are_fresh = False
    return _any_empty(sums)


@inline
def _take_sums_afresh(X: Points, sums: _Sums, progress: _Progress) -> None:
    sum_groups(X, sums.labels, sums.totals, sums.counts)
    for center in range(len(sums.counts)):
        sums.error[center] = sums.counts[center] * sums.counts[center]
    progress.sums_are_fresh = True


@helper
def _move_centers(frame: Frame, state: Assignment, sums: _Sums, progress: _Progress) -> None:
    """Move the centres to their targets, and keep the SSE, the drifts and the guard true."""
    k, d = state.centers.shape
    fastest, longest_step, second_longest = 0, 0.0, 0.0
    for center in range(k):
        squared_step = squared(state.centers, center, sums.targets, center)
        progress.sse -= sums.counts[center] * squared_step
        step = math.sqrt(squared_step)
        state.drift[center] += step
        if step > longest_step:
            second_longest = longest_step
            fastest, longest_step = center, step
        elif step > second_longest:
            second_longest = step
        for column in range(d):
            state.centers[center, column] = sums.targets[center, column]
    round_centers(frame, state)
    progress.awaits_refill = False

    # A margin shrinks by at most its own centre's step plus the longest step of any other.
    most_drift = 0.0
    for center in range(k):
        state.drift[center] += second_longest if center == fastest else longest_step
        most_drift = max(most_drift, state.drift[center])

    mean_error = 0.0  # how far a running mean can be from the fresh one
    for center in range(k):
        count = sums.counts[center]
        if count > 0:
            mean_error = max(mean_error, sums.error[center] / count + count)
    drift_error = (2 * d + 16 + progress.passes) * most_drift
    state.guard[0] = EPS64 * (2 * mean_error * frame.magnitude + drift_error)


@inline
def _any_empty(sums: _Sums) -> bool:
    found = False
    for center in range(len(sums.counts)):
        found |= sums.counts[center] == 0
    return found


@inline
def _aim_at_means(sums: _Sums) -> None:
    k, d = sums.totals.shape
    for center in range(k):
        if sums.counts[center] > 0:
            for column in range(d):
                sums.targets[center, column] = sums.totals[center, column] / sums.counts[center]


@inline
def _transfer(X: Points, row: int, new: int, sums: _Sums) -> None:
    """Move a row to another cluster's running sum."""
    old = sums.labels[row]
    sums.labels[row] = new
    sums.counts[old] -= 1
    sums.counts[new] += 1
    sums.error[old] += sums.counts[old]
    sums.error[new] += sums.counts[new]
    add_row(X, row, -1.0, sums.totals, old)
    add_row(X, row, 1.0, sums.totals, new)


@inline
def _list_movers(new: Ints, old: Ints, movers: Ints) -> int:
    """Put the rows whose labels differ at the start of `movers`, and count them."""
    found = 0
    for first in range(0, len(new), MASK_BITS):
        changed: Any = 0
        for bit in range(min(MASK_BITS, len(new) - first)):
            changed |= np.int64(new[np.uint64(first + bit)] != old[np.uint64(first + bit)]) << bit
        for bit in set_bits(changed):
            movers[np.uint64(found)] = first + bit
            found += 1
    return found


@lean_kernel
def total_squared(X: Points, centers: Points, labels: Ints) -> float:
    """The SSE. Columns go 16 at a time through lanes, and the remainder one by one."""
    d = X.shape[1]
    in_lanes = d - d % DOUBLES
    lane_totals = lanes.splat(0.0)
    total = 0.0
    for row in range(len(X)):
        center = np.uint32(labels[row])
        for column in range(0, in_lanes, DOUBLES):
            values = lanes.load_doubles(X, row * d + column)
            gaps = values - lanes.load(centers, center * d + column)
            lane_totals = lane_totals + gaps * gaps
        remainder = 0.0
        for column in range(np.uint64(in_lanes), np.uint64(d)):
            remainder += (X[row, column] - centers[center, column]) ** 2
        total += remainder
    return total + lanes.total(lane_totals)  # type: ignore[no-any-return]
