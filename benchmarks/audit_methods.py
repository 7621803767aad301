"""Baselines and metrics as a paper's authors might code them. Nothing here uses `algorithms`."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from scipy.cluster import hierarchy, vq
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist, pdist, squareform
from sklearn import cluster, metrics, mixture
from sklearn.neighbors import NearestNeighbors

Array = Any
Fit = Callable[[Array, int, int], Array]  # from the points, k and a seed to labels
Settings = Callable[[Array], Iterator[Fit]]  # all that the authors tried on some points


def density_peaks(X: Array, k: int, percent: float, gaussian: bool) -> Array:
    pairs = pdist(X)
    cutoff, distances = np.sort(pairs)[round(len(pairs) * percent / 100) - 1], squareform(pairs)
    cutoff = cutoff or pairs[pairs > 0].min()
    weights = np.exp(-((distances / cutoff) ** 2)) if gaussian else distances < cutoff
    density = weights.sum(axis=1) - 1
    order = np.argsort(-density, kind="stable")
    delta, parent = np.zeros(len(X)), np.zeros(len(X), int)
    for place, row in enumerate(order[1:], 1):
        parent[row] = order[distances[row, order[:place]].argmin()]
        delta[row] = distances[row, parent[row]]
    delta[order[0]] = delta.max()
    labels = np.full(len(X), -1)
    labels[order[np.argsort(-(density * delta)[order], kind="stable")[:k]]] = np.arange(k)
    for row in order:
        labels[row] = labels[row] if labels[row] >= 0 else labels[parent[row]]
    return labels


def fuzzy_cmeans(X: Array, k: int, seed: int) -> Array:
    memberships = np.random.default_rng(seed).dirichlet(np.ones(k), len(X))
    for _ in range(100):
        weights = memberships**2
        closeness = 1 / (cdist(X, weights.T @ X / weights.sum(axis=0)[:, None]) ** 2 + 1e-300)
        memberships = closeness / closeness.sum(axis=1, keepdims=True)
    return memberships.argmax(axis=1)


def _estimator(kind: Any, takes_k: str = "n_clusters", seeded: bool = False, **options: Any) -> Fit:
    def fit(X: Array, k: int, seed: int) -> Array:
        given = ({takes_k: k} if takes_k else {}) | ({"random_state": seed} if seeded else {})
        return kind(**given, **options).fit_predict(X)

    return fit


def _only(*fits: Fit) -> Settings:
    return lambda X: iter(fits)


def _linkage(method: str) -> list[Settings]:
    def by_scipy(X: Array, k: int, seed: int) -> Array:
        return hierarchy.fcluster(hierarchy.linkage(X, method), k, "maxclust")

    return [_only(by_scipy), _only(_estimator(cluster.AgglomerativeClustering, linkage=method))]


def _dbscan(radii: Callable[[Array], Any], counts: Any) -> Settings:
    return lambda X: (
        _estimator(cluster.DBSCAN, "", eps=float(eps), min_samples=count)
        for eps in radii(X)
        for count in counts
        if eps > 0
    )


def _k_distances(X: Array, shares: Any) -> Array:
    return np.quantile(NearestNeighbors(n_neighbors=5).fit(X).kneighbors()[0][:, -1], shares)


def _round_radii(X: Array) -> Array:
    """Even steps of a round size, as a person would choose for these units."""
    middle = _k_distances(X, 0.7)
    step = min(
        (size * 10.0**power for size in (1, 2, 5) for power in range(-4, 6)),
        key=lambda size: abs(np.log(6 * size / middle)),
    )
    return np.round(step * np.arange(2, 19), 6)


def _peaks(percents: Any, gaussian: bool) -> Settings:
    def at(percent: float) -> Fit:
        return lambda X, k, seed: density_peaks(X, k, percent, gaussian)

    return _only(*map(at, percents))


def _spectral(**options: Any) -> Fit:
    return _estimator(cluster.SpectralClustering, seeded=True, **options)


def _kmeans(**options: Any) -> Settings:
    return _only(_estimator(cluster.KMeans, seeded=True, **options))


def _mixture(**options: Any) -> Settings:
    return _only(_estimator(mixture.GaussianMixture, "n_components", True, **options))


def _mean_shift(quantile: float) -> Fit:
    def fit(X: Array, k: int, seed: int) -> Array:
        bandwidth = cluster.estimate_bandwidth(X, quantile=quantile)
        is_binned = X.shape[1] <= 10  # in many dimensions no row may lie near a bin
        return cluster.MeanShift(bandwidth=bandwidth, bin_seeding=is_binned).fit_predict(X)

    return fit


# By our name: what papers call it, whether it is random, and the ways in which they run it.
BASELINES: dict[str, tuple[list[str], bool, list[Settings]]] = {
    "kmeans": (
        ["K-means", "k-Means", "KM"],
        True,
        [
            _kmeans(n_init=1),
            _kmeans(n_init=10),
            _kmeans(init="random", n_init=1),
            _only(lambda X, k, seed: vq.kmeans2(X, k, 50, minit="points", seed=seed)[1]),
        ],
    ),
    "kmeans_pp": (["K-means++", "k-means++"], True, [_kmeans(n_init=1), _kmeans(n_init=10)]),
    "gaussian_mixture": (["GMM"], True, [_mixture(), _mixture(), _mixture(covariance_type="diag")]),
    "fuzzy_cmeans": (["FCM", "Fuzzy c-means"], True, [_only(fuzzy_cmeans)]),
    "minibatch_kmeans": (
        ["MiniBatch K-means"],
        True,
        [_only(_estimator(cluster.MiniBatchKMeans, seeded=True))],
    ),
    "ward": (["Ward"], False, _linkage("ward")),
    "single": (["Single linkage", "SL"], False, _linkage("single")),
    "average": (["Average linkage"], False, _linkage("average")),
    "complete": (["Complete linkage"], False, _linkage("complete")),
    "birch": (
        ["BIRCH"],
        False,
        [_only(*(_estimator(cluster.Birch, threshold=each) for each in (0.05, 0.1, 0.3, 0.5)))],
    ),
    "spectral": (
        ["Spectral", "Spectral clustering"],
        False,
        [
            _only(_spectral(affinity="nearest_neighbors")),
            _only(*(_spectral(affinity="nearest_neighbors", n_neighbors=n) for n in (5, 10, 20))),
        ],
    ),
    "density_peaks": (
        ["DPC", "CFSFDP"],
        False,
        [
            _peaks([2], gaussian=True),
            _peaks([2], gaussian=False),
            _peaks([0.5, 1, 2, 3, 4], gaussian=True),
            _peaks(np.round(np.arange(0.4, 5, 0.6), 1), gaussian=True),
        ],
    ),
    "dbscan": (
        ["DBSCAN"],
        False,
        [
            _dbscan(_round_radii, [4]),
            _dbscan(_round_radii, [3, 5, 10]),
            _dbscan(_round_radii, [2, 6, 12, 18]),
            _dbscan(lambda X: _k_distances(X, [0.7, 0.8, 0.9, 0.95, 0.99]), [5]),
        ],
    ),
    "hdbscan": (
        ["HDBSCAN"],
        False,
        [
            _only(_estimator(cluster.HDBSCAN, "", copy=True)),
            _only(*(_estimator(cluster.HDBSCAN, "", min_cluster_size=n) for n in (5, 10, 15, 25))),
        ],
    ),
    "optics": (["OPTICS"], False, [_only(_estimator(cluster.OPTICS, "", min_samples=10))]),
    "mean_shift": (
        ["Mean shift"],
        False,
        [_only(_mean_shift(quantile=0.3)), _only(_mean_shift(quantile=0.2))],
    ),
    "affinity_propagation": (
        ["Affinity propagation"],
        False,
        [_only(_estimator(cluster.AffinityPropagation, "", True, damping=0.9))],
    ),
}


def own_method(truth: Array, seed: int) -> Array:
    """Stands for a paper's new method: the classes, with some rows misplaced or split off."""
    rng, n_classes = np.random.default_rng(seed), truth.max() + 1
    is_moved = rng.random(len(truth)) < rng.uniform(0.01, 0.25)
    return np.where(is_moved, rng.integers(0, n_classes + (rng.random() < 0.2), len(truth)), truth)


def accuracy(truth: Array, labels: Array) -> float:
    table = metrics.cluster.contingency_matrix(truth, labels)
    return float(table[linear_sum_assignment(-table)].sum() / len(truth))


def purity(truth: Array, labels: Array) -> float:
    return float(metrics.cluster.contingency_matrix(truth, labels).max(axis=0).sum() / len(truth))


# By our name: what papers call it, and the function. NMI and AMI also take `average_method`.
METRICS: dict[str, tuple[list[str], Callable[..., float]]] = {
    "accuracy": (["ACC", "Accuracy"], accuracy),
    "ari": (["ARI"], metrics.adjusted_rand_score),
    "nmi": (["NMI"], metrics.normalized_mutual_info_score),
    "ami": (["AMI"], metrics.adjusted_mutual_info_score),
    "fowlkes_mallows": (["FMI", "FM"], metrics.fowlkes_mallows_score),
    "rand": (["RI", "Rand index"], metrics.rand_score),
    "purity": (["Purity"], purity),
}
