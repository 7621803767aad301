"""Starting centres for k-means.

Every initializer is `f(X, n_clusters, random_state=None) -> centres`. Deterministic ones ignore
the seed. Ties go to the lower row.
"""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from algorithms._origin import far_origin, moved, moved_back
from algorithms._sampling import DRAWN_BY_NAME
from algorithms._starts import (
    anomalous_patterns,
    centred_for_components,
    erisoglu_plane,
    most_opposed_rows,
)
from algorithms._types import Floats, Initializer, Ints, Points, Seed
from algorithms._validation import (
    as_generator,
    as_points,
    as_table,
    check_n_clusters,
    check_n_clusters_of,
)
from algorithms.kernels.assignment import frame_of, nearest_centers
from algorithms.kernels.coverage import Coverage
from algorithms.kernels.distances import absorb, squared_to, squared_to_own
from algorithms.kernels.lloyd import lloyd
from algorithms.kernels.principal import principal_axes, project
from algorithms.kernels.rows import contribution_rates, group_means, slice_labels
from algorithms.kernels.threads import interruptibly
from algorithms.native import one_native_thread

BY_NAME: dict[str, Initializer] = {}  # unchecked, for callers that have validated the data
# These depend on the origin by their definition. The others move with the data.
FROM_THE_ORIGIN = {"crcc", "erisoglu", "kkz", "onoda_ica", "onoda_pca"}

_VANISHING_SUM = 1e-6  # of the absolute sum; above the rounding noise of z-scored float32 data
_GLOBAL_CANDIDATES = 256
_PARALLEL_ROUNDS = 5
_BRADLEY_FAYYAD_SAMPLES = 10
_STEINLEY_PARTITIONS = 5000
_ON_THE_PLANE = 1e-12  # of the farthest row's distance from it; a smaller one is rounding


def _checks_for_itself(function: Initializer) -> Initializer:
    BY_NAME[function.__name__] = function
    return function


def _initializer(function: Initializer) -> Initializer:
    BY_NAME[function.__name__] = function

    @functools.wraps(function)
    def checked(X: Points, n_clusters: int, random_state: Seed = None) -> Points:
        X = as_points(X)
        origin = None if function.__name__ in FROM_THE_ORIGIN else far_origin(X)
        centers = function(moved(X, origin), check_n_clusters(X, n_clusters), random_state)
        return moved_back(centers, origin)  # type: ignore[no-any-return]

    return checked


@_initializer
def crcc(X: Points, n_clusters: int, random_state: Seed = None) -> Points:
    """Means of equal slices of the rows, ordered by contribution rate (Zhang and Zhao, 2016).

    A row's rate is the sum of |x_ij / sum of column j|. That is undefined where a column sums
    to zero, so such a column is first shifted to start at zero. An all-zero one adds nothing.
    """
    origin = far_origin(X)
    means = _slice_means(moved(X, origin), contribution_rates(X, _VANISHING_SUM), n_clusters)
    return moved_back(means, origin)  # type: ignore[no-any-return]


@_initializer
def sum_score(X: Points, n_clusters: int, random_state: Seed = None) -> Points:
    """Means of equal slices of the rows, ordered by their sums (Rahman and Akhtar, 2013)."""
    return _slice_means(X, X.sum(axis=1), n_clusters)


def _slice_means(X: Points, scores: Floats, n_clusters: int) -> Points:
    """Cut a stable sort by score into slices; the first n mod k get one row more."""
    size, longer = divmod(len(X), n_clusters)
    numbers = np.arange(n_clusters + 1)
    bounds = numbers * size + np.minimum(numbers, longer)
    ordered = np.sort(scores)  # many times faster than a stable argsort
    starts, ends = bounds[:-1], bounds[1:]
    last_scores = ordered[ends - 1]
    rows_with_last_score = ends - np.maximum(starts, ordered.searchsorted(last_scores))
    return group_means(X, slice_labels(scores, last_scores, rows_with_last_score), n_clusters)


