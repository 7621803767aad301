"""The methods that papers compare with: against the packages that have them, and as data grows.

All times are CPU time on one thread. A peer that is not installed is left out.
"""

import shutil
import subprocess
import tempfile
import time
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from algorithms import RNNDBSCAN, GMeans, HartiganWong, XMeans, metrics, thread_limit
from algorithms.native import one_native_thread
from benchmarks.measure import dataset, header, ms, row
from benchmarks.searches import bundled
from replicate.runs.estimators import Builder

_STARTS = 10
_MOST_CLUSTERS = 60
_ENOUGH_SECONDS = 0.2
_R_KMEANS = """
X <- as.matrix(read.csv("{path}", header = FALSE)); set.seed(0); fits <- 0; started <- proc.time()
spent <- function() sum((proc.time() - started)[1:2])
while (spent() < {seconds}) {{
  fit <- suppressWarnings(kmeans(X, {k}, iter.max = 100, nstart = {starts})); fits <- fits + 1
}}
cat(spent() / fits, fit$tot.withinss)
"""
_METHODS = (
    "snn_dpc dpc_knn fknn_dpc dpcsa dpc_ce ldp_mst quickshift_pp rnn_dbscan can clr clr_l1 "
    "normalized_cut ratio_cut self_tuning_spectral nmf kernel_kmeans hartigan_wong xmeans gmeans "
    "erisoglu milligan mirkin onoda_ica onoda_pca steinley"
)
_METRICS = "f_classes_mean", "k_error", "perplexity", "purity_mean", "variation_of_information"


def _timed(call):
    """The mean seconds of a call, and its answer."""
    with one_native_thread(), thread_limit(1):
        started, calls = time.process_time(), 0
        while time.process_time() - started < _ENOUGH_SECONDS:
            answer, calls = call(), calls + 1
        return (time.process_time() - started) / calls, answer


def _r_kmeans(X, k):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "rows.csv"
        np.savetxt(path, X, delimiter=",")
        script = _R_KMEANS.format(
            path=path.as_posix(), k=k, starts=_STARTS, seconds=_ENOUGH_SECONDS
        )
        done = subprocess.run(["Rscript", "-"], input=script, text=True, capture_output=True)
    done.check_returncode()
    return map(float, done.stdout.split())


def _pairs():
    if find_spec("sklearn_ann"):
        from sklearn_ann.cluster.rnn_dbscan import RnnDBSCAN

        yield "rnn_dbscan", RNNDBSCAN(10), "sklearn-ann", RnnDBSCAN(10)
    if find_spec("clustpy"):
        from clustpy.centroid import gmeans, xmeans

        options = {"max_n_clusters": _MOST_CLUSTERS, "random_state": 0}
        ours = XMeans(max_clusters=_MOST_CLUSTERS, random_state=0)
        yield "xmeans", ours, "ClustPy", xmeans.XMeans(**options)
        yield (
            "gmeans",
            GMeans(max_clusters=_MOST_CLUSTERS),
            "ClustPy",
            gmeans.GMeans(1e-4, **options),
        )


def peers():
    header("method", "data", "ours, ms", "peer", "its time", "ours / its")
    for data_name in "seeds", "s2", "pendigits":
        data = dataset(data_name)
        X, k = data.X, len(data.classes)
        shape = f"{data_name} {len(X)}×{X.shape[1]}"
        for name, ours, peer_name, peer in _pairs():
            for model in ours, peer:
                model.fit(X[:: 1 + len(X) // 300])
            seconds, labels = _timed(partial(ours.fit_predict, X))
            peer_seconds, peer_labels = _timed(partial(peer.fit_predict, X))
            found = f"k {metrics.clusters_found(labels)} / {metrics.clusters_found(peer_labels)}"
            row(name, shape, ms(seconds), peer_name, f"{peer_seconds / seconds:.1f}x", found)
        if shutil.which("Rscript"):
            model = HartiganWong(k, n_init=_STARTS, random_state=0).fit(X)
            seconds, _ = _timed(partial(model.fit, X))
            peer_seconds, sse = _r_kmeans(X, k)
            lead, share = f"{peer_seconds / seconds:.1f}x", f"SSE {model.inertia_ / sse:.3f}"
            row("hartigan_wong", shape, ms(seconds), "R", lead, share)


def growth():
    sets = [dataset(name) for name in ("vehicle", "satimage")]
    header("ms", *(f"{len(data.X)}×{data.X.shape[1]}" for data in sets))
    for name in _METHODS.split():
        models = [Builder(bundled(name), len(data.classes)).build(0) for data in sets]
        models[0].fit(sets[0].X)  # the warm-up
        fits = (partial(model.fit, data.X) for model, data in zip(models, sets, strict=True))
        row(name, *(ms(_timed(fit)[0]) for fit in fits))
    for name in _METRICS:
        truths = (data.labellings[0] for data in sets)
        scores = (partial(getattr(metrics, name), truth, truth[::-1]) for truth in truths)
        row(name, *(ms(_timed(score)[0]) for score in scores))
    scores = (partial(metrics.sum_of_distances, data.X, data.labellings[0]) for data in sets)
    row("sum_of_distances", *(ms(_timed(score)[0]) for score in scores))
