"""Spectral clustering as papers on graph learning run it for comparison."""

from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin

from algorithms._distinct import as_first_copies
from algorithms._spectrum import as_columns, lowest_of_graph, unit_embedding
from algorithms._types import Points, Seed
from algorithms._validation import check_choice, check_count, check_n_clusters
from algorithms.graph.affinities import full_affinity, neighbor_affinity
from algorithms.kernels.rows import count_distinct
from algorithms.kmeans import KMeans
from algorithms.native import one_native_thread
from algorithms.reuse import reused
from algorithms.spaces import rows_for


class _Graph(NamedTuple):
    n_neighbors: int
    metric: str
    width: str | None  # None: all pairs are linked

    def of(self, X: Points) -> Any:
        count = check_count("n_neighbors", self.n_neighbors)
        if self.width is None:
            return full_affinity(X, count, self.metric)
        return neighbor_affinity(X, count, self.metric, self.width)


@reused
def _embedding(X: Points, graph: _Graph, k: int, normalised: bool, unit_rows: bool) -> Points:
    weights = graph.of(X)
    with one_native_thread():
        pairs = lowest_of_graph(weights, k, normalised)
        if unit_rows:
            return unit_embedding(pairs, len(X))
    vectors = as_columns(pairs, len(X))
    return vectors / np.sqrt(weights.sum(axis=1))[:, None] if normalised else vectors


class _Spectral(ClusterMixin, BaseEstimator):
    n_clusters: int
    init: str
    n_init: int
    random_state: Seed

    def _fit(self, X: Any, graph: _Graph, normalised: bool, unit_rows: bool) -> Self:
        X = rows_for(self, X)
        k, labels = check_n_clusters(X, self.n_clusters), np.zeros(len(X), np.int64)
        if k > 1:
            rows = _embedding(X, graph, k, normalised, unit_rows)
            k = count_distinct(rows, k)
            model = KMeans(k, self.init, self.n_init, random_state=self.random_state)
            labels = model.fit(rows).labels_
        self.labels_ = as_first_copies(X, labels)
        return self


class GraphCut(_Spectral):
    """Normalised cut or ratio cut, relaxed to eigenvectors, with one start of k-means on them.

    The graph links each row with its nearest, at the "self-tuning" weight exp(-d² / σiσj). The
    defaults are a **reconstruction** of the baselines of Nie, Wang and Huang (2014).

    Parameters
    ----------
    n_clusters : int
    cut : "normalized" or "ratio"
        The lowest solutions of L f = λ D f, for the Laplacian L and the degrees D, or of L f = λ f.
    n_neighbors : int
    width : "mean" or "kth"
        σ is √2 times the mean length of a row's links, or its distance to its last neighbour.
    unit_rows : bool
        Scale the rows of the eigenvectors to length 1, as Ng, Jordan and Weiss do.
    init, n_init, random_state : as in `KMeans`
    metric : "euclidean", "cosine" or "manhattan"

    Attributes
    ----------
    labels_
    """

    def __init__(
        self,
        n_clusters: int = 2,
        cut: str = "normalized",
        n_neighbors: int = 5,
        width: str = "mean",
        unit_rows: bool = False,
        init: str = "random",
        n_init: int = 1,
        random_state: Seed = None,
        metric: str = "euclidean",
    ) -> None:
        self.n_clusters = n_clusters
        self.cut = cut
        self.n_neighbors = n_neighbors
        self.width = width
        self.unit_rows = unit_rows
        self.init = init
        self.n_init = n_init
        self.random_state = random_state
        self.metric = metric

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster X. `y` is ignored."""
        normalised = check_choice("cut", self.cut, ("normalized", "ratio")) == "normalized"
        width = check_choice("width", self.width, ("mean", "kth"))
        return self._fit(
            X, _Graph(self.n_neighbors, self.metric, width), normalised, self.unit_rows
        )


class SelfTuningSpectral(_Spectral):
    """Spectral clustering with Zelnik-Manor and Perona's local scaling, for a given k.

    Every pair has the weight exp(-d² / σiσj), where σ is a row's distance to its `n_neighbors`-th
    nearest. k-means runs on the eigenvectors of the normalised Laplacian, with rows of length 1.
    Time is quadratic, and on many columns memory too.

    This is a **reconstruction**, without the paper's search for k by rotation. Parameters and
    attributes are those of `GraphCut`.
    """

    def __init__(
        self,
        n_clusters: int = 2,
        n_neighbors: int = 7,
        init: str = "greedy_kmeans_pp",
        n_init: int = 10,
        random_state: Seed = None,
        metric: str = "euclidean",
    ) -> None:
        self.n_clusters = n_clusters
        self.n_neighbors = n_neighbors
        self.init = init
        self.n_init = n_init
        self.random_state = random_state
        self.metric = metric

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster X. `y` is ignored."""
        return self._fit(
            X, _Graph(self.n_neighbors, self.metric, None), normalised=True, unit_rows=True
        )
