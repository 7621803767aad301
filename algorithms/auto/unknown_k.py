"""With the number of clusters unknown: find dense regions, and split each at its valleys."""

import math
from typing import NamedTuple

import numpy as np

from algorithms import metrics
from algorithms._distinct import Distinct, labels_per_point
from algorithms._types import Floats, Ints
from algorithms.auto.regions import Regions
from algorithms.auto.valleys import split_blobs
from algorithms.kernels.level_sets import LevelTree

# The twelve settings. The first of each is the central one.
_CORE_ROWS = (4, 3, 6, 9)
_LEAST_SIZES = (1, 0.7, 1.4)  # of a region, in units of √n rows
# Chance alone gives gaps a contrast of up to about this, divided by the data's dimension.
_CHANCE_CONTRAST = 0.8


class Evidence(NamedTuple):
    """Why this number of clusters was chosen."""

    distances: Floats  # rising linking distances ...
    counts: Ints  # ... and how many sizeable dense regions exist from each on
    contrast: float  # of the clearest gap between regions; below 1 is what chance gives
    n_regions: int  # before the split at valleys


def cluster_unknown_k(distinct: Distinct) -> tuple[Ints, Evidence]:
    """A label for each of two or more distinct points."""
    regions = Regions(distinct.points, distinct.copies)
    root_n = math.sqrt(distinct.copies.sum())
    trees = []
    for core in _CORE_ROWS:
        edges = regions.reachability(core)
        trees += [regions.levels(edges, size * root_n) for size in _LEAST_SIZES]

    contrast = regions.contrast(trees[0])
    chance = _CHANCE_CONTRAST / regions.dimension()
    if contrast < chance:
        tree = trees[0]
        region_of = np.zeros(len(distinct.points), np.int64)
    else:
        partitions = [regions.most_lasting(tree) for tree in trees]
        typical = _most_agreed(partitions)
        tree, region_of = trees[typical], partitions[typical]

    n_regions = int(region_of.max()) + 1
    evidence = Evidence(tree.formed, _parts_alive(tree), contrast / chance, n_regions)
    return _split_regions(distinct, region_of), evidence


def _most_agreed(partitions: list[Ints]) -> int:
    """The position of the partition with the highest total ARI against them all."""
    agreement = [sum(metrics.ari(one, other) for other in partitions) for one in partitions]
    return int(np.argmax(agreement))


def _split_regions(distinct: Distinct, region_of: Ints) -> Ints:
    rng = np.random.default_rng(0)
    labels = np.empty(len(region_of), np.int64)
    next_label = 0
    for region in range(region_of.max() + 1):
        inside = np.flatnonzero(region_of == region)
        copies = distinct.copies[inside]
        blobs = split_blobs(distinct.points[inside].repeat(copies, axis=0), rng)
        labels[inside] = next_label + labels_per_point(blobs, copies)
        next_label = labels[inside].max() + 1
    return labels


def _parts_alive(tree: LevelTree) -> Ints:
    """How many parts exist once each has formed: a leaf adds one, and a fork makes one of two."""
    is_fork = np.isin(np.arange(len(tree.parent)), tree.parent)
    return np.where(is_fork, -1, 1).cumsum()
