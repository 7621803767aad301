"""Lloyd's k-means with a choice of initializer."""

import warnings
from difflib import get_close_matches
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy.sparse import issparse
from sklearn.base import (
    BaseEstimator,
    ClassNamePrefixFeaturesOutMixin,
    ClusterMixin,
    TransformerMixin,
)
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted

from algorithms import initializers
from algorithms._origin import Origin, moved, moved_back
from algorithms._sampling import DRAWN_BY_NAME
from algorithms._subsample import SHADOW_COLUMNS, Sample, draw_sample, sample_size, shadow_of
from algorithms._types import Floats, Initializer, Ints, Points, Reals, Seed
from algorithms._validation import (
    as_generator,
    as_points,
    as_table,
    as_weights,
    check_between,
    check_count,
    check_n_clusters_of,
    table_for,
)
from algorithms.kernels.assignment import pass_cost
from algorithms.kernels.dense import DenseTable
from algorithms.kernels.lloyd import Solution, lloyd
from algorithms.kernels.stepwise import lloyd_in_steps, weighted_sse
from algorithms.kernels.table import Table, distinct_rows
from algorithms.kernels.threads import in_ranges

_TYPICAL_PASSES = 10
_AUTO_STARTS = 10
_ALIASES = {"k-means++": "greedy_kmeans_pp"}
_GAIN_WORTH_A_PASS = 0.2  # of what the sampling itself adds to the SSE
_MOST_DENSE_VALUES = 250_000_000  # 2 GB


class CenterModel(ClassNamePrefixFeaturesOutMixin, TransformerMixin, ClusterMixin, BaseEstimator):
    """What every estimator with `cluster_centers_` can do with new data."""

    cluster_centers_: Reals
    _origin: Origin = None  # rows and centres are measured from here, except `cluster_centers_`
    _on_sphere = False

    def _table(self, X: Any, reset: bool) -> Table:
        if not reset and not hasattr(self, "cluster_centers_"):  # the test itself is slow
            check_is_fitted(self, "cluster_centers_")
        return table_for(self, X, reset, keep_origin=self._on_sphere)

    def _weights(self, table: Table, sample_weight: Any) -> Floats | None:
        return as_weights(sample_weight, table.X.shape[0])

    def _keep_centers(self, centers: Points, dtype: Any = np.float64) -> None:
        self._unrounded_centers = centers
        self.cluster_centers_ = moved_back(centers, self._origin).astype(dtype, copy=False)

    def _exact_centers(self) -> Points:
        """The centres that `labels_` belong to, unless the user has put others in their place."""
        centers = np.asarray(self.cluster_centers_)
        unrounded: Points | None = getattr(self, "_unrounded_centers", None)
        if unrounded is centers:
            return centers
        if unrounded is not None:
            as_kept = moved_back(unrounded, self._origin).astype(centers.dtype)
            if np.array_equal(as_kept, centers):
                return unrounded
        return np.array(moved(centers, self._origin), np.float64, order="C")

    @property
    def _n_features_out(self) -> int:
        return len(self.cluster_centers_)

    def _nearest(self, table: Table) -> Ints:
        search = table.search(self._exact_centers(), once=True)
        search.assign(0.0)
        return search.labels

    def predict(self, X: Any) -> Ints:
        """The nearest centre of each row."""
        return self._nearest(self._table(X, reset=False))

    def transform(self, X: Any) -> Reals:
        """The distance from each row to each centre."""
        table, centers = self._table(X, reset=False), np.asarray(self.cluster_centers_)
        if self._origin is not None:
            centers = self._exact_centers().astype(centers.dtype)
        return table.distances(centers)

    def score(self, X: Any, y: Any = None, sample_weight: Any = None) -> float:
        """Minus the SSE of X around the centres."""
        table = self._table(X, reset=False)
        weights = self._weights(table, sample_weight)
        return -weighted_sse(table, self._exact_centers(), self._nearest(table), weights)

    def _keep(self, solution: Solution, dtype: Any = np.float64) -> Self:
        self._keep_centers(solution.centers, dtype)
        self.labels_ = solution.labels
        self.inertia_, self.initial_inertia_ = solution.sse, solution.initial_sse
        self.n_iter_ = solution.passes
        return self


