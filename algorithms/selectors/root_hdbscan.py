"""HDBSCAN with its least cluster size set by the number of rows."""

import math
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin

from algorithms._distinct import Distinct, sorted_distinct
from algorithms._types import Floats, Ints, Points
from algorithms._validation import check_count, points_for
from algorithms.kernels.assignment import frame_of, nearest_centers
from algorithms.kernels.graphs import Edges, spanning_tree
from algorithms.kernels.kdtree import Tree, build_tree
from algorithms.kernels.level_sets import label_parts, lasting_parts, level_tree
from algorithms.kernels.neighbors import neighbor_graph


class RootHDBSCAN(ClusterMixin, BaseEstimator):
    """HDBSCAN with clusters of at least √n rows, and noise given to the nearest clustered row.

    Edges of equal mutual reachability, which are common, join in the order of their Euclidean
    length and then of their ends' coordinates. So the result depends neither on the order of the
    rows nor on the processor. Where no edges tie, the clusters are scikit-learn's.

    Parameters
    ----------
    min_samples : int
        A row's core distance is the radius that holds this many rows, itself included.

    Attributes
    ----------
    labels_, n_clusters_
    """

    def __init__(self, min_samples: int = 5) -> None:
        self.min_samples = min_samples

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster X. `y` is ignored."""
        X = points_for(self, X)
        min_samples = min(check_count("min_samples", self.min_samples), len(X))
        distinct = sorted_distinct(X)
        if len(distinct.points) == 1:
            labels = np.zeros(1, np.int64)
        else:
            labels = _hdbscan(distinct, min_samples, least=max(math.isqrt(len(X)), 2))
            _assign_noise(distinct.points, labels)
        self.labels_ = labels[distinct.point_of]
        self.n_clusters_ = int(labels.max()) + 1
        return self


def _hdbscan(distinct: Distinct, min_samples: int, least: int) -> Ints:
    """A label per distinct point; -1 is noise."""
    tree = build_tree(distinct.points)
    core = _core_distances(tree, distinct.copies, min_samples)
    edges = _with_copies(spanning_tree(tree, core), distinct.copies, core)
    levels = level_tree(edges, np.ones(len(distinct.point_of), np.int64), least)
    return label_parts(levels, lasting_parts(levels))[: len(distinct.points)]


def _core_distances(tree: Tree, copies: Ints, min_samples: int) -> Floats:
    core = np.empty(len(copies))
    core[tree.rows] = neighbor_graph(tree, copies[tree.rows], min_samples - 1).radius
    return core


def _with_copies(edges: Edges, copies: Ints, core: Floats) -> Edges:
    """The tree over all rows. Further copies are numbered after the points, and each hangs on its
    point at the core distance, before any other edge of that length."""
    points = np.arange(len(copies)).repeat(copies - 1)
    further_copies = len(copies) + np.arange(len(points))
    ends = np.vstack([np.column_stack([points, further_copies]), edges.ends])
    lengths = np.concatenate([core[points], edges.lengths])
    order = np.argsort(lengths, kind="stable")
    return Edges(ends[order], lengths[order])


def _assign_noise(points: Points, labels: Ints) -> None:
    is_noise = labels < 0
    if is_noise.any():
        nearest = nearest_centers(frame_of(points[is_noise]), points[~is_noise]).labels
        labels[is_noise] = labels[~is_noise][nearest]
