"""Each point's few nearest candidates, from the screen, where a k-d tree would prune little."""

import math
from typing import NamedTuple

import numpy as np

from algorithms._types import Floats, Ints
from algorithms.kernels.bits import set_bits
from algorithms.kernels.blocks import is_large
from algorithms.kernels.distances import squared
from algorithms.kernels.jit import inline, kernel
from algorithms.kernels.kdtree import Tree, share_searched, walk_meets_first
from algorithms.kernels.lanes import (
    SINGLES,
    at_most,
    if_less,
    load,
    maximum,
    minimum,
    splat,
    splat_at,
    store,
)
from algorithms.kernels.screen import Singles, over_screened_pairs, screen_of
from algorithms.kernels.threads import in_ranges

_LEAST_COLUMNS = 9
# What the screen spends on a pair: per column and besides, where a tree's leaf spends 1 per column.
_COST_PER_COLUMN, _COST_PER_PAIR = 0.1, 2.0
_MOST_ROWS = 2**24  # float32 holds keys and positions up to here
_FAR = np.finfo(np.float32).max  # finite, so that padding never enters a list


class Shortlists(NamedTuple):
    """A row per point, nearest first, with ties as a walk of the tree meets them. In tree order."""

    others: Ints  # -1 where there are no more
    distances: Floats
    complete_to: Floats  # every candidate within this distance is listed


class _Lists(NamedTuple):
    """Each row's candidates with the least lower bounds so far, in the screen's order and units.

    A row of `bounds` is -inf, then the list in rising order, then padding up to whole lanes.
    """

    bounds: Singles
    others: Singles
    length: int
    worst: Singles  # the last bound of each list; -inf for a row that wants none


def tree_stops_paying(tree: Tree) -> bool:
    n, d = map(int, tree.points.shape)
    if d < _LEAST_COLUMNS or n >= _MOST_ROWS or not is_large(tree.points):
        return False
    return share_searched(tree) * d > _COST_PER_COLUMN * d + _COST_PER_PAIR


@inline
def _offer(lists: _Lists, row: int, other: int, bound: np.float32) -> None:
    """Insert without a branch: a slot keeps its entry, or takes the new one or the one before."""
    bounds, others, length, worst = lists
    width = bounds.shape[1]
    new_bound, new_other = splat(bound), splat(np.float32(other))
    for slot in range((row + 1) * width - SINGLES, row * width, -SINGLES):
        here, before = load(bounds, slot), load(bounds, slot - 1)
        unmoved = if_less(new_bound, here, new_other, load(others, slot))
        store(others, slot, if_less(new_bound, before, load(others, slot - 1), unmoved))
        store(bounds, slot, minimum(here, maximum(before, new_bound)))
    worst[row] = bounds[row, length]


@kernel
def _offer_block(
    products: Singles,
    low: Singles,
    keys: Singles,
    span: np.float32,
    lists: _Lists,
    first_row: int,
    first_other: int,
) -> None:
    """Offer the two rows of each pair to each other. A block against itself holds pairs twice."""
    values = np.empty(SINGLES, np.float32)
    height, width = products.shape
    zero, spans = splat(np.float32(0)), splat(span)
    for i in range(height):
        row = first_row + i
        for j in range(0, width, SINGLES):
            other = first_other + j
            bounds = splat_at(low, row) + load(low, other) - load(products, i * width + j)
            for_row = at_most(bounds, splat_at(lists.worst, row))
            for_others = at_most(bounds, load(lists.worst, other))
            if not for_row | for_others:
                continue
            store(values, 0, bounds)
            rise = load(keys, other) - splat_at(keys, row)
            barred = at_most(zero, rise) & at_most(rise, spans)
            for lane in set_bits(for_row & ~barred):
                _offer(lists, row, other + lane, values[lane])
            if first_row != first_other:
                barred = at_most(rise, zero) & at_most(zero - spans, rise)
                for lane in set_bits(for_others & ~barred):
                    _offer(lists, other + lane, row, values[lane])


@kernel
def _measure(tree: Tree, others: Ints, distances: Floats, start: int, stop: int) -> None:
    """Take the exact distances to the candidates, and sort them."""
    for at in range(start, stop):
        for place in range(others.shape[1]):
            other = others[at, place]
            if other < 0:
                break
            distance = math.sqrt(squared(tree.points, at, tree.points, other))
            slot = place
            while slot and distances[at, slot - 1] >= distance:
                rival = others[at, slot - 1]
                if distances[at, slot - 1] == distance and walk_meets_first(tree, at, rival, other):
                    break
                distances[at, slot], others[at, slot] = distances[at, slot - 1], rival
                slot -= 1
            distances[at, slot], others[at, slot] = distance, other


def _whole_lanes(count: int) -> int:
    return math.ceil(count / SINGLES) * SINGLES


def shortlists(tree: Tree, wanted: Ints, keys: Ints, span: int, length: int) -> Shortlists:
    """For the `wanted` points, about the nearest whose keys are not in [key, key + span]."""
    n = len(keys)
    is_idle = np.ones(n, bool)
    is_idle[wanted] = False
    order = np.lexsort([keys, is_idle])  # so that whole pairs of blocks can be passed over
    screen = screen_of(tree.points, order)
    n_padded = len(screen.y)
    sorted_keys = np.zeros(n_padded, np.float32)
    sorted_keys[:n] = keys[order]
    shape = len(wanted), 1 + _whole_lanes(length)
    lists = _Lists(
        bounds=np.full(shape, _FAR),
        others=np.full(shape, -1, np.float32),
        length=length,
        worst=np.where(np.arange(n_padded) < len(wanted), _FAR, np.float32(-np.inf)),
    )
    lists.bounds[:, 0] = -np.inf

    def visit(rows: slice, others: slice) -> None:
        if rows.start >= len(wanted):
            return
        key = sorted_keys[rows.start]
        if (sorted_keys[rows] == key).all() and (sorted_keys[others] == key).all():
            return
        products = screen.products(rows, slice(others.start, _whole_lanes(others.stop)))
        _offer_block(
            products, screen.low, sorted_keys, np.float32(span), lists, rows.start, others.start
        )

    over_screened_pairs(tree.points, visit)

    found = Shortlists(
        np.full((n, length), -1, np.int32), np.full((n, length), np.inf), np.zeros(n)
    )
    listed = order[: len(wanted)]
    candidates = lists.others[:, 1 : 1 + length].astype(np.int32)
    found.others[listed] = np.where(candidates < 0, -1, order[candidates])
    worst = lists.worst[: len(wanted)].astype(np.float64)
    worst[worst == _FAR] = np.inf  # the list never filled, so it holds every candidate
    found.complete_to[listed] = np.sqrt(np.maximum(worst, 0) * screen.unit)
    found.complete_to[found.complete_to == 0] = -1  # underflow puts distinct points at distance 0
    in_ranges(_measure, n, 4 * length * tree.points.size, tree, found.others, found.distances)
    return found
