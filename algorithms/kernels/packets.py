"""Shortlists from the k-d tree in float32, for a packet of adjacent points at a time.

From about five columns on, a search enters many leaves, and adjacent points enter much the same
ones. So a packet goes through the tree together, with a point in each lane.
"""

from typing import Any, NamedTuple

import numpy as np

from algorithms._types import Floats, Ints
from algorithms.kernels.bits import set_bits
from algorithms.kernels.jit import inline, kernel
from algorithms.kernels.kdtree import MAX_DEPTH, Tree, is_leaf, key_ranges, sibling
from algorithms.kernels.lanes import (
    DOUBLES,
    SINGLES,
    at_most,
    load,
    maximum,
    minimum,
    multiply_add,
    splat,
    splat_at,
    store,
)
from algorithms.kernels.panels import whole_lanes
from algorithms.kernels.screen import ROUNDING, UNDERFLOW, Singles, center_and_scale
from algorithms.kernels.shortlists import (
    MOST_POINTS,
    Lists,
    Shortlists,
    blank_lists,
    measured,
    offer,
)

SPEEDUP = 3  # over a walk of the tree for each point
_COLUMNS = range(5, 65)
_LEAST_POINTS = 8000
_STRIDE = 2 * SINGLES  # points of a leaf that are tried at once


class Packets(NamedTuple):
    """A tree's points and boxes, centred, scaled and packets. The boxes still hold the points."""

    columns: Singles  # the points, transposed and padded
    boxes: Singles
    scale: float
    keys: Ints  # a point passes over those whose keys are in [key, key + span]
    span: int
    ranges: Ints  # each node's lowest and highest key


def packets_pay(tree: Tree) -> bool:
    n, d = tree.points.shape
    return d in _COLUMNS and _LEAST_POINTS <= n < MOST_POINTS


def packets_of(tree: Tree, keys: Ints, span: int) -> Packets:
    n, d = tree.points.shape
    center, scale = center_and_scale(tree.points)
    columns = np.zeros((d, whole_lanes(n) + _STRIDE + DOUBLES), np.float32)
    columns[:, :n] = ((tree.points - center) * scale).T
    boxes = ((tree.boxes - center) * scale).astype(np.float32)
    return Packets(columns, boxes, scale, keys, span, key_ranges(tree, keys))


@inline
def _squared_to_box(packets: Packets, packet: int, node: int) -> Any:
    d, width = packets.columns.shape
    total = splat(np.float32(0))
    for column in range(d):
        x = load(packets.columns, column * width + packet)
        low = splat_at(packets.boxes, 2 * node * d + column)
        high = splat_at(packets.boxes, (2 * node + 1) * d + column)
        gap = x - minimum(maximum(x, low), high)
        total = multiply_add(gap, gap, total)
    return total


@inline
def _within_reach(columns: Singles, at: int, first: int, reach: Any, values: Singles) -> int:
    """A bit for each of a stride of points within reach of `at`. `values` gets the squares."""
    d, width = columns.shape
    lower = upper = splat(np.float32(0))
    for column in range(d):
        x = splat_at(columns, column * width + at)
        difference = x - load(columns, column * width + first)
        lower = multiply_add(difference, difference, lower)
        difference = x - load(columns, column * width + first + SINGLES)
        upper = multiply_add(difference, difference, upper)
    store(values, 0, lower)
    store(values, SINGLES, upper)
    return at_most(lower, reach) | at_most(upper, reach) << SINGLES  # type: ignore[no-any-return]


@kernel
def _fill_lists(tree: Tree, packets: Packets, lists: Lists, start: int, stop: int) -> None:
    """Row 0 of the lists is for point `start`."""
    stack, values = np.empty(MAX_DEPTH, np.int64), np.empty(_STRIDE, np.float32)
    keys, span, ranges = packets.keys, packets.span, packets.ranges
    for packet in range(start, stop, SINGLES):
        lowest_key = highest_key = keys[packet]
        for key in keys[packet : min(packet + SINGLES, stop)]:
            lowest_key, highest_key = min(lowest_key, key), max(highest_key, key)
        top = tree.leaf_of[packet // DOUBLES]
        stack[0], size = top, 1
        while size or top > 1:
            if size:
                size -= 1
                node = stack[size]
            else:
                node, top = sibling(top), top // 2
            if highest_key <= ranges[node, 0] and ranges[node, 1] <= lowest_key + span:
                continue
            reaches = load(lists.worst, packet - start)
            entering = at_most(_squared_to_box(packets, packet, node), reaches)
            if not entering:
                continue
            begin = tree.spans[node, 0] * DOUBLES
            if not is_leaf(tree, node):
                nearer_in_order = 2 * node + int(begin < packet)
                stack[size], stack[size + 1] = sibling(nearer_in_order), nearer_in_order
                size += 2
                continue
            end = min(tree.spans[node, 1] * DOUBLES, len(tree.rows))
            for lane in set_bits(entering):
                at = packet + lane
                key = keys[at]
                if key <= ranges[node, 0] and ranges[node, 1] <= key + span:
                    continue
                for first in range(begin, end, _STRIDE):
                    reach = splat_at(lists.worst, at - start)
                    for near in set_bits(_within_reach(packets.columns, at, first, reach, values)):
                        other = first + near
                        if other < end and not key <= keys[other] <= key + span:
                            offer(lists, at - start, other, values[near])


def packet_shortlists(
    tree: Tree, packets: Packets, length: int, reach: Floats, start: int, stop: int
) -> Shortlists:
    """For the points in [start, stop), about the nearest within their `reach`: none if negative.

    Rounding moves a point by at most u times its norm, and a sum of d squares errs by a factor
    of at most (1 + u)^(d + 2); u is float32's rounding.
    """
    d = len(packets.columns)
    shrinkage = 1 - (d + 8) * ROUNDING
    norms = np.linalg.norm(packets.columns[:, start:stop].astype(np.float64), axis=0)
    shift = 3 * ROUNDING * norms
    rounded_reach = (reach[start:stop] * packets.scale + 2 * shift) / shrinkage**2
    squared_reach = np.where(reach[start:stop] < 0, -np.inf, np.square(rounded_reach))
    lists = blank_lists(squared_reach, length, stop - start)
    _fill_lists(tree, packets, lists, start, stop)
    candidates, worst = lists.contents()
    rounded_distance = np.sqrt(np.maximum(worst - d * UNDERFLOW, 0))
    complete_to = rounded_distance * shrinkage - shift
    return measured(tree, np.arange(start, stop), candidates, complete_to / packets.scale)
