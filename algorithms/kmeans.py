"""Lloyd's k-means with a choice of initializer."""

from difflib import get_close_matches
from typing import Any, Self

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.base import (
    BaseEstimator,
    ClassNamePrefixFeaturesOutMixin,
    ClusterMixin,
    TransformerMixin,
)
from sklearn.utils.validation import check_is_fitted

from algorithms import initializers
from algorithms._types import Floats, Initializer, Ints, Points, Seed
from algorithms._validation import (
    as_points,
    check_between,
    check_count,
    check_n_clusters,
    points_for,
)
from algorithms.kernels.assignment import frame_of, nearest_centers, pass_cost
from algorithms.kernels.distances import squared_to_own
from algorithms.kernels.lloyd import Solution, lloyd
from algorithms.kernels.threads import in_ranges

_TYPICAL_PASSES = 10


class CenterModel(ClassNamePrefixFeaturesOutMixin, TransformerMixin, ClusterMixin, BaseEstimator):
    """What every estimator with `cluster_centers_` can do with new data."""

    cluster_centers_: Points

    def _new_points(self, X: Any) -> Points:
        check_is_fitted(self, "cluster_centers_")
        return points_for(self, X, reset=False)

    @property
    def _n_features_out(self) -> int:
        return len(self.cluster_centers_)

    def predict(self, X: Any) -> Ints:
        """The nearest centre of each row."""
        frame = frame_of(self._new_points(X))
        return nearest_centers(frame, self.cluster_centers_).labels

    def transform(self, X: Any) -> Floats:
        """The distance from each row to each centre."""
        return np.asarray(cdist(self._new_points(X), self.cluster_centers_))

    def score(self, X: Any, y: Any = None) -> float:
        """Minus the SSE of X around the centres."""
        X = self._new_points(X)
        nearest = nearest_centers(frame_of(X), self.cluster_centers_)
        return -float(squared_to_own(X, nearest.centers, nearest.labels).sum())

    def _keep(self, solution: Solution) -> Self:
        self.cluster_centers_, self.labels_ = solution.centers, solution.labels
        self.inertia_, self.initial_inertia_ = solution.sse, solution.initial_sse
        self.n_iter_ = solution.passes
        return self


class KMeans(CenterModel):
    """Lloyd's k-means, with the labels of plain float64 arithmetic on any number of threads.

    Ties go to the lower centre. When clusters fall empty, their centres move, in order, to the
    row that is then farthest from its own centre and from those moved before.

    Parameters
    ----------
    n_clusters : int
    init : str, array of shape (n_clusters, n_features) or callable
        A name from `algorithms.initializers`, the centres, or a function
        `f(X, n_clusters, random_state=...)`, which gets a copy of X. The default is greedy
        k-means++, as in scikit-learn.
    n_init : int
        Starts to try. The lowest SSE wins, and the earliest among equals. An initializer that
        is not random gives the same start each time.
    max_iter : int
        The most times the centres move. The labels always belong to the final centres.
    tol : float
        Zero: stop when a pass changes no label. Otherwise stop when a pass lowers the SSE by no
        more than this share of it.
    random_state : int, Generator, RandomState or None

    Attributes
    ----------
    cluster_centers_, labels_
    inertia_, initial_inertia_ : float
        The SSE at the end, and around the starting centres.
    n_iter_ : int
        Assignment passes, the last one included; at most `max_iter`.
    """

    def __init__(
        self,
        n_clusters: int = 8,
        init: str | Points | Initializer = "greedy_kmeans_pp",
        n_init: int = 1,
        max_iter: int = 300,
        tol: float = 0.0,
        random_state: Seed = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.init = init
        self.n_init = n_init
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster X. `y` is ignored."""
        X = points_for(self, X)
        k = check_n_clusters(X, self.n_clusters)
        max_iter = check_count("max_iter", self.max_iter)
        tol = check_between("tol", self.tol, 0, np.inf, closed=True)
        starts = [self._start(X, k, seed) for seed in self._seeds()]
        frame = frame_of(X)

        def best_of(first: int, stop: int) -> Solution:
            solutions = (lloyd(frame, start, max_iter, tol) for start in starts[first:stop])
            return min(solutions, key=_sse)

        work = _TYPICAL_PASSES * len(starts) * pass_cost(frame, k)
        return self._keep(min(in_ranges(best_of, len(starts), work), key=_sse))

    def _seeds(self) -> list[Seed]:
        n_init = check_count("n_init", self.n_init)
        if n_init == 1:
            return [self.random_state]
        return list(np.random.default_rng(self.random_state).integers(2**32, size=n_init).tolist())

    def _start(self, X: Points, k: int, seed: Seed) -> Points:
        if isinstance(self.init, str):
            return _initializer_named(self.init)(X, k, seed)
        given = self.init(X.copy(), k, random_state=seed) if callable(self.init) else self.init
        return _as_centers(given, (k, X.shape[1]))


def _initializer_named(name: str) -> Initializer:
    if name not in initializers.BY_NAME:
        nearest = get_close_matches(name, initializers.BY_NAME, n=1, cutoff=0)[0]
        raise ValueError(f"There is no initializer {name!r}. Did you mean {nearest!r}?")
    return initializers.BY_NAME[name]


def _as_centers(given: Any, shape: tuple[int, int]) -> Points:
    def refusal(found: str) -> ValueError:
        return ValueError(
            f"The initializer must give one row per centre, of shape {shape}, but gave {found}."
        )

    try:
        centers = np.asarray(given, dtype=np.float64)
    except (TypeError, ValueError):
        raise refusal(f"a {type(given).__name__} that is no table of numbers") from None
    if centers.shape != shape:
        raise refusal(f"an array of shape {centers.shape}" if centers.ndim else repr(given))
    if not np.isfinite(centers).all():
        raise refusal("centres with NaN or infinity")
    return as_points(centers)


def _sse(solution: Solution) -> float:
    return solution.sse
