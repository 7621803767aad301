"""Regions of any shape, parted by gaps that are wider than chance leaves.

A gap's width is counted in points: how many a point of the sparser side has within that distance.
That number has no unit, so one wide gap hides no narrow one.
"""

import math
from typing import NamedTuple

import numpy as np

from algorithms._types import Floats, Ints
from algorithms.auto.contacts import LARGE, Contact, contact_between
from algorithms.auto.evidence import Partition, Sign, made, refused
from algorithms.auto.regions import Regions
from algorithms.kernels.exponential import logarithms
from algorithms.kernels.level_sets import LevelTree

NEIGHBORS = 20  # that `Regions` must know
_CORE = 4  # no link is shorter than the distance to this neighbour, so no gap counts fewer points
_LEAST_POINTS = 5  # in a region ...
_LEAST_PER_ROOT_N = 0.3  # ... or this times √n
_SAMPLE = 200  # points of a side that are looked at
_MOST_COUNTED = 40  # around one point, so that a few very dense ones do not speak for a side

# The widest gaps among randomly placed points. One empty stretch cuts a curve; a plane takes many.
_CHANCE_ON_CURVE = 17.5
_CHANCE_ON_BAND = 20.0
_CHANCE_ON_PLANE = 8.8
# Dimension and evenness come from ln(distance to the outer neighbour / distance to the inner).
# Among random points, its mean and variance are these, over the dimension and over its square.
_INNER, _OUTER = 4, NEIGHBORS
_RANDOM_MEAN = sum(1 / rank for rank in range(_INNER, _OUTER))
_RANDOM_VARIANCE = sum(1 / (rank * rank) for rank in range(_INNER, _OUTER))
_CURVE, _PLANE = 0.9, 1.8  # what they measure, since edges take neighbours away
_RANDOM_FROM = 0.72  # this share of that variance is random enough; with less, gaps are narrower
_LEAST_RANDOMNESS = 0.1
_LEAST_GROWTH = 1e-3  # there is none if all neighbours are equally far

# A gap this many times wider than chance always counts. A narrower one counts only ...
_CLEAR = 1.5
_SIZEABLE = 1.0  # ... between sides of this times √n points ...
_OVERSHADOWED = 0.5  # ... and if it is this share of the gap around them both
# A sparse side that is large is no stray tail, and its width leans towards the dense side's.
_LARGE_SHARE = 0.1  # of both sides, besides `LARGE` times √n points
# A doubtful gap, between these widths, is weighed by how its sides lie.
_DOUBTFUL_FROM, _DOUBTFUL_TO = 6.0, 22.0
_BAND_FACTOR = 1.8  # chance cuts a band more easily than the plane that it seems from nearby, ...
_UNEQUAL = 2.0  # ... but does not leave one side this many times denser
_NECK_WEIGHT = 1.15


class _Fork(NamedTuple):
    sides: list[int]
    widths: Floats  # of the gap as each side counts it, over the widest that chance gives
    smaller_side: int  # points


def split_at_gaps(regions: Regions, least_per_root_n: float = _LEAST_PER_ROOT_N) -> Partition:
    """Undo each fork of the tree of regions whose gap could be chance."""
    root_n = math.sqrt(len(regions.points))
    least = max(_LEAST_POINTS, least_per_root_n * root_n)
    tree = regions.levels(regions.reachability(_CORE), least)
    forks = _measured_forks(regions, tree)
    strengths = _strengths(tree, forks, root_n)

    clusters = [[part] for part in range(len(tree.parent))]  # per part: the clusters within it
    splits = []
    for part, fork in forks.items():
        # A side that holds several clusters stands, whatever this gap is like.
        standing = [
            clusters[side]
            for side, strength in zip(fork.sides, strengths[part], strict=True)
            if strength >= 1 or len(clusters[side]) > 1
        ]
        within = [cluster for side in standing for cluster in side]
        if len(within) > 1:
            clusters[part] = within
        verdict = made if len(standing) == 2 else refused
        splits.append(verdict(Sign.GAP, strengths[part].min()))
    chosen = np.isin(np.arange(len(tree.parent)), clusters[-1])
    return Partition(regions.labels(tree, chosen), splits)