@_initializer
def nearest_neighbor(X: Points, n_clusters: int, random_state: Seed = None) -> Points:
    """Means of the first remaining row and its neighbours, n // k rows at a time.

    A reconstruction of Kettani et al. (2013) from a summary. It depends on the row order.
    """
    size = len(X) // n_clusters
    taken = np.zeros(len(X), bool)
    centers = np.empty((n_clusters, X.shape[1]))
    for center in centers:
        first_remaining = taken.argmin()
        distances = squared_to(X, X[first_remaining])
        distances[taken] = np.inf
        edge = np.partition(distances, size - 1)[size - 1]
        group = distances < edge
        on_the_edge = np.flatnonzero(distances == edge)
        group[on_the_edge[: size - group.sum()]] = True
        center[:] = X[group].mean(axis=0)
        taken |= group
    return centers


@_initializer
def kkz(X: Points, n_clusters: int, random_state: Seed = None) -> Points:
    """The row of largest norm, then always the farthest row (Katsavounidis et al., 1994)."""
    origin = far_origin(X)
    squared_norms = squared_to(moved(X, origin), np.zeros(X.shape[1]))
    if origin is not None:  # less the origin's own, which would drown the differences
        squared_norms += 2 * (moved(X, origin) * origin).sum(axis=1)
    return _farthest_first(X, X[squared_norms.argmax()], n_clusters)


@_initializer
def maximin(X: Points, n_clusters: int, random_state: Seed = None) -> Points:
    """The mean, then always the farthest row (as in Celebi and Kingravi, 2012)."""
    return _farthest_first(X, X.mean(axis=0), n_clusters)


def _farthest_first(X: Points, first: Floats, n_clusters: int) -> Points:
    """`first` may hold several centres."""
    centers = list(np.atleast_2d(first))
    closest, labels = np.full(len(X), np.inf), np.empty(len(X), np.int32)
    for label in range(n_clusters - 1):
        absorb(X, centers[label][None], label, closest, labels)
        if label == len(centers) - 1:
            centers.append(X[closest.argmax()])
    return np.array(centers)


@_checks_for_itself
def random(X: Points, n_clusters: int, random_state: Seed = None) -> Points:
    """Rows drawn uniformly; one that equals an earlier draw is passed over."""
    return _drawn("random", X, n_clusters, random_state)


@_initializer
def random_partition(X: Points, n_clusters: int, random_state: Seed = None) -> Points:
    """Means of a uniformly random labelling, in which k random rows keep every group filled."""
    return group_means(
        X, _random_labels(len(X), n_clusters, as_generator(random_state)), n_clusters
    )


def _random_labels(n_rows: int, n_clusters: int, rng: np.random.Generator) -> Ints:
    labels = rng.integers(n_clusters, size=n_rows, dtype=np.int32)
    labels[rng.choice(n_rows, n_clusters, replace=False)] = np.arange(n_clusters)
    return labels


@_initializer
def steinley(X: Points, n_clusters: int, random_state: Seed = None) -> Points:
    """Of 5,000 random labellings, the means of that with the lowest SSE.

    A reconstruction of Steinley and Brusco (2007) from third-party code.
    """
    rng = as_generator(random_state)

    def sse(labels: Ints) -> float:
        return float(squared_to_own(X, group_means(X, labels, n_clusters), labels).sum())

    labellings = (_random_labels(len(X), n_clusters, rng) for _ in range(_STEINLEY_PARTITIONS))
    return group_means(X, min(labellings, key=sse), n_clusters)


@_checks_for_itself
def kmeans_pp(X: Points, n_clusters: int, random_state: Seed = None) -> Points:
    """D² sampling with one draw per centre (Arthur and Vassilvitskii, 2007)."""
    return _drawn("kmeans_pp", X, n_clusters, random_state)


