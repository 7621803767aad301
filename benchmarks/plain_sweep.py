"""The sweep that a scikit-learn user would write: `plain_sweep.py data.npz repeats out.csv`."""

import sys

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score


def one_run(name, X, truth, init, seed):
    model = KMeans(truth.max() + 1, init=init, n_init=1, tol=0, random_state=seed).fit(X)
    nmi = normalized_mutual_info_score(truth, model.labels_, average_method="geometric")
    return name, init, model.inertia_, adjusted_rand_score(truth, model.labels_), nmi


if __name__ == "__main__":
    arrays = dict(np.load(sys.argv[1]))
    rows = Parallel(-1)(
        delayed(one_run)(name, X, arrays[f"{name}.truth"], init, seed)
        for name, X in arrays.items()
        if not name.endswith(".truth")
        for init in ("random", "k-means++")
        for seed in range(int(sys.argv[2]))
    )
    pd.DataFrame(rows, columns=["dataset", "method", "sse", "ari", "nmi"]).to_csv(sys.argv[3])
