"""With the number of clusters given: several partitions compete for the lowest normalised cut."""

from typing import NamedTuple

import numpy as np

from algorithms import metrics
from algorithms._distinct import Distinct, labels_per_point
from algorithms._types import Ints
from algorithms.auto.mixture import fit_mixture
from algorithms.auto.regions import Regions
from algorithms.auto.valleys import blob_space
from algorithms.kernels.rows import count_distinct
from algorithms.kmeans import KMeans

# The twelve cuts of the region tree.
_CORE_ROWS = (2, 4, 8)
_LEAST_SHARES = (0.05, 0.1, 0.25, 0.5)  # the least size of a region, over the mean cluster's
_LEAST_ROWS = 4

_FEWEST_COLUMNS, _MOST_COLUMNS = 8, 16  # the mixture sees k principal components, within these
# The mixture wins with a cut up to this many times the lowest ...
_MIXTURE_ALLOWANCE = 1.3
# ... or this many, if it is much the same partition.
_MIXTURE_ALLOWANCE_IF_ALIKE = 2
_ALIKE = 0.7  # ARI


class Candidates(NamedTuple):
    """The partitions that competed for a given number of clusters."""

    cuts: dict[str, float]
    chosen: str


def cluster_given_k(distinct: Distinct, k: int) -> tuple[Ints, Candidates]:
    """A label for each distinct point, with k of at least 2."""
    regions = Regions(distinct.points, distinct.copies)
    offered = _blob_partitions(distinct, k) | _tree_partitions(regions, distinct.copies.sum(), k)
    partitions = {name: labels for name, labels in offered.items() if labels.max() == k - 1}
    cuts = {name: regions.normalised_cut(labels) for name, labels in partitions.items()}
    chosen = min(cuts, key=lambda name: cuts[name])
    # Where blobs overlap, the lowest cut follows chance gaps; the mixture's smooth border is truer.
    if "mixture" in partitions:
        alike = metrics.ari(partitions["mixture"], partitions[chosen]) > _ALIKE
        allowance = _MIXTURE_ALLOWANCE_IF_ALIKE if alike else _MIXTURE_ALLOWANCE
        if cuts["mixture"] < allowance * cuts[chosen]:
            chosen = "mixture"
    return partitions[chosen], Candidates(cuts, chosen)


def _blob_partitions(distinct: Distinct, k: int) -> dict[str, Ints]:
    rng = np.random.default_rng(0)
    rows = distinct.points.repeat(distinct.copies, axis=0)
    by_row = {"k-means": KMeans(k, "greedy_kmeans_pp", n_init=3, random_state=0).fit_predict(rows)}
    X, sample = blob_space(rows, min(max(_FEWEST_COLUMNS, k), _MOST_COLUMNS), rng)
    if count_distinct(sample, k) == k:
        by_row["mixture"] = fit_mixture(sample, k, rng).expect(X).labels
    return {name: labels_per_point(labels, distinct.copies) for name, labels in by_row.items()}


def _tree_partitions(regions: Regions, n_rows: int, k: int) -> dict[str, Ints]:
    partitions = {}
    for core in _CORE_ROWS:
        edges = regions.reachability(core)
        for share in _LEAST_SHARES:
            tree = regions.levels(edges, max(share * n_rows / k, _LEAST_ROWS))
            labels = regions.first_splits(tree, k)
            if labels is not None:
                partitions[f"tree {core}, {share:.0%}"] = labels
    return partitions
