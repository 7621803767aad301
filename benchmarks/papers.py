"""Papers whose values are all true, made by scikit-learn and SciPy with no code of ours."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn import metrics
from sklearn.cluster import KMeans, kmeans_plusplus
from sklearn.mixture import GaussianMixture

from benchmarks.measure import dataset

DATASETS = (
    *("iris", "wine", "wdbc", "glass", "ecoli"),
    *("haberman", "banknote", "flame", "aggregation", "spiral"),
)
METHODS = ("random", "kmeans_pp", "greedy_kmeans_pp", "gaussian_mixture")
DECIMALS = {"sse": 2, "accuracy": 2, "ari": 4, "nmi": 4, "rand": 4}
RUNS = 10


class Value(NamedTuple):
    dataset: str
    method: str
    metric: str
    mean: float

    def line(self):
        return f"{self.dataset},{self.method},{self.metric},{self.mean:.{DECIMALS[self.metric]}f}"


def _fit(method, X, k, tol, seed):
    """Labels and SSE."""
    if method == "gaussian_mixture":
        labels = GaussianMixture(k, random_state=seed).fit_predict(X)
        clusters = (X[labels == label] for label in set(labels))
        return labels, sum(((rows - rows.mean(axis=0)) ** 2).sum() for rows in clusters)
    if method == "kmeans_pp":
        start = kmeans_plusplus(X, k, n_local_trials=1, random_state=seed)[0]
    else:
        start = "random" if method == "random" else "k-means++"  # which is greedy
    model = KMeans(k, init=start, n_init=1, tol=tol, random_state=seed).fit(X)
    return model.labels_, model.inertia_


def _against_classes(truth, labels):
    counts = metrics.cluster.contingency_matrix(truth, labels)
    return (
        100 * counts[linear_sum_assignment(counts, maximize=True)].sum() / len(truth),
        metrics.adjusted_rand_score(truth, labels),
        metrics.normalized_mutual_info_score(truth, labels, average_method="geometric"),
        metrics.rand_score(truth, labels),
    )


def means(name, method, tol, count):
    """A row per paper and a column per metric. No two papers share a run."""
    data, known, runs = dataset(name), {}, []
    for seed in range(count * RUNS):
        labels, sse = _fit(method, data.X, len(data.classes), tol, seed)
        if (key := labels.tobytes()) not in known:
            known[key] = _against_classes(data.labellings[0], labels)
        runs.append((sse, *known[key]))
    return np.reshape(runs, (count, RUNS, -1)).mean(axis=1)


def true_papers(count, tol):
    """Each is a list of 200 values. `tol` is that of scikit-learn's KMeans."""
    papers = [[] for _ in range(count)]
    for name in DATASETS:
        for method in METHODS:
            for paper, row in zip(papers, means(name, method, tol, count), strict=True):
                paper += [Value(name, method, *each) for each in zip(DECIMALS, row, strict=True)]
    return papers
