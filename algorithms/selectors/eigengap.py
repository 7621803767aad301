"""The number of clusters by the gap in the spectrum of the neighbour graph."""

import math
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from scipy.linalg import orthogonal_procrustes
from scipy.sparse import csgraph, csr_array
from scipy.sparse.linalg import eigsh

from algorithms._distinct import sorted_distinct
from algorithms._types import Floats, Ints, Points, Seed
from algorithms._validation import check_count
from algorithms.kernels.kdtree import build_tree
from algorithms.kernels.neighbors import nearest_others
from algorithms.kernels.threads import interruptibly
from algorithms.kmeans import KMeans
from algorithms.native import one_native_thread
from algorithms.selectors.base import Selector

_DENSE_ROWS = 300  # up to this many, all eigenpairs come quicker than a few
_SHIFT = -1e-3  # eigenvalues are sought around this, where the matrix can be inverted
_THIN = 8  # times √n rows that are equally many links from one row; a plane has about 5
_GAP_FLOOR = 1e-3  # added to the eigenvalue that a gap is divided by
# The eigensolver's last digits depend on the processor, and must not break ties.
_VALUE_DECIMALS = 9
_EMBEDDING_DECIMALS = 6


class _Eigenpair(NamedTuple):
    value: float
    rows: Ints  # of one connected part; the vector is zero elsewhere
    vector: Floats


class SpectralEigengap(Selector):
    """Spectral clustering, with k at the widest gap in the normalised Laplacian's eigenvalues.

    Gaps are relative to the upper eigenvalue, since absolute ones widen with k on any data.
    The graph links each row with its `n_neighbors` nearest. Other parameters and the attributes
    are those of `KMeansSelector`; `scores_` holds the gap above each eigenvalue from k = 2.
    """

    def __init__(
        self, n_neighbors: int = 10, max_clusters: int | None = None, random_state: Seed = None
    ) -> None:
        self.n_neighbors = n_neighbors
        self.max_clusters = max_clusters
        self.random_state = random_state

    def _select(self, X: Points, most: int, rng: np.random.Generator) -> Ints:
        links = _links(X, min(check_count("n_neighbors", self.n_neighbors), len(X) - 1))
        laplacian = csgraph.laplacian(links + links.T, normed=True).tocsr()
        n_parts, part_of = csgraph.connected_components(laplacian)
        with one_native_thread():
            pairs = _lowest_eigenpairs(laplacian, part_of, most + 1, rng)
        # The first eigenvalue is always zero, so its gap says nothing.
        for k in range(2, most + 1):
            below, above = pairs[k - 1].value, pairs[k].value
            self.scores_[k] = (above - below) / (above + _GAP_FLOOR)
        k = self._best_k()
        no_gap = self.scores_[k] == 0
        if k <= n_parts or no_gap:
            return np.asarray(part_of)
        embedding = _embedding(pairs[:k], len(X))
        return KMeans(k, "greedy_kmeans_pp", n_init=3, random_state=rng).fit(embedding).labels_


def _links(X: Points, count: int) -> Any:
    """A sparse matrix with a 1 from each row to its `count` nearest, equal rows included."""
    n = len(X)
    near = _nearest_rows(X, count + 1)
    is_spare = near == np.arange(n)[:, None]
    is_spare[:, -1] |= ~is_spare.any(axis=1)  # many equal rows can crowd out the row itself
    sources = np.arange(n, dtype=np.int32).repeat(count)
    targets = near[~is_spare].astype(np.int32)
    return csr_array((np.ones(n * count), (sources, targets)), shape=(n, n))


def _nearest_rows(X: Points, count: int) -> Ints:
    """The `count` rows nearest to each row, beginning with those equal to it."""
    points, _, copies, point_of = sorted_distinct(X)
    each = np.arange(len(points))
    others = nearest_others(build_tree(points), min(count, len(points)) - 1)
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


def _lowest_eigenpairs(
    laplacian: Any, part_of: Ints, count: int, rng: np.random.Generator
) -> list[_Eigenpair]:
    """Found part by part, since Lanczos can miss copies of a repeated eigenvalue."""
    pairs = []
    for part in range(part_of.max() + 1):
        rows = np.flatnonzero(part_of == part)
        matrix = laplacian[rows][:, rows]
        if len(rows) <= max(_DENSE_ROWS, 3 * count):
            values, vectors = np.linalg.eigh(matrix.toarray())
        else:
            solve = partial(_lanczos, matrix, count, rng.random(len(rows)))
            values, vectors = interruptibly(100 * len(rows) ** 2, solve)
        for value, vector in zip(values[:count].tolist(), vectors.T, strict=False):
            pairs.append(_Eigenpair(round(abs(value), _VALUE_DECIMALS), rows, vector))
    return sorted(pairs, key=lambda pair: pair.value)[:count]


def _lanczos(laplacian: Any, count: int, start: Floats) -> tuple[Floats, Points]:
    """The lowest eigenvalues of a connected graph, and their vectors as columns.

    A long, thin graph has them crowded together, and needs the inverse to spread them. The graph of
    many columns is the opposite: its factors would be dense, and it needs none.
    """
    hops = csgraph.shortest_path(abs(laplacian), unweighted=True, indices=0)
    widest_ring = np.bincount(hops.astype(np.int64)).max()
    if widest_ring <= _THIN * math.sqrt(len(start)):
        values, vectors = eigsh(laplacian.tocsc(), count, sigma=_SHIFT, v0=start)
    else:
        values, vectors = eigsh(laplacian, count, which="SA", v0=start)
    return values, vectors


def _embedding(pairs: list[_Eigenpair], n_rows: int) -> Points:
    """The eigenvectors as columns, with each row scaled to unit length.

    Eigenvectors are defined only up to a sign, or a rotation where eigenvalues tie. Turning the
    embedding to face a fixed target settles that, and changes no distance.
    """
    embedding = np.zeros((n_rows, len(pairs)))
    for column, pair in enumerate(pairs):
        embedding[pair.rows, column] = pair.vector
    embedding /= np.linalg.norm(embedding, axis=1, keepdims=True)
    target = np.random.default_rng(0).random(embedding.shape) - 0.5
    rotation, _ = orthogonal_procrustes(embedding, target)
    return np.round(embedding @ rotation, _EMBEDDING_DECIMALS)  # type: ignore[no-any-return]
