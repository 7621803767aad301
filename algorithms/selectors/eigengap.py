"""The number of clusters by the gap in the spectrum of the neighbour graph."""

from typing import Any

import numpy as np
from scipy.sparse import csgraph, csr_array

from algorithms._distinct import sorted_distinct
from algorithms._spectrum import lowest_eigenpairs, unit_embedding
from algorithms._types import Ints, Points, Seed
from algorithms._validation import check_count
from algorithms.kmeans import KMeans
from algorithms.native import one_native_thread
from algorithms.selectors.base import Selector
from algorithms.spaces import rows_for, space_of

_GAP_FLOOR = 1e-3  # added to the eigenvalue that a gap is divided by


class SpectralEigengap(Selector):
    """Spectral clustering, with k at the widest gap in the normalised Laplacian's eigenvalues.

    Gaps are relative to the upper eigenvalue, since absolute ones widen with k on any data.
    The graph links each row with its `n_neighbors` nearest by `metric`. Other parameters and the
    attributes are those of `KMeansSelector`; `scores_` holds the gap above each eigenvalue from
    k = 2.
    """

    def __init__(
        self,
        n_neighbors: int = 10,
        max_clusters: int | None = None,
        random_state: Seed = None,
        metric: str = "euclidean",
    ) -> None:
        self.n_neighbors = n_neighbors
        self.max_clusters = max_clusters
        self.random_state = random_state
        self.metric = metric

    def _rows(self, X: Any) -> Points:
        return rows_for(self, X)

    def _select(self, X: Points, most: int, rng: np.random.Generator) -> Ints:
        count = min(check_count("n_neighbors", self.n_neighbors), len(X) - 1)
        links = _links(X, count, self.metric)
        laplacian = csgraph.laplacian(links + links.T, normed=True).tocsr()
        n_parts, part_of = csgraph.connected_components(laplacian)
        with one_native_thread():
            pairs = lowest_eigenpairs(laplacian, part_of, most + 1, rng)
        # The first eigenvalue is always zero, so its gap says nothing.
        for k in range(2, most + 1):
            below, above = pairs[k - 1].value, pairs[k].value
            self.scores_[k] = (above - below) / (above + _GAP_FLOOR)
        k = self._best_k()
        no_gap = self.scores_[k] == 0
        if k <= n_parts or no_gap:
            return np.asarray(part_of)
        embedding = unit_embedding(pairs[:k], len(X))
        return KMeans(k, "greedy_kmeans_pp", n_init=3, random_state=rng).fit(embedding).labels_


def _links(X: Points, count: int, metric: str = "euclidean") -> Any:
    """A sparse matrix with a 1 from each row to its `count` nearest, equal rows included."""
    n = len(X)
    near = _nearest_rows(X, count + 1, metric)
    is_spare = near == np.arange(n)[:, None]
    is_spare[:, -1] |= ~is_spare.any(axis=1)  # many equal rows can crowd out the row itself
    sources = np.arange(n, dtype=np.int32).repeat(count)
    targets = near[~is_spare].astype(np.int32)
    return csr_array((np.ones(n * count), (sources, targets)), shape=(n, n))


def _nearest_rows(X: Points, count: int, metric: str) -> Ints:
    """The `count` rows nearest to each row, beginning with those equal to it."""
    points, _, copies, point_of = sorted_distinct(X)
    each = np.arange(len(points))
    others = space_of(points, metric).nearest_others(min(count, len(points)) - 1)
    near_points = np.column_stack([each, others])
    rows_before = copies[near_points].cumsum(axis=1) - copies[near_points]
    rows_by_point = np.argsort(point_of, kind="stable")
    first_copy = copies.cumsum() - copies  # where each point's rows begin in `rows_by_point`
    near = np.empty((len(points), count), np.int64)
    for place in range(count):
        holder = (rows_before <= place).sum(axis=1) - 1  # the near point that fills this place
        copy = place - rows_before[each, holder]
        near[:, place] = rows_by_point[first_copy[near_points[each, holder]] + copy]
    return near[point_of]
