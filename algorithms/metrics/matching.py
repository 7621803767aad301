"""Scores that pair clusters with classes."""

import math
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.sparse import coo_array, eye_array, hstack
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

from algorithms._types import Floats, Ints
from algorithms.metrics.counts import DENSE_CELLS, Contingency, contingency


def _best_matching(table: Contingency, gains: Ints | Floats) -> Ints:
    """The cells that the one-to-one matching of highest total gain takes. Gains are per cell."""
    n_classes, n_clusters = shape = len(table.class_sizes), len(table.cluster_sizes)
    if n_classes * n_clusters <= DENSE_CELLS:
        dense = np.zeros(shape)
        dense[table.classes, table.clusters] = gains
        classes, clusters = linear_sum_assignment(dense, maximize=True)
    else:
        # This solver must match every class, and takes a weight of 0 for no edge. So each class
        # gets a spare partner, and every weight is raised by 1.
        real = coo_array((gains + 1, (table.classes, table.clusters)), shape)
        weights = hstack([real, eye_array(n_classes)]).tocsr()
        classes, clusters = min_weight_full_bipartite_matching(weights, maximize=True)
    partner = np.full(n_classes, -1)
    partner[classes] = clusters
    return np.flatnonzero(partner[table.classes] == table.clusters)


def _without_noise(table: Contingency) -> Contingency:
    """The table with no cells in the noise cluster. The classes keep their sizes."""
    if table.noise_cluster is None:
        return table
    kept = table.clusters != table.noise_cluster
    return table._replace(
        classes=table.classes[kept], clusters=table.clusters[kept], counts=table.counts[kept]
    )


def _right_per_class(table: Contingency) -> Ints:
    matched = _best_matching(table, table.counts)
    right = np.zeros(len(table.class_sizes), np.int64)
    right[table.classes[matched]] = table.counts[matched]
    return right


def class_correct(truth: Any, labels: Any) -> Ints:
    """How many rows of each class, in sorted order, the matching of `accuracy` gets right."""
    return _right_per_class(_without_noise(contingency(truth, labels)))


def class_wrong(truth: Any, labels: Any) -> Ints:
    """How many rows of each class, in sorted order, the matching of `accuracy` gets wrong."""
    table = _without_noise(contingency(truth, labels))
    return table.class_sizes - _right_per_class(table)


def class_accuracy(truth: Any, labels: Any) -> Floats:
    """The share of each class, in sorted order, that the matching of `accuracy` gets right."""
    table = _without_noise(contingency(truth, labels))
    return _right_per_class(table) / table.class_sizes


def accuracy(truth: Any, labels: Any) -> float:
    """The share of rows that the best one-to-one matching of clusters to classes gets right."""
    return int(class_correct(truth, labels).sum()) / len(truth)


def accuracy_noise_matched(truth: Any, labels: Any) -> float:
    """`accuracy`, where the rows labelled -1 may be matched to a class like any cluster."""
    return int(_right_per_class(contingency(truth, labels)).sum()) / len(truth)


def error_rate(truth: Any, labels: Any) -> float:
    """One minus `accuracy`."""
    return int(class_wrong(truth, labels).sum()) / len(truth)


def balanced_accuracy(truth: Any, labels: Any) -> float:
    """The mean of `class_accuracy`."""
    return float(class_accuracy(truth, labels).mean())


def _commonest_per_cluster(table: Contingency) -> Ints:
    commonest = np.zeros(len(table.cluster_sizes), np.int64)
    np.maximum.at(commonest, table.clusters, table.counts)
    return commonest


def purity(truth: Any, labels: Any) -> float:
    """The share of rows that belong to the commonest class of their cluster."""
    table = contingency(truth, labels)
    return int(_commonest_per_cluster(table).sum()) / table.n_rows


def purity_mean(truth: Any, labels: Any) -> float:
    """The plain mean, over the clusters, of the share of their commonest class."""
    table = contingency(truth, labels)
    shares = _commonest_per_cluster(table) / table.cluster_sizes
    return math.fsum(shares.tolist()) / len(shares)


def _f1_per_cell(table: Contingency) -> Floats:
    """The harmonic mean of precision and recall, if the cell's cluster stood for its class."""
    both_sizes = table.class_sizes[table.classes] + table.cluster_sizes[table.clusters]
    return 2 * table.counts / both_sizes


def _highest_f1_per_class(table: Contingency) -> Floats:
    highest = np.zeros(len(table.class_sizes))
    np.maximum.at(highest, table.classes, _f1_per_cell(table))
    return highest


def f_classes(truth: Any, labels: Any) -> float:
    """Each class's highest F1 with any cluster, averaged with the class sizes as weights."""
    table = contingency(truth, labels)
    return float((_highest_f1_per_class(table) * table.class_sizes).sum()) / table.n_rows


def f_classes_mean(truth: Any, labels: Any) -> float:
    """The plain mean of each class's highest F1 with any cluster."""
    return float(_highest_f1_per_class(contingency(truth, labels)).mean())


def f_macro(truth: Any, labels: Any) -> float:
    """The plain mean of the classes' F1, under the matching that gets the most rows right.

    Of several such matchings, the one with the highest F1 counts. An unmatched class scores 0.
    """
    table = _without_noise(contingency(truth, labels))
    n_classes, f1 = len(table.class_sizes), _f1_per_cell(table)
    tie_breaks = f1 / (n_classes + 1)  # together they are worth less than one row
    matched = _best_matching(table, table.counts + tie_breaks)
    return float(f1[matched].sum()) / n_classes
