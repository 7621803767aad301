"""AutoCluster's quality on generated problems, and its time."""

from functools import cache, partial

import numpy as np

from algorithms import AutoCluster, RootHDBSCAN, metrics
from benchmarks import families
from benchmarks.measure import dataset, header, memory, ms, race, row


@cache
def _scores(family, seed):
    X, truth = families.problem(family, seed)
    models = AutoCluster(), RootHDBSCAN(), AutoCluster(int(truth.max()) + 1)
    scored = truth >= 0
    return [metrics.ari(truth[scored], model.fit_predict(X)[scored]) for model in models]


def auto():
    header("mean ARI, 20 new seeds each", "AutoCluster", "hdbscan_root", "AutoCluster, k given")
    several = [family for family in families.DEVELOPMENT if family is not families.one_cluster]
    groups = {"development families": several, "one cluster": [families.one_cluster]}
    groups |= {f"fresh: {family.__name__}": [family] for family in families.FRESH}
    groups["all fresh families"] = families.FRESH
    for name, group in groups.items():
        scores = [_scores(family, seed) for family in group for seed in range(1000, 1020)]
        row(name, *(f"{mean:.3f}" for mean in np.mean(scores, axis=0)))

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
