"""The density family against plain NumPy code on a whole distance matrix, which needs 4 GB."""

from scipy.spatial.distance import cdist
from sklearn.datasets import make_blobs
from sklearn.preprocessing import minmax_scale

import algorithms
from algorithms import metrics
from benchmarks.measure import agree, header, memory, ms, race_briefly, ratio, row
from tests import plain_density as plain

_ROWS, _CLUSTERS, _K = 10_000, 10, 15


def contenders(columns):
    return {
        "snn_dpc": (algorithms.SNNDPC(_CLUSTERS, _K), plain.snn_dpc, _CLUSTERS, _K),
        "dpc_knn": (algorithms.DPCKNN(_CLUSTERS, n_neighbors=_K), plain.dpc_knn, _CLUSTERS, _K),
        "fknn_dpc": (algorithms.FKNNDPC(_CLUSTERS, _K), plain.fknn_dpc, _CLUSTERS, _K),
        "dpcsa": (algorithms.DPCSA(_CLUSTERS), plain.dpcsa, _CLUSTERS),
        "dpc_ce": (algorithms.DPCCE(_CLUSTERS), plain.dpc_ce, _CLUSTERS),
        "ldp_mst": (algorithms.LDPMST(_CLUSTERS), plain.ldp_mst, _CLUSTERS),
        "quickshift_pp": (algorithms.QuickshiftPP(_K), plain.quickshift_pp, _K, 0.3, columns),
        "rnn_dbscan": (algorithms.RNNDBSCAN(_K), plain.rnn_dbscan, _K),
    }


def _race(X, model, twin, *arguments):
    calls = {"ours": lambda: model.fit_predict(X), "plain": lambda: twin(cdist(X, X), *arguments)}
    return race_briefly(calls).values()


def density():
    header("method", "rows × columns", "ours, ms", "plain code's time", "MB: ours / plain")
    for columns in 2, 8:
        X = minmax_scale(make_blobs(_ROWS, columns, centers=_CLUSTERS, random_state=1)[0])
        for name, contender in contenders(columns).items():
            ours, peer = _race(X, *contender)
            agree(metrics.rand(ours.answer, peer.answer) == 1, name)
            shape = f"{_ROWS:,} × {columns}"
            row(name, shape, ms(ours.seconds), ratio(peer, ours), memory(ours, peer))