@_checks_for_itself
def greedy_kmeans_pp(X: Points, n_clusters: int, random_state: Seed = None) -> Points:
    """D² sampling that keeps the best of 2 + ln k draws per centre, as scikit-learn does."""
    return _drawn("greedy_kmeans_pp", X, n_clusters, random_state)


def _drawn(name: str, X: Any, n_clusters: int, random_state: Seed) -> Points:
    table = as_table(X)
    k = check_n_clusters_of(table, n_clusters, None)
    if name != "random":
        table.prepare(k)
    return DRAWN_BY_NAME[name](table, k, as_generator(random_state), None)


@_initializer
def kmeans_parallel(X: Points, n_clusters: int, random_state: Seed = None) -> Points:
    """k-means‖: five rounds that each draw about 2k rows by D², then k-means on those rows.

    Each drawn row counts as often as there are rows nearest to it.
    """
    rng = as_generator(random_state)
    frame = frame_of(X)
    pool = X[rng.integers(len(X), size=1)]
    labels: Ints = np.zeros(len(X), np.int32)
    rounds = 0
    while rounds < _PARALLEL_ROUNDS or len(np.unique(pool, axis=0)) < n_clusters:
        closest = squared_to_own(X, pool, labels)
        drawn = rng.random(len(X)) * closest.sum() < 2 * n_clusters * closest
        pool = np.concatenate([pool, X[drawn]])
        labels = nearest_centers(frame, pool).labels
        rounds += 1
    weighted = pool[labels]
    return lloyd(frame_of(weighted), kmeans_pp(weighted, n_clusters, rng)).centers


@_initializer
def global_kmeans(X: Points, n_clusters: int, random_state: Seed = None) -> Points:
    """Greedy global k-means: add the row that lowers the SSE most, run Lloyd, and repeat.

    Above 256 rows, the candidates are the 256 rows that cut the sum of D² into equal parts.
    """
    frame, coverage = frame_of(X), Coverage(X)
    shares = (np.arange(_GLOBAL_CANDIDATES) + 0.5) / _GLOBAL_CANDIDATES
    centers: Points = X.mean(axis=0, keepdims=True)
    while len(centers) < n_clusters:
        solution = lloyd(frame, centers)
        coverage.restart(solution.centers[0], squared_to_own(X, solution.centers, solution.labels))
        candidates = X if len(X) <= _GLOBAL_CANDIDATES else X[coverage.rows_at(shares)]
        centers = np.vstack([solution.centers, candidates[coverage.add_best(candidates)]])
    return centers


@_initializer
def var_part(X: Points, n_clusters: int, random_state: Seed = None) -> Points:
    """Split the cell of largest SSE at its mean, across its axis of highest variance."""
    return _split_cells(X, n_clusters, _along_widest_column)


@_initializer
def pca_part(X: Points, n_clusters: int, random_state: Seed = None) -> Points:
    """Split the cell of largest SSE at its mean, across its first principal component."""
    return _split_cells(X, n_clusters, _along_principal_axis)


def _along_widest_column(centred: Points) -> Floats:
    return centred[:, np.square(centred).sum(axis=0).argmax()]


def _along_principal_axis(centred: Points) -> Floats:
    axis = principal_axes(centred, 1)
    axis *= np.sign(axis[0, np.abs(axis).argmax()])  # its largest entry is made positive
    position = project(centred, axis)[:, 0]
    distance = np.abs(position)
    position[distance <= _ON_THE_PLANE * distance.max()] = 0
    return position


def _cell_sse(cell: Points) -> float:
    # Measured from the first row, so that a cell of equal rows has exactly none.
    return len(cell) * float((cell - cell[0]).var(axis=0).sum())


