"""Scores of where the clusters lie in the data. Each is NaN where it is not defined."""

import math
from typing import Any, NamedTuple

import numpy as np

from algorithms._origin import Origin, far_origin, moved, moved_back
from algorithms._types import Floats, Ints, Points
from algorithms._validation import as_points
from algorithms.kernels.assignment import frame_of, nearest_centers
from algorithms.kernels.distances import squared_to, squared_to_own
from algorithms.kernels.pairs import mean_distances
from algorithms.kernels.rows import group_means
from algorithms.kernels.separation import gap_and_diameter, worst_overlaps
from algorithms.metrics.counts import NOISE, groups_of


class _Clusters(NamedTuple):
    """The rows that are in a cluster, with the clusters numbered from zero."""

    X: Points  # measured from the origin below
    codes: Ints
    sizes: Ints
    origin: Origin

    def means(self) -> Points:
        return group_means(self.X, self.codes, len(self.sizes))

    def sse(self) -> float:
        return float(squared_to_own(self.X, self.means(), self.codes).sum())

    def distances_to_mean(self) -> Floats:
        return np.sqrt(squared_to_own(self.X, self.means(), self.codes))


def _with_noise(X: Any, labels: Any) -> _Clusters:
    X = as_points(X)
    groups, origin = groups_of(labels, len(X)), far_origin(X)
    return _Clusters(moved(X, origin), groups.codes.astype(np.int32), groups.sizes, origin)


def _without_noise(X: Any, labels: Any) -> _Clusters:
    X = as_points(X)
    codes, sizes, noise = groups_of(labels, len(X))
    origin = far_origin(X)
    if noise is not None:
        kept = np.asarray(labels) != NOISE
        X, codes, sizes = X[kept], codes[kept], np.delete(sizes, noise)
        codes[codes > noise] -= 1
    return _Clusters(moved(X, origin), codes.astype(np.int32), sizes, origin)


def class_means(X: Any, truth: Any) -> Points:
    """The mean of each class, in sorted order."""
    classes = _with_noise(X, truth)
    means: Points = moved_back(classes.means(), classes.origin)
    return means


def sse(X: Any, labels: Any) -> float:
    """The sum of squared distances from the rows to their cluster's mean; NaN if all are noise."""
    clusters = _without_noise(X, labels)
    return clusters.sse() if len(clusters.X) else math.nan


def sse_per_row(X: Any, labels: Any) -> float:
    """`sse` over the number of rows that are not noise."""
    clusters = _without_noise(X, labels)
    return clusters.sse() / len(clusters.X) if len(clusters.X) else math.nan


def sum_of_distances(X: Any, labels: Any) -> float:
    """Like `sse`, but the distances are not squared."""
    clusters = _without_noise(X, labels)
    return float(clusters.distances_to_mean().sum()) if len(clusters.X) else math.nan


def calinski_harabasz(X: Any, labels: Any) -> float:
    """The sum of squares between clusters over that within them, each per degree of freedom."""
    clusters = _without_noise(X, labels)
    n, k = len(clusters.X), len(clusters.sizes)
    if k < 2 or (within := clusters.sse()) == 0:
        return math.nan
    between = float((clusters.sizes * squared_to(clusters.means(), clusters.X.mean(axis=0))).sum())
    return (between / (k - 1)) / (within / (n - k))


def davies_bouldin(X: Any, labels: Any) -> float:
    """The mean, over clusters, of the largest (sum of two radii) / (distance between two means).

    A cluster's radius is the mean distance from its rows to its mean.
    """
    clusters = _without_noise(X, labels)
    if len(clusters.sizes) < 2:
        return math.nan
    radii = np.bincount(clusters.codes, clusters.distances_to_mean()) / clusters.sizes
    index = float(worst_overlaps(clusters.means(), radii).mean())
    return index if math.isfinite(index) else math.nan


def dunn(X: Any, labels: Any) -> float:
    """The shortest distance between rows of two clusters, over the longest within one."""
    clusters = _without_noise(X, labels)
    if len(clusters.sizes) < 2:
        return math.nan
    gap, diameter = gap_and_diameter(clusters.X, clusters.codes)
    return gap / diameter if diameter else math.nan


def _never_nearest(targets: Points, pickers: Points) -> int:
    """How many of the targets are the nearest one to none of the pickers."""
    picked = nearest_centers(frame_of(pickers), targets).labels
    return len(targets) - len(np.unique(picked))


def centroid_index(X: Any, truth: Any, labels: Any) -> float:
    """How many clusters are misplaced.

    Each cluster mean picks its nearest class mean, and the reverse. The index is the larger
    count of means that nothing picked.
    """
    clusters, of_classes = _without_noise(X, labels), _with_noise(X, truth).means()
    if not len(clusters.X):
        return math.nan
    of_clusters = clusters.means()
    return max(_never_nearest(of_classes, of_clusters), _never_nearest(of_clusters, of_classes))


def _silhouettes(clusters: _Clusters) -> Floats:
    by_cluster = np.argsort(clusters.codes, kind="stable")
    own, other = mean_distances(clusters.X[by_cluster], clusters.sizes.cumsum())
    larger = np.maximum(own, other)
    is_defined = larger > 0  # own is NaN for a row alone in its cluster
    values = np.zeros(len(clusters.X))
    values[by_cluster[is_defined]] = (other - own)[is_defined] / larger[is_defined]
    return values


def silhouette_samples(X: Any, labels: Any) -> Floats:
    """Each row's exact silhouette, in linear memory.

    A row alone in its cluster gets zero. Rows labelled -1 count as one more cluster.
    """
    clusters = _with_noise(X, labels)
    if len(clusters.sizes) < 2:
        raise ValueError("A silhouette needs at least two clusters.")
    return _silhouettes(clusters)


def silhouette(X: Any, labels: Any) -> float:
    """The mean silhouette of the rows that are not noise; NaN with fewer than two clusters."""
    clusters = _without_noise(X, labels)
    return float(_silhouettes(clusters).mean()) if len(clusters.sizes) > 1 else math.nan
