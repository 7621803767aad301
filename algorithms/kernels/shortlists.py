"""Each point's few nearest candidates, found in float32 and then measured exactly."""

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
from algorithms.kernels.panels import whole_lanes
from algorithms.kernels.screen import Singles, over_screened_pairs, screen_of
from algorithms.kernels.threads import in_ranges

_LEAST_COLUMNS = 9
# What the screen spends on a pair: per column and besides, where a tree's leaf spends 1 per column.
_COST_PER_COLUMN, _COST_PER_PAIR = 0.1, 2.0
MOST_POINTS = 2**24  # float32 holds keys and positions up to here
_FAR = np.finfo(np.float32).max  # finite, so that padding never enters a list


class Shortlists(NamedTuple):
    """A row per wanted point, nearest first, with ties as a walk of the tree meets them."""

    others: Ints  # -1 where there are no more
    distances: Floats
    complete_to: Floats  # every candidate within this distance is listed


class Lists(NamedTuple):
    """Each row's candidates with the least float32 values so far.

    A row of `bounds` is -inf, then the list in rising order, then padding up to whole lanes.
    """

    bounds: Singles
    others: Singles
    length: int
    worst: Singles  # the last bound of each list; -inf for a row that wants none

    def contents(self) -> tuple[Ints, Floats]:
        """The candidates, and each list's last bound: infinite if it never filled."""
        worst = self.worst[: len(self.others)].astype(np.float64)
        worst[worst == _FAR] = np.inf
        return self.others[:, 1 : 1 + self.length].astype(np.int32), worst


def blank_lists(reach: Floats, length: int, n_rows: int) -> Lists:
    """Lists for the first of the rows. Each takes only values below its `reach`."""
    bounds = np.empty((len(reach), 1 + whole_lanes(length)), np.float32)
    bounds[:, 0], bounds[:, 1:] = -np.inf, np.minimum(reach, _FAR)[:, None]
    worst = np.full(whole_lanes(n_rows), -np.inf, np.float32)
    worst[: len(reach)] = bounds[:, 1]
    return Lists(bounds, np.full_like(bounds, -1), length, worst)


def tree_stops_paying(tree: Tree, speedup: float = 1) -> bool:
    """Whether the screen beats a search that is `speedup` times as fast as a walk of the tree."""
    n, d = map(int, tree.points.shape)
    if d < _LEAST_COLUMNS or n >= MOST_POINTS or not is_large(tree.points):
        return False
    return share_searched(tree) * d / speedup > _COST_PER_COLUMN * d + _COST_PER_PAIR


@inline
def offer(lists: Lists, row: int, other: int, bound: np.float32) -> None:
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
    lists: Lists,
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
                offer(lists, row, other + lane, values[lane])
            if first_row != first_other:
                barred = at_most(rise, zero) & at_most(zero - spans, rise)
                for lane in set_bits(for_others & ~barred):
                    offer(lists, other + lane, row, values[lane])


@kernel
def _measure(
    tree: Tree, wanted: Ints, others: Ints, distances: Floats, start: int, stop: int
) -> None:
    for row in range(start, stop):
        at = wanted[row]
        for place in range(others.shape[1]):
            other = others[row, place]
            if other < 0:
                break
            distance = math.sqrt(squared(tree.points, at, tree.points, other))
            slot = place
            while slot and distances[row, slot - 1] >= distance:
                rival, rivals_distance = others[row, slot - 1], distances[row, slot - 1]
                if rivals_distance == distance and walk_meets_first(tree, at, rival, other):
                    break
                others[row, slot], distances[row, slot] = rival, rivals_distance
                slot -= 1
            others[row, slot], distances[row, slot] = other, distance


def measured(tree: Tree, wanted: Ints, candidates: Ints, complete_to: Floats) -> Shortlists:
    """Take the exact distances to the candidates, and sort them in place."""
    distances = np.full(candidates.shape, np.inf)
    work = 4 * candidates.size * tree.points.shape[1]
    in_ranges(_measure, len(wanted), work, tree, wanted, candidates, distances)
    # Underflow puts distinct points at distance 0, so a list that reaches 0 vouches for nothing.
    return Shortlists(candidates, distances, np.where(complete_to > 0, complete_to, -1))


def shortlists(tree: Tree, wanted: Ints, keys: Ints, span: int, length: int) -> Shortlists:
    """For the `wanted` points, about the nearest whose keys are not in [key, key + span].

    `wanted` must be in rising order.
    """
    n = len(keys)
    is_idle = np.ones(n, bool)
    is_idle[wanted] = False
    order = np.lexsort([keys, is_idle])  # so that whole pairs of blocks can be passed over
    screen = screen_of(tree.points, order)
    sorted_keys = np.zeros(len(screen.y), np.float32)
    sorted_keys[:n] = keys[order]
    lists = blank_lists(np.full(len(wanted), np.inf), length, n)

    def visit(rows: slice, others: slice) -> None:
        if rows.start >= len(wanted):
            return
        key = sorted_keys[rows.start]
        if (sorted_keys[rows] == key).all() and (sorted_keys[others] == key).all():
            return
        products = screen.products(rows, slice(others.start, whole_lanes(others.stop)))
        _offer_block(
            products, screen.low, sorted_keys, np.float32(span), lists, rows.start, others.start
        )

    over_screened_pairs(tree.points, visit)
    candidates, worst = lists.contents()
    candidates = np.where(candidates < 0, -1, order[candidates]).astype(np.int32)
    complete_to = np.sqrt(np.maximum(worst, 0) * screen.unit)
    as_wanted = np.argsort(order[: len(wanted)])
    return measured(tree, wanted, candidates[as_wanted], complete_to[as_wanted])
