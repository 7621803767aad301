"""The usual ways of choosing the number of clusters, as baselines."""

import math
from typing import Any, Self

import numpy as np
from scipy.sparse import csgraph
from scipy.sparse.linalg import eigsh
from sklearn.base import BaseEstimator, ClusterMixin

from algorithms import metrics
from algorithms._mixture import fit_mixture, standardised
from algorithms._types import Floats, Ints, Points, Seed
from algorithms._validation import check_count, points_for
from algorithms.kernels.assignment import frame_of, nearest_centers
from algorithms.kernels.rows import count_distinct
from algorithms.kmeans import KMeans
from algorithms.refined import RefinedKMeans

_GAP_REFERENCES = 10
_MIXTURE_COLUMNS = 16


class _Selector(ClusterMixin, BaseEstimator):
    max_clusters: int | None
    random_state: Seed

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster X. `y` is ignored."""
        X = points_for(self, X)
        most = min(math.isqrt(len(X)) + 1, 60) if self.max_clusters is None else self.max_clusters
        most = count_distinct(X, min(check_count("max_clusters", most), max(len(X) - 1, 1)))
        labels, self.scores_ = np.zeros(len(X), np.int64), dict[int, float]()
        if most > 1:
            labels = self._select(X, most, np.random.default_rng(self.random_state))
        self.labels_ = np.unique(labels, return_inverse=True)[1]
        self.n_clusters_ = int(self.labels_.max()) + 1
        return self

    def _select(self, X: Points, most: int, rng: np.random.Generator) -> Ints:
        """Fill `scores_`, and return the labels of the chosen k."""
        raise NotImplementedError

    def _highest(self) -> int:
        return max(self.scores_, key=self.scores_.__getitem__)


class KMeansSelector(_Selector):
    """k-means for each k, judged by a criterion.

    Parameters
    ----------
    criterion : "silhouette", "calinski_harabasz" or "gap"
        The first two take the highest score from k = 2. The gap statistic compares the log SSE
        with that of ten uniform samples of the bounding box, and takes the first k whose gap is
        within one standard error of the next one's; it can answer 1.
    max_clusters : int or None
        None: √n + 1, and at most 60.
    random_state : int, Generator, RandomState or None

    Attributes
    ----------
    labels_, n_clusters_
    scores_ : the criterion for each k that was tried
    """

    def __init__(
        self,
        criterion: str = "silhouette",
        max_clusters: int | None = None,
        random_state: Seed = None,
    ) -> None:
        self.criterion = criterion
        self.max_clusters = max_clusters
        self.random_state = random_state

    def _select(self, X: Points, most: int, rng: np.random.Generator) -> Ints:
        if self.criterion not in ("silhouette", "calinski_harabasz", "gap"):
            names = "'silhouette', 'calinski_harabasz' or 'gap'"
            raise ValueError(f"criterion must be {names}, not {self.criterion!r}.")
        if self.criterion == "gap":
            return self._by_gap(X, most, rng)
        total, best = float(X.var(axis=0).sum()) * len(X), np.zeros(len(X), np.int32)
        for k in range(2, most + 1):
            fit = RefinedKMeans(k, 1, rng).fit(X)
            if self.criterion == "silhouette":
                self.scores_[k] = metrics.silhouette(X, fit.labels_)
            else:
                ratio = total / fit.inertia_ - 1 if fit.inertia_ else math.inf
                self.scores_[k] = ratio * (len(X) - k) / (k - 1)
            best = fit.labels_ if self._highest() == k else best
        return best

    def _by_gap(self, X: Points, most: int, rng: np.random.Generator) -> Ints:
        low, high, seed = X.min(axis=0), X.max(axis=0), int(rng.integers(2**32))
        previous = np.zeros(len(X), np.int32)
        for k in range(1, most + 1):
            uniform = np.random.default_rng(seed)  # the same samples for every k, none kept
            samples = (uniform.uniform(low, high, X.shape) for _ in range(_GAP_REFERENCES))
            logs = np.log([RefinedKMeans(k, 1, rng).fit(each).inertia_ for each in samples])
            fit = RefinedKMeans(k, 1, rng).fit(X)
            self.scores_[k] = logs.mean() - math.log(fit.inertia_) if fit.inertia_ else math.inf
            error = logs.std() * math.sqrt(1 + 1 / _GAP_REFERENCES)
            if k > 1 and self.scores_[k - 1] >= self.scores_[k] - error:
                break
            previous = fit.labels_
        return previous


class MixtureBIC(_Selector):
    """The Gaussian mixture of lowest BIC, with full covariances.

    Data of more than 16 columns is first cut down to its 16 principal components.
    Parameters and attributes are those of `KMeansSelector`; `scores_` holds minus half the BIC.
    """

    def __init__(self, max_clusters: int | None = None, random_state: Seed = None) -> None:
        self.max_clusters = max_clusters
        self.random_state = random_state

    def _select(self, X: Points, most: int, rng: np.random.Generator) -> Ints:
        X = standardised(X, _MIXTURE_COLUMNS)
        mixtures = {k: fit_mixture(X, k, rng) for k in range(1, count_distinct(X, most) + 1)}
        self.scores_ = {k: mixture.score() for k, mixture in mixtures.items()}
        return mixtures[self._highest()].expect(X)[0]


class SpectralEigengap(_Selector):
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
        from sklearn.neighbors import kneighbors_graph

        count = min(check_count("n_neighbors", self.n_neighbors), len(X) - 1)
        links = kneighbors_graph(standardised(X, X.shape[1]), count)
        laplacian = csgraph.laplacian(links + links.T, normed=True).tocsr()
        n_parts, part_of = csgraph.connected_components(laplacian)
        # Part by part, since Lanczos can miss copies of a repeated eigenvalue.
        pairs = []
        for part in range(n_parts):
            rows = np.flatnonzero(part_of == part)
            values, vectors = _lowest_eigenpairs(laplacian[rows][:, rows], most + 1, rng)
            pairs += [
                (value, rows, vector) for value, vector in zip(values, vectors.T, strict=True)
            ]
        pairs = sorted(pairs, key=lambda pair: pair[0])[: most + 1]
        values = np.array([pair[0] for pair in pairs])
        self.scores_ = dict(enumerate((np.diff(values) / (values[1:] + 1e-3)).tolist(), 1))
        if len(self.scores_) > 1:
            del self.scores_[1]  # the first eigenvalue is always zero
        if (k := self._highest()) <= n_parts or n_parts > most:
            return np.asarray(part_of)
        embedding = np.zeros((len(X), k))
        for column, (_, rows, vector) in enumerate(pairs[:k]):
            embedding[rows, column] = vector
        embedding /= np.linalg.norm(embedding, axis=1, keepdims=True)
        return KMeans(k, "greedy_kmeans_pp", 3, random_state=rng).fit(embedding).labels_


def _lowest_eigenpairs(matrix: Any, count: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
    if matrix.shape[0] <= max(300, 3 * count):
        values, vectors = np.linalg.eigh(matrix.toarray())
        return values[:count], vectors[:, :count]
    values, vectors = eigsh(matrix.tocsc(), count, sigma=-1e-3, v0=rng.random(matrix.shape[0]))
    return values, vectors


class RootHDBSCAN(ClusterMixin, BaseEstimator):
    """scikit-learn's HDBSCAN with clusters of at least √n rows, and noise given to the nearest.

    Attributes
    ----------
    labels_, n_clusters_
    """

    def __init__(self, min_samples: int = 5) -> None:
        self.min_samples = min_samples

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster X. `y` is ignored."""
        from sklearn.cluster import HDBSCAN

        X = points_for(self, X)
        options = {"min_samples": min(self.min_samples, len(X)), "copy": True}
        labels = HDBSCAN(max(math.isqrt(len(X)), 2), **options).fit_predict(X)
        noise = labels < 0
        if noise.all():
            labels[:] = 0
        elif noise.any():
            labels[noise] = labels[~noise][nearest_centers(frame_of(X[noise]), X[~noise]).labels]
        self.labels_, self.n_clusters_ = labels, int(labels.max()) + 1
        return self
