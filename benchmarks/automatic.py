"""AutoCluster beside its peers, on the held-out part of the suite."""

from collections import defaultdict
from importlib.util import find_spec

import numpy as np
from sklearn.cluster import AgglomerativeClustering

from algorithms import AutoCluster, Genie, KMeans, KMeansSelector, RootHDBSCAN, metrics
from benchmarks import suite
from benchmarks.measure import header, row


def _hdbscan():
    from hdbscan import HDBSCAN

    return HDBSCAN()


def _plscan():
    from fast_hdbscan import PLSCAN

    return PLSCAN()


def _k_unknown():
    models = {
        "AutoCluster": AutoCluster(),
        "hdbscan_root": RootHDBSCAN(),
        "k-means by silhouette": KMeansSelector(random_state=0),
    }
    for name, package, make in (
        ("hdbscan", "hdbscan", _hdbscan),
        ("PLSCAN", "fast_hdbscan", _plscan),
    ):
        if find_spec(package):
            models[name] = make()
        else:
            print(f"{name} is left out: install the `bench` extra.")
    return models


def _k_given(k):
    return {
        "AutoCluster": AutoCluster(k),
        "Ward": AgglomerativeClustering(k),
        "Genie": Genie(k),
        "k-means": KMeans(k, "greedy_kmeans_pp", n_init=10, random_state=0),
    }


def _score(problem, model):
    """ARI, in which what a method calls noise is one more cluster; or whether it made a split."""
    labels = model.fit_predict(np.ascontiguousarray(problem.X))  # PLSCAN takes no other layout
    if problem.kind is suite.Kind.NONE:
        return len(np.unique(labels[labels >= 0])) > 1
    scored = problem.truth >= 0
    return metrics.ari(problem.truth[scored], labels[scored])


def _table(title, problems, models_for):
    scores = defaultdict(list)
    for problem in problems:
        models = models_for(problem)
        scores[problem.kind].append([_score(problem, model) for model in models.values()])
    header(title, "problems", *models)
    for kind in filter(scores.__contains__, suite.Kind):
        style = ".0%" if kind is suite.Kind.NONE else ".3f"
        means = np.mean(scores[kind], axis=0)
        row(kind.value, len(scores[kind]), *(format(mean, style) for mean in means))


def auto():
    problems, finders = list(suite.problems(held_out=True)), _k_unknown()
    _table("k unknown, mean ARI", problems, lambda _: finders)
    clustered = [problem for problem in problems if problem.kind is not suite.Kind.NONE]
    _table("k given, mean ARI", clustered, lambda problem: _k_given(problem.n_classes))
