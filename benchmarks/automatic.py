"""AutoCluster's quality on generated problems, and its time."""

from functools import partial

import numpy as np

from algorithms import AutoCluster, RootHDBSCAN, metrics
from benchmarks import families
from benchmarks.measure import dataset, header, memory, ms, race, row


def _scores(family, seed):
    X, truth = families.problem(family, seed)
    models = AutoCluster(), RootHDBSCAN(), AutoCluster(int(truth.max()) + 1)
    return [metrics.ari(truth[truth >= 0], model.fit_predict(X)[truth >= 0]) for model in models]


def auto():
    header("mean ARI, 20 new seeds each", "AutoCluster", "hdbscan_root", "AutoCluster, k given")
    several = [family for family in families.DEVELOPMENT if family is not families.one_cluster]
    groups = {"development families": several, "one cluster": [families.one_cluster]}
    groups |= {f"fresh: {family.__name__}": [family] for family in families.FRESH}
    scores = {
        f: [_scores(f, seed) for seed in range(1000, 1020)] for g in groups.values() for f in g
    }
    for name, group in (groups | {"all fresh families": families.FRESH}).items():
        row(name, *(f"{value:.3f}" for value in np.mean([scores[f] for f in group], axis=(0, 1))))

    header("data", "rows", "k unknown, ms", "k given, ms", "MB")
    for name in (
        "other/chameleon_t7_10k",
        "aggregation_generated:10000",
        "sipu/birch1",
        "sipu/worms_2",
    ):
        data = dataset(name)
        fits = {k: partial(AutoCluster(k).fit, data.X) for k in (None, len(data.classes))}
        unknown, given = race(fits, 3).values()
        row(name, f"{len(data.X):,}", ms(unknown.seconds), ms(given.seconds), memory(unknown))
