"""Clustering with nothing to tune."""

import math
from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin

from algorithms import metrics
from algorithms._distinct import Distinct, sorted_distinct
from algorithms._mixture import fit_mixture
from algorithms._regions import Regions
from algorithms._types import Floats, Ints
from algorithms._validation import check_n_clusters, points_for
from algorithms._valleys import blob_space, split_blobs
from algorithms.kernels.rows import count_distinct
from algorithms.kmeans import KMeans
from algorithms.native import one_native_thread

# Chance alone gives gaps a contrast of up to about this, divided by the data's dimension.
_CHANCE_CONTRAST = 0.8


class Evidence(NamedTuple):
    """Why this number of clusters was chosen."""

    distances: Floats  # rising linking distances ...
    counts: Ints  # ... and how many sizeable dense regions exist from each on
    contrast: float  # of the clearest gap between regions; below 1 is what chance gives
    n_regions: int  # before the split at valleys


class Candidates(NamedTuple):
    """The partitions that competed for a given number of clusters."""

    cuts: dict[str, float]
    chosen: str


class AutoCluster(ClusterMixin, BaseEstimator):
    """Find clusters of any shape, and their number, with no labels and no tuning.

    Without `n_clusters`:

    1. Take the most lasting dense regions of at least √n rows, as HDBSCAN does, under
       twelve nearby settings, and keep the answer that agrees most with the others. If no gap
       between regions is clearer than chance, take all rows as one.
    2. Within each region, fit a Gaussian mixture. Split the region where the counts show a
       valley between components, provided that the parts resemble single Gaussians.

    With `n_clusters`, several cuts of the region tree, k-means and a mixture compete for the
    lowest normalised cut of the neighbour graph.

    Every row gets a cluster. The result depends neither on a seed nor on the order of the rows.
    Columns must be on comparable scales.

    Parameters
    ----------
    n_clusters : int or None

    Attributes
    ----------
    labels_, n_clusters_
    evidence_ : Evidence, or Candidates if `n_clusters` was given
    """

    def __init__(self, n_clusters: int | None = None) -> None:
        self.n_clusters = n_clusters

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster X. `y` is ignored."""
        X = points_for(self, X)
        k = None if self.n_clusters is None else check_n_clusters(X, self.n_clusters)
        distinct = sorted_distinct(X)
        if k == 1 or len(distinct.points) == 1:
            labels = np.zeros(len(distinct.points), np.int64)
            self.evidence_: Evidence | Candidates = Evidence(np.ones(1), np.ones(1, int), 0.0, 1)
        else:
            with one_native_thread():
                labels, self.evidence_ = _given_k(distinct, k) if k else _unknown_k(distinct)
        self.labels_, self.n_clusters_ = labels[distinct.point_of], int(labels.max()) + 1
        return self


def _unknown_k(distinct: Distinct) -> tuple[Ints, Evidence]:
    points, copies, rng = distinct.points, distinct.copies, np.random.default_rng(0)
    regions = Regions(points, copies)
    least = math.sqrt(copies.sum())
    spanning = [regions.reachability(core) for core in (4, 3, 6, 9)]
    trees = [regions.levels(edges, size * least) for edges in spanning for size in (1, 0.7, 1.4)]
    contrast, chance = regions.contrast(trees[0]), _CHANCE_CONTRAST / regions.dimension()
    if contrast < chance:
        tree, region_of = trees[0], np.zeros(len(points), np.int64)
    else:
        choices = [regions.most_lasting(tree) for tree in trees]
        agreement = [sum(metrics.ari(one, other) for other in choices) for one in choices]
        tree, region_of = trees[typical := int(np.argmax(agreement))], choices[typical]
    labels, found = np.empty(len(points), np.int64), 0
    for region in range(region_of.max() + 1):
        inside = np.flatnonzero(region_of == region)
        blobs = split_blobs(points[inside].repeat(copies[inside], axis=0), rng)
        labels[inside] = found + _per_point(blobs, copies[inside])
        found = labels[inside].max() + 1
    counts = np.where(np.isin(np.arange(len(tree.parent)), tree.parent), -1, 1).cumsum()
    return labels, Evidence(tree.formed, counts, contrast / chance, int(region_of.max()) + 1)


def _per_point(row_labels: Ints, copies: Ints) -> Ints:
    """Equal rows share the label of the first. Labels are renumbered from 0."""
    return np.unique(row_labels[copies.cumsum() - copies], return_inverse=True)[1]


def _given_k(distinct: Distinct, k: int) -> tuple[Ints, Candidates]:
    points, copies, rng = distinct.points, distinct.copies, np.random.default_rng(0)
    regions, rows = Regions(points, copies), points.repeat(copies, axis=0)
    kmeans = KMeans(k, "greedy_kmeans_pp", n_init=3, random_state=0).fit_predict(rows)
    found: dict[str, Ints | None] = {"k-means": _per_point(kmeans, copies)}
    X, sample = blob_space(rows, min(max(8, k), 16), rng)
    if count_distinct(sample, k) == k:
        found["mixture"] = _per_point(fit_mixture(sample, k, rng).expect(X)[0], copies)
    for core in 2, 4, 8:
        edges = regions.reachability(core)
        for share in 0.05, 0.1, 0.25, 0.5:
            tree = regions.levels(edges, max(share * len(rows) / k, 4))
            found[f"tree {core}, {share:.0%}"] = regions.first_splits(tree, k)
    whole = {name: each for name, each in found.items() if each is not None and each.max() == k - 1}
    cuts = {name: regions.normalised_cut(labels) for name, labels in whole.items()}
    best = min(cuts, key=cuts.__getitem__)
    # Where blobs overlap, the lowest cut follows chance gaps; the mixture's smooth border is truer.
    if "mixture" in cuts:
        agrees = metrics.ari(whole["mixture"], whole[best]) > 0.7
        best = "mixture" if cuts["mixture"] < (2 if agrees else 1.3) * cuts[best] else best
    return whole[best], Candidates(cuts, best)