def _measured_forks(regions: Regions, tree: LevelTree) -> dict[int, _Fork]:
    """By the part that each one forms, from the leaves up."""
    large = LARGE * math.sqrt(len(regions.points))
    children: dict[int, list[int]] = {}
    for child, part in enumerate(tree.parent[:-1].tolist()):
        children.setdefault(part, []).append(child)
    members = _own_points(tree)
    forks = {}
    for part, sides in sorted(children.items()):
        points = [members.pop(side) for side in sides]
        sizes = [len(each) for each in points]
        samples = [regions.distances[each[:: 1 + len(each) // _SAMPLE]] for each in points]
        widths = np.array(
            [
                _width(sample[:, : size - 1], tree.formed[part])
                for sample, size in zip(samples, sizes, strict=True)
            ]
        )
        sparse = int(widths.argmin())
        are_equally_dense = widths.max() < _UNEQUAL * widths.min()
        if sizes[sparse] > max(large, _LARGE_SHARE * sum(sizes)):
            widths[sparse] = math.sqrt(widths[sparse] * math.sqrt(widths.prod()))
        chance = _chance_width(samples)
        if _DOUBTFUL_FROM < widths.min() < _DOUBTFUL_TO:
            match contact_between(regions, *sorted(points, key=len)):
                case Contact.END_TO_END if are_equally_dense:
                    chance = max(chance, min(chance * _BAND_FACTOR, _CHANCE_ON_BAND))
                case Contact.NECK:
                    chance /= _NECK_WEIGHT
        forks[part] = _Fork(sides, widths / chance, min(sizes))
        members[part] = np.concatenate([members[part], *points])
    return forks


def _strengths(tree: LevelTree, forks: dict[int, _Fork], root_n: float) -> dict[int, Floats]:
    """Each fork's widths over what is asked of it, from the root down."""
    strengths = {}
    around: dict[int, float] = {}  # per fork: the width of the nearest gap that counts, upwards
    for part, fork in reversed(forks.items()):
        outer = around.get(tree.parent[part], 0.0)
        is_sizeable = fork.smaller_side >= _SIZEABLE * root_n
        asked = min(max(_OVERSHADOWED * outer, 1), _CLEAR) if is_sizeable else _CLEAR
        strengths[part] = fork.widths / asked
        around[part] = fork.widths.min() if strengths[part].min() >= 1 else outer
    return strengths


def _own_points(tree: LevelTree) -> dict[int, Ints]:
    """Per part: the points that belong to none of the parts below it."""
    ends = np.bincount(tree.node_of, minlength=len(tree.parent)).cumsum()
    return dict(enumerate(np.split(np.argsort(tree.node_of, kind="stable"), ends[:-1])))


def _width(distances: Floats, gap: float) -> float:
    """The mean number of neighbours within `gap`. Past the last, it grows as along a curve."""
    farthest = np.maximum(distances[:, -1], gap / _MOST_COUNTED)
    counts = (distances <= gap).sum(axis=1) * np.maximum(gap / farthest, 1)
    return float(np.minimum(counts, _MOST_COUNTED).mean())


def _growth(distances: Floats) -> Floats:
    return logarithms(distances[:, _OUTER - 1] / distances[:, _INNER - 1])


def dimension(distances: Floats) -> float:
    """Of points whose neighbours lie at such distances."""
    return _RANDOM_MEAN / max(float(_growth(distances).mean()), _LEAST_GROWTH)


def _chance_width(sides: list[Floats]) -> float:
    """The widest gap that chance leaves, given the distances to each side's neighbours."""
    if sides[0].shape[1] < _OUTER:
        return _CHANCE_ON_PLANE
    dimensions = np.array([dimension(side) for side in sides])
    variances = np.array([_growth(side).var() for side in sides]) * np.square(dimensions)
    randomness = variances.mean() / (_RANDOM_FROM * _RANDOM_VARIANCE)
    flatness = min(max((dimensions.mean() - _CURVE) / (_PLANE - _CURVE), 0), 1)
    among_random = _CHANCE_ON_CURVE + flatness * (_CHANCE_ON_PLANE - _CHANCE_ON_CURVE)
    return float(_CORE + min(max(randomness, _LEAST_RANDOMNESS), 1) * (among_random - _CORE))
