"""The silhouette, density peaks and HC against their peers, and how everything else scales."""

from functools import partial

import numpy as np
import pydpc
import quitefastmst
from sklearn.datasets import make_blobs
from sklearn.metrics import silhouette_samples
from sklearn.neighbors import NearestNeighbors

from algorithms import (
    CSIP,
    AutoCluster,
    DensityPeaks,
    HeuristicClustering,
    MaxMinClustering,
    initializers,
    metrics,
)
from algorithms.kernels.graphs import spanning_tree
from algorithms.kernels.kdtree import build_tree
from algorithms.kernels.neighbors import nearest_others
from benchmarks.measure import agree, header, memory, ms, race, ratio, row

_WIDE = 10_000, 768
# Milligan's is quadratic, Steinley's makes 5,000 passes, and Onoda's need a column per cluster.
# The section `rivals_growth` times them.
_NOT_FOR_A_MILLION = "milligan", "steinley", "onoda_ica", "onoda_pca"


def _blobs(n, d=2):
    return make_blobs(n, d, centers=10, random_state=1)


def _embeddings(n, d):
    """Unit vectors with a falling spectrum, and no clusters for a tree to prune."""
    X = np.random.default_rng(1).normal(size=(n, d)) / np.sqrt(np.arange(1, d + 1))
    return X / np.linalg.norm(X, axis=1, keepdims=True)


def _race_row(work, peer_name, ours, peer):
    row(work, peer_name, ms(ours.seconds), ratio(peer, ours), memory(ours, peer))


def _pydpc(X, centers):
    model = pydpc.Cluster(X, fraction=0.02, autoplot=False)
    height = model.density * model.delta
    # pydpc takes thresholds from a reader of its plot; these select our centres.
    model.assign(0.999 * model.density[centers].min(), 0.999 * model.delta[centers].min())
    return np.argsort(-height)[: len(centers)], model.membership


def quadratic():
    header("work", "peer", "ours, ms", "peer's time", "MB: ours / peer")
    embeddings = _embeddings(*_WIDE)
    wide = {"blobs": _blobs(*_WIDE), "embeddings": (embeddings, embeddings[:, :10].argmax(axis=1))}
    for kind, (X, labels) in (
        ("blobs", _blobs(20_000)),
        ("blobs", _blobs(20_000, 16)),
        *wide.items(),
    ):
        calls = metrics.silhouette_samples, silhouette_samples
        ours, peer = race({call: partial(call, X, labels) for call in calls}, 3).values()
        agree(np.allclose(ours.answer, peer.answer), "silhouette")
        _race_row(f"silhouette, {len(X):,} × {X.shape[1]} {kind}", "scikit-learn", ours, peer)
    for kind, (X, _) in wide.items():
        brute = NearestNeighbors(n_neighbors=20, algorithm="brute").fit(X)
        contenders = {
            "ours": lambda X=X: nearest_others(build_tree(X), 20),
            "peer": partial(brute.kneighbors, return_distance=False),
        }
        ours, peer = race(contenders, 3).values()
        agree(np.array_equal(ours.answer, peer.answer), "neighbours")
        work = f"20 neighbours, {len(X):,} × {X.shape[1]} {kind}"
        _race_row(work, "scikit-learn, brute force", ours, peer)
    X = _blobs(10_000)[0]
    centers = DensityPeaks(6).fit(X).center_indices_
    contenders = {
        "ours": lambda: DensityPeaks(6, halo=True).fit(X),
        "peer": lambda: _pydpc(X, centers),
    }
    ours, peer = race(contenders, 1).values()
    agree(set(peer.answer[0]) == set(centers), "density peaks' centres")
    agree(metrics.ari(DensityPeaks(6).fit_predict(X), peer.answer[1]) > 0.999, "density peaks")
    _race_row("density peaks, 10,000 × 2", "pydpc", ours, peer)

    X, labels = wide["blobs"]
    work = {
        "hc": partial(HeuristicClustering().fit, X),
        "density_peaks": partial(DensityPeaks().fit, X),
        "auto": partial(AutoCluster().fit, X),
        "dunn": partial(metrics.dunn, X, labels),
    }
    header(f"{len(X):,} × {X.shape[1]}", "ms", "MB")
    for name, measured in race(work, 1).items():
        row(name, ms(measured.seconds), memory(measured))


def hc():
    header("rows × columns", "HC, ms", "MB", "its spanning tree, ms", "quitefastmst")
    for n, d in (100_000, 2), (1_000_000, 2), (100_000, 8), (20_000, 16):
        X = _blobs(n, d)[0]
        whole, ours, peer = race(
            {
                "whole": partial(HeuristicClustering().fit, X),
                "ours": lambda X=X: spanning_tree(build_tree(X)).lengths.sum(),
                "peer": lambda X=X: quitefastmst.mst_euclid(X)[0].sum(),
            },
            3,
        ).values()
        agree(np.isclose(ours.answer, peer.answer), "spanning tree")
        row(f"{n:,} × {d}", ms(whole.seconds), memory(whole), ms(ours.seconds), ratio(peer, ours))
    header("8 columns", "100,000 rows, ms", "1,000,000 rows, ms", "growth", "MB at 1,000,000")
    fits = {n: partial(HeuristicClustering().fit, _blobs(n, 8)[0]) for n in (100_000, 1_000_000)}
    small, large = race(fits, 1).values()
    row("hc", ms(small.seconds), ms(large.seconds), ratio(large, small), memory(large))


def scaling():
    work = {
        name: lambda X, y, name=name: getattr(initializers, name)(X, 10, 0)
        for name in initializers.BY_NAME
        if name not in _NOT_FOR_A_MILLION
    }
    work["maxmin"] = lambda X, y: MaxMinClustering().fit(X)
    work["csip"] = lambda X, y: CSIP(10).fit(X)
    for name in "ari", "nmi", "accuracy":
        work[name] = lambda X, y, name=name: getattr(metrics, name)(y, y[::-1])
    sizes = _blobs(100_000, 4), _blobs(1_000_000, 4)
    header(
        "4 columns, k = 10", "100,000 rows, ms", "1,000,000 rows, ms", "growth", "MB at 1,000,000"
    )
    for name, call in work.items():
        small, large = race({len(X): partial(call, X, y) for X, y in sizes}, 3).values()
        row(name, ms(small.seconds), ms(large.seconds), ratio(large, small), memory(large))