class KMeans(CenterModel):
    """Lloyd's k-means, with the labels of plain float64 arithmetic on any number of threads.

    It takes the arguments of scikit-learn's `KMeans`, and dense or sparse data. Float32 data is
    not converted: it counts as its exact float64 values, and the centres are rounded at the end.
    A column that lies far from zero, such as a timestamp, is first moved there, in a copy of X.

    Ties go to the lower centre. When clusters fall empty, their centres move, in order, to the
    row that is then farthest from its own centre and from those moved before.

    Parameters
    ----------
    n_clusters : int
    init : str, array of shape (n_clusters, n_features) or callable
        A name from `algorithms.initializers`, the centres, or a function
        `f(X, n_clusters, random_state=...)`, which gets a copy of X. The default is greedy
        k-means++, which is also what "k-means++" means. That, "kmeans_pp" and "random" draw by
        weight. The other names ignore weights, and work on a dense float64 form of X.
    n_init : int or "auto"
        Starts to try. The lowest SSE wins, and the earliest among equals. An initializer that
        is not random gives the same start each time. "auto" is 10 for "random" or a function,
        and otherwise 1.
    max_iter : int
        The most times the centres move. The labels always belong to the final centres.
    tol : float
        Zero: stop when a pass changes no label. Otherwise stop when a pass lowers the SSE by no
        more than this share of it.
    random_state : int, Generator, RandomState or None
    max_samples : int, "auto" or None
        None fits all rows. Otherwise the centres are fitted to a random sample of so many, from a
        start among a few of those, and all rows are then labelled once. That is quicker, at a
        slightly higher SSE. Passes stop once they gain far less than the sampling loses, which is
        about n_clusters / max_samples of the SSE. "auto" takes 40% of the rows, within 10 to 384
        per cluster, and at least 2,000.
    verbose : int
        If not zero, print the outcome of each start.
    copy_x : bool
    algorithm : "lloyd" or "elkan"
        These two change nothing: X is never written to, and the bounds are chosen to suit it.

    Attributes
    ----------
    cluster_centers_, labels_
    inertia_, initial_inertia_ : float
        The weighted SSE at the end, and around the starting centres. After sampling, the second
        is estimated from the sample.
    n_iter_ : int
        Assignment passes, the last one included; at most `max_iter`.
    """

    def __init__(
        self,
        n_clusters: int = 8,
        init: str | Points | Initializer = "greedy_kmeans_pp",
        n_init: int | str = 1,
        max_iter: int = 300,
        tol: float = 0.0,
        random_state: Seed = None,
        *,
        max_samples: int | str | None = None,
        verbose: int = 0,
        copy_x: bool = True,
        algorithm: str = "lloyd",
    ) -> None:
        self.n_clusters = n_clusters
        self.init = init
        self.n_init = n_init
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state
        self.max_samples = max_samples
        self.verbose = verbose
        self.copy_x = copy_x
        self.algorithm = algorithm

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Cluster X. `y` is ignored. A row of weight w counts as w rows."""
        table = self._table(X, reset=True)
        weights = self._weights(table, sample_weight)
        max_iter = check_count("max_iter", self.max_iter)
        tol = check_between("tol", self.tol, 0, np.inf, closed=True)
        if self.algorithm not in ("lloyd", "elkan"):
            raise ValueError(f"algorithm must be 'lloyd' or 'elkan', not {self.algorithm!r}.")
        k = check_count("n_clusters", self.n_clusters)
        few_rows = None if sample_weight is None else _start_if_too_few(table, k, weights)
        if few_rows is not None:
            return self._keep(self._best(table, weights, [few_rows], 1, tol), table.X.dtype)
        check_n_clusters_of(table, k, weights)
        solution = self._from_sample(table, weights, k, max_iter, tol)
        if solution is None:
            table.prepare(k)
            starts = [self._start(table, k, seed, weights) for seed in self._seeds()]
            solution = self._best(table, weights, starts, max_iter, tol)
        return self._keep(solution, table.X.dtype)

    def _from_sample(
        self, table: Table, weights: Floats | None, k: int, max_iter: int, tol: float
    ) -> Solution | None:
        """None if the sample would hold every row, or too few distinct ones."""
        n = table.X.shape[0] if weights is None else int(np.count_nonzero(weights))
        if (size := sample_size(self.max_samples, n, k)) >= n:
            return None
        rng = as_generator(self.random_state)
        if (sample := draw_sample(table, weights, size, k, rng)) is None:
            return None
        starts = [self._start_in(sample, k, seed, rng) for seed in self._seeds()]
        sample.table.prepare(k)
        tol = max(tol, _GAIN_WORTH_A_PASS * k / size)
        fit = self._best(sample.table, sample.weights, starts, max_iter, tol)
        search = table.search(fit.centers, once=True)
        search.assign(0.0)
        sse = weighted_sse(table, fit.centers, search.labels, weights)
        whole = n if weights is None else float(weights.sum())
        return Solution(fit.centers, search.labels, sse, fit.initial_sse * whole / size, fit.passes)

    def _start_in(self, sample: Sample, k: int, seed: Seed, rng: np.random.Generator) -> Points:
        """k-means++ makes a pass per centre, so it draws among wide rows by their shadows."""
        few = as_table(sample.table.X[sample.for_starts])
        weights = None if sample.weights is None else sample.weights[sample.for_starts]
        name = _ALIASES.get(self.init, self.init) if isinstance(self.init, str) else None
        is_wide = isinstance(few, DenseTable) and few.X.shape[1] > 2 * SHADOW_COLUMNS
        if is_wide and name in DRAWN_BY_NAME:
            shadows = shadow_of(few.X, rng)
            row_of = {shadow.tobytes(): row for row, shadow in enumerate(shadows)}
            if len(row_of) >= k:
                drawn = _named_start(str(name), as_table(shadows), k, seed, weights)
                return few.take([row_of[shadow.tobytes()] for shadow in drawn])
        return self._start(few, k, seed, weights)

    def _best(
        self, table: Table, weights: Floats | None, starts: list[Points], max_iter: int, tol: float
    ) -> Solution:
        k = len(starts[0])
        frame = None  # for the compiled loop, which knows only the plainest case
        if weights is None and not self._on_sphere and isinstance(table, DenseTable):
            frame = None if table.is_wide(k) else table.frame()

        def solve(number: int) -> Solution:
            start = starts[number]
            if frame is None:
                solution = lloyd_in_steps(table, start, max_iter, tol, weights, self._on_sphere)
            else:
                solution = lloyd(frame, start, max_iter, tol)
            if self.verbose:
                print(f"Start {number + 1}: inertia {solution.sse} after {solution.passes} passes.")
            return solution

        def best_of(first: int, stop: int) -> Solution:
            return min(map(solve, range(first, stop)), key=_sse)

        if frame is None or len(starts) == 1:  # two such fits at once would double the memory
            return best_of(0, len(starts))
        work = _TYPICAL_PASSES * len(starts) * pass_cost(frame, k)
        return min(in_ranges(best_of, len(starts), work), key=_sse)

    def _seeds(self) -> list[Seed]:
        if isinstance(self.n_init, str) and self.n_init == "auto":
            is_random = isinstance(self.init, str) and self.init == "random"
            n_init = _AUTO_STARTS if is_random or callable(self.init) else 1
        else:
            n_init = check_count("n_init", self.n_init)
        if n_init == 1:
            return [self.random_state]
        return list(as_generator(self.random_state).integers(2**32, size=n_init).tolist())

    def _start(self, table: Table, k: int, seed: Seed, weights: Floats | None) -> Points:
        given, origin = self.init, self._origin
        if isinstance(given, str):
            name = _ALIASES.get(given, given)
            if origin is None or name not in initializers.FROM_THE_ORIGIN:
                return _named_start(name, table, k, seed, weights)
            given = _named_start(name, as_table(moved_back(table.X, origin)), k, seed, weights)
        elif callable(given):
            X = moved_back(table.X, origin).copy()
            given = given(X, k, random_state=_for_users_function(seed))
        start: Points = moved(_as_centers(given, (k, table.X.shape[1])), origin)
        return start


class _Seed(int):
    """A seed that also draws numbers, since scikit-learn gives initializers a `RandomState`."""

    @cached_property
    def _state(self) -> np.random.RandomState:
        return np.random.RandomState(int(self) % 2**32)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._state, name)


def _for_users_function(seed: Seed) -> Seed:
    if seed is None:
        return _Seed(np.random.default_rng().integers(2**32))
    return _Seed(seed) if isinstance(seed, int | np.integer) else seed


def _start_if_too_few(table: Table, k: int, weights: Floats | None) -> Points | None:
    """Weights can leave fewer distinct rows than centres. Then some centres repeat."""
    n = table.X.shape[0]
    rows = distinct_rows(table, np.arange(n) if weights is None else np.flatnonzero(weights), k)
    if len(rows) == k or n < k or not rows:
        return None
    message = f"Only {len(rows)} distinct points have any weight, so some of {k} centres repeat."
    warnings.warn(message, ConvergenceWarning, stacklevel=3)
    return table.take(np.resize(rows, k))


def _named_start(name: str, table: Table, k: int, seed: Seed, weights: Floats | None) -> Points:
    if name not in initializers.BY_NAME:
        nearest = get_close_matches(name, initializers.BY_NAME, n=1, cutoff=0)[0]
        raise ValueError(f"There is no initializer {name!r}. Did you mean {nearest!r}?")
    if name in DRAWN_BY_NAME:
        return DRAWN_BY_NAME[name](table, k, as_generator(seed), weights)
    if isinstance(table, DenseTable):
        return initializers.BY_NAME[name](np.asarray(table.X, np.float64), k, seed)
    n, d = table.X.shape
    if n * d > _MOST_DENSE_VALUES:
        raise ValueError(f"init={name!r} needs X dense, which is too large. Use 'k-means++'.")
    return initializers.BY_NAME[name](table.take(np.arange(n)), k, seed)


def _as_centers(given: Any, shape: tuple[int, int]) -> Points:
    def refusal(found: str) -> ValueError:
        return ValueError(
            f"The initializer must give one row per centre, of shape {shape}, but gave {found}."
        )

    try:
        centers = np.asarray(given.toarray() if issparse(given) else given, dtype=np.float64)
    except (TypeError, ValueError):
        raise refusal(f"a {type(given).__name__} that is no table of numbers") from None
    if centers.ndim == 1 and len(centers) > shape[0]:
        raise refusal(f"an array of shape {centers.shape}. For labels, select it as clusterer")
    if centers.shape != shape:
        raise refusal(f"an array of shape {centers.shape}" if centers.ndim else repr(given))
    if not np.isfinite(centers).all():
        raise refusal("centres with NaN or infinity")
    return as_points(centers)


def _sse(solution: Solution) -> float:
    return solution.sse
