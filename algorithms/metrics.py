"""Scores for a clustering.

A predicted label of -1 marks noise or an outlier. Such rows are never right in `accuracy`, are
left out of `sse`, `silhouette` and `clusters_found`, and count as one more group in `rand`,
`ari`, `nmi` and `silhouette_samples`, as they do in scikit-learn.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.sparse import coo_array, eye_array, hstack
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

from algorithms._types import Floats, Ints, Points
from algorithms._validation import as_points
from algorithms.kernels.assignment import frame_of, nearest_centers
from algorithms.kernels.distances import squared_to_own
from algorithms.kernels.pairs import mean_distances
from algorithms.kernels.rows import group_means

_DENSE_CELLS = 1_000_000


class _Table(NamedTuple):
    """The filled cells of the class × cluster table, and its margins."""

    classes: Ints
    clusters: Ints
    counts: Ints
    class_sizes: Ints
    cluster_sizes: Ints


def _codes(labels: Any, n_rows: int) -> tuple[Ints, Ints]:
    """Number the labels from zero in sorted order, and count each."""
    labels = np.asarray(labels)
    if labels.shape != (n_rows,) or not n_rows:
        raise ValueError(f"Expected one label for each of {n_rows} rows, got shape {labels.shape}.")
    if labels.dtype.kind == "i" and labels.min() >= 0 and labels.max() < n_rows:
        sizes = np.bincount(labels)
        if sizes.all():
            return labels, sizes
    _, codes, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    return codes, sizes


def _table(truth: Any, labels: Any) -> _Table:
    classes, class_sizes = _codes(truth, len(truth))
    clusters, cluster_sizes = _codes(labels, len(truth))
    keys = np.multiply(classes, len(cluster_sizes), dtype=np.int64) + clusters
    if len(class_sizes) * len(cluster_sizes) <= _DENSE_CELLS:
        counts = np.bincount(keys)
        (cells,) = counts.nonzero()
        counts = counts[cells]
    else:
        cells, counts = np.unique(keys, return_counts=True)
    return _Table(*np.divmod(cells, len(cluster_sizes)), counts, class_sizes, cluster_sizes)


def _pair_counts(truth: Any, labels: Any) -> tuple[int, ...]:
    """Pairs together in both, in the classes, in the clusters, and all pairs."""
    n = len(truth)
    return *((int(sizes @ sizes) - n) // 2 for sizes in _table(truth, labels)[2:]), n * (n - 1) // 2


def rand(truth: Any, labels: Any) -> float:
    """The share of pairs of rows that both labellings put together, or both apart."""
    both, in_classes, in_clusters, pairs = _pair_counts(truth, labels)
    return (pairs + 2 * both - in_classes - in_clusters) / pairs if pairs else 1.0


def ari(truth: Any, labels: Any) -> float:
    """The Rand index adjusted for chance."""
    both, in_classes, in_clusters, pairs = _pair_counts(truth, labels)
    chance = 2 * in_classes * in_clusters
    most = (in_classes + in_clusters) * pairs - chance
    return (2 * both * pairs - chance) / most if most else 1.0


def nmi(truth: Any, labels: Any) -> float:
    """Mutual information over the geometric mean of the two entropies."""
    counts, class_sizes, cluster_sizes = _table(truth, labels)[2:]
    if len(counts) == len(class_sizes) == len(cluster_sizes):
        return 1.0
    if 1 in (len(class_sizes), len(cluster_sizes)):
        return 0.0
    joint, of_classes, of_clusters = (
        math.log(len(truth)) - math.fsum((sizes * np.log(sizes)).tolist()) / len(truth)
        for sizes in (counts, class_sizes, cluster_sizes)
    )
    return max(of_classes + of_clusters - joint, 0) / math.sqrt(of_classes * of_clusters)


def _matched(truth: Any, labels: Any) -> tuple[Ints, Ints]:
    """Rows right and rows in all, per class, under the best one-to-one matching."""
    classes, clusters, counts, class_sizes, cluster_sizes = _table(truth, labels)
    labels = np.asarray(labels)
    if labels.dtype.kind in "if" and labels.min() < 0:
        counts = counts * (np.unique(labels) != -1)[clusters]
    shape = len(class_sizes), len(cluster_sizes)
    partner = np.full(shape[0], -1)
    if shape[0] * shape[1] <= _DENSE_CELLS:
        dense = np.zeros(shape)
        dense[classes, clusters] = counts
        rows, columns = linear_sum_assignment(dense, maximize=True)
    else:  # each class also gets a spare partner, so that a full matching exists
        weights = hstack([coo_array((counts + 1, (classes, clusters)), shape), eye_array(shape[0])])
        rows, columns = min_weight_full_bipartite_matching(weights.tocsr(), maximize=True)
    partner[rows] = columns
    right = np.bincount(classes, counts * (partner[classes] == clusters))
    return right.astype(np.int64), class_sizes


def accuracy(truth: Any, labels: Any) -> float:
    """The share of rows that the best one-to-one matching of clusters to classes gets right."""
    return int(_matched(truth, labels)[0].sum()) / len(truth)


def class_correct(truth: Any, labels: Any) -> Ints:
    """How many rows of each class, in sorted order, that matching gets right."""
    return _matched(truth, labels)[0]


def class_wrong(truth: Any, labels: Any) -> Ints:
    """How many rows of each class, in sorted order, that matching gets wrong."""
    right, sizes = _matched(truth, labels)
    return sizes - right


def class_accuracy(truth: Any, labels: Any) -> Floats:
    """The share of each class, in sorted order, that that matching gets right."""
    right, sizes = _matched(truth, labels)
    return right / sizes


def balanced_accuracy(truth: Any, labels: Any) -> float:
    """The mean of `class_accuracy`."""
    return float(class_accuracy(truth, labels).mean())


def clusters_found(labels: Any) -> int:
    """The number of clusters, noise aside."""
    return len(_codes(labels, len(labels))[1]) - bool((np.asarray(labels) == -1).any())


def _without_noise(X: Any, labels: Any) -> tuple[Points, Any]:
    X, labels = as_points(X), np.asarray(labels)
    if len(labels) != len(X):
        raise ValueError(f"Expected one label for each of {len(X)} rows, got {len(labels)}.")
    kept = labels != -1
    return (X, labels) if kept.all() else (X[kept], labels[kept])


def _means(X: Points, labels: Any) -> tuple[Points, Ints]:
    codes, sizes = _codes(labels, len(X))
    codes = codes.astype(np.int32)
    return group_means(X, codes, len(sizes)), codes


def class_means(X: Any, truth: Any) -> Points:
    """The mean of each class, in sorted order."""
    return _means(as_points(X), truth)[0]


def sse(X: Any, labels: Any) -> float:
    """The sum of squared distances from the rows to their cluster's mean; NaN if all are noise."""
    X, labels = _without_noise(X, labels)
    return float(squared_to_own(X, *_means(X, labels)).sum()) if len(X) else math.nan