def _split_cells(X: Points, n_clusters: int, position_in: Callable[[Points], Floats]) -> Points:
    """Rows on the plane through the mean go to the lower side."""
    cells, errors = [X], [0.0]
    while len(cells) < n_clusters:
        worst = int(np.argmax(errors))
        cell = cells[worst]
        is_lower = position_in(cell - cell.mean(axis=0)) <= 0
        if is_lower.all() or not is_lower.any():  # the rows differ by rounding alone
            is_lower = (cell == cell[0]).all(axis=1)
        halves = [cell[is_lower], cell[~is_lower]]
        cells[worst : worst + 1] = halves
        errors[worst : worst + 1] = [_cell_sse(half) for half in halves]
    return np.array([cell.mean(axis=0) for cell in cells])


@_initializer
def bradley_fayyad(X: Points, n_clusters: int, random_state: Seed = None) -> Points:
    """Cluster ten random tenths, then cluster their pooled centres from each; keep the best.

    With fewer than 10k rows, each sample has k rows.
    """
    rng = as_generator(random_state)
    size = max(len(X) // _BRADLEY_FAYYAD_SAMPLES, n_clusters)
    solutions = []
    for _ in range(_BRADLEY_FAYYAD_SAMPLES):
        start = BY_NAME["random"](X, n_clusters, rng)
        # The starting rows belong to the sample, so it always has k distinct rows.
        sample = np.vstack([start, X[rng.choice(len(X), size - n_clusters, replace=False)]])
        solutions.append(lloyd(frame_of(sample), start).centers)
    pool = frame_of(np.vstack(solutions))
    return min((lloyd(pool, start) for start in solutions), key=lambda fit: fit.sse).centers


@_initializer
def milligan(X: Points, n_clusters: int, random_state: Seed = None) -> Points:
    """Means of the clusters of Ward's linkage (Milligan, 1980). Memory is quadratic."""
    from sklearn.cluster import AgglomerativeClustering

    if n_clusters == 1:
        return X.mean(axis=0, keepdims=True)  # type: ignore[no-any-return]
    labels = interruptibly(len(X) * X.size, AgglomerativeClustering(n_clusters).fit_predict, X)
    return group_means(X, labels.astype(np.int32), n_clusters)


@_initializer
def mirkin(X: Points, n_clusters: int, random_state: Seed = None) -> Points:
    """Means of the k largest anomalous patterns; if there are too few, then the farthest rows.

    A reconstruction of the start of Mirkin's intelligent k-means (2005).
    """
    means, sizes = anomalous_patterns(X)
    return _farthest_first(X, means[np.argsort(-sizes, kind="stable")[:n_clusters]], n_clusters)


@_initializer
def erisoglu(X: Points, n_clusters: int, random_state: Seed = None) -> Points:
    """In two columns, the row farthest from the mean, then always that of the largest sum of
    distances to those chosen. No row is chosen twice.

    A reconstruction of Erisoglu et al. (2011) from third-party code.
    """
    plane = erisoglu_plane(X)
    plane = moved(plane, far_origin(plane))
    chosen, sums = [squared_to(plane, plane.mean(axis=0)).argmax()], np.zeros(len(X))
    while len(chosen) < n_clusters:
        sums += np.sqrt(squared_to(plane, plane[chosen[-1]]))
        sums[squared_to(X, X[chosen[-1]]) == 0] = -np.inf
        chosen.append(sums.argmax())
    return X[chosen]


@_initializer
def onoda_pca(X: Points, n_clusters: int, random_state: Seed = None) -> Points:
    """For each of k principal axes, the row of the lowest cosine with it, which may repeat.

    A reconstruction of Onoda, Sakai and Yamada (2012) from third-party code. It needs k columns.
    """
    axes = principal_axes(centred_for_components(X, n_clusters), n_clusters)
    return most_opposed_rows(X, axes[::-1])


@_initializer
def onoda_ica(X: Points, n_clusters: int, random_state: Seed = None) -> Points:
    """The same with k independent components, from scikit-learn's `FastICA`."""
    from sklearn.decomposition import FastICA

    model = FastICA(n_clusters, random_state=int(as_generator(random_state).integers(2**32)))
    with one_native_thread():
        return most_opposed_rows(X, model.fit(centred_for_components(X, n_clusters)).components_)
