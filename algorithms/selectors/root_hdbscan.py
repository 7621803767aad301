"""HDBSCAN with its least cluster size set by the number of rows."""

import math
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin

from algorithms._distinct import Distinct, sorted_distinct
from algorithms._types import Floats, Ints
from algorithms._validation import check_count
from algorithms.kernels.graphs import Edges
from algorithms.kernels.level_sets import label_parts, lasting_parts, level_tree
from algorithms.spaces import Space, rows_for, space_of


class RootHDBSCAN(ClusterMixin, BaseEstimator):
    """HDBSCAN with clusters of at least √n rows, and noise given to the nearest clustered row.

    Edges of equal mutual reachability, which are common, join in the order of their plain
    distance and then of their ends' coordinates. So the result depends neither on the order of the
    rows nor on the processor. Where no edges tie, the clusters are scikit-learn's.

    Parameters
    ----------
    min_samples : int
        A row's core distance is the radius that holds this many rows, itself included.
    metric : "euclidean", "cosine" or "manhattan"

    Attributes
    ----------
    labels_, n_clusters_
    """

    def __init__(self, min_samples: int = 5, metric: str = "euclidean") -> None:
        self.min_samples = min_samples
        self.metric = metric

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster X. `y` is ignored."""
        X = rows_for(self, X)
        min_samples = min(check_count("min_samples", self.min_samples), len(X))
        distinct = sorted_distinct(X)
        if len(distinct.points) == 1:
            labels = np.zeros(1, np.int64)
        else:
            space = space_of(distinct.points, self.metric)
            labels = _hdbscan(space, distinct, min_samples, least=max(math.isqrt(len(X)), 2))
            _assign_noise(space, labels)
        self.labels_ = labels[distinct.point_of]
        self.n_clusters_ = int(labels.max()) + 1
        return self


def _hdbscan(space: Space, distinct: Distinct, min_samples: int, least: int) -> Ints:
    """A label per distinct point; -1 is noise."""
    graph = space.neighbor_graph(distinct.copies, min_samples - 1)
    tree = space.spanning_tree(graph, reachability=True)
    edges = _with_copies(tree, distinct.copies, space.radii(graph))
    levels = level_tree(edges, np.ones(len(distinct.point_of), np.int64), least)
    return label_parts(levels, lasting_parts(levels))[: len(distinct.points)]


def _with_copies(edges: Edges, copies: Ints, core: Floats) -> Edges:
    """The tree over all rows. Further copies are numbered after the points, and each hangs on its
    point at the core distance, before any other edge of that length."""
    points = np.arange(len(copies)).repeat(copies - 1)
    further_copies = len(copies) + np.arange(len(points))
    ends = np.vstack([np.column_stack([points, further_copies]), edges.ends])
    lengths = np.concatenate([core[points], edges.lengths])
    order = np.argsort(lengths, kind="stable")
    return Edges(ends[order], lengths[order])


def _assign_noise(space: Space, labels: Ints) -> None:
    is_noise = labels < 0
    if is_noise.all():
        labels[:] = 0
    elif is_noise.any():
        nearest = space.nearest(np.flatnonzero(is_noise), np.flatnonzero(~is_noise))
        labels[is_noise] = labels[~is_noise][nearest]