def centroid_index(X: Any, truth: Any, labels: Any) -> float:
    """How many clusters are misplaced.

    Each cluster mean picks its nearest class mean, and the reverse. The index is the larger
    count of means that nothing picked.
    """
    X, labels, classes = *_without_noise(X, labels), class_means(X, truth)
    if not len(X):
        return math.nan
    clusters = _means(X, labels)[0]
    return max(
        len(picked) - len(np.unique(nearest_centers(frame_of(pickers), picked).labels))
        for pickers, picked in ((clusters, classes), (classes, clusters))
    )


def silhouette_samples(X: Any, labels: Any) -> Floats:
    """Each row's exact silhouette, in linear memory. A row alone in its cluster gets zero."""
    X = as_points(X)
    codes, sizes = _codes(labels, len(X))
    if len(sizes) < 2:
        raise ValueError("A silhouette needs at least two clusters.")
    order, result = np.argsort(codes, kind="stable"), np.zeros(len(X))
    own, other = mean_distances(X[order], sizes.cumsum())
    larger = np.maximum(own, other)
    result[order] = np.divide(other - own, larger, out=np.zeros(len(X)), where=larger > 0)
    return result


def silhouette(X: Any, labels: Any) -> float:
    """The mean silhouette of the rows that are not noise; NaN with fewer than two clusters."""
    if clusters_found(labels) < 2:
        return math.nan
    return float(silhouette_samples(*_without_noise(X, labels)).mean())
