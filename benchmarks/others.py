"""The silhouette, density peaks and HC against their peers, and how everything else scales."""

from functools import partial

import numpy as np
import pydpc
import quitefastmst
from sklearn.datasets import make_blobs
from sklearn.metrics import silhouette_samples

from algorithms import (
    CSIP,
    DensityPeaks,
    HeuristicClustering,
    MaxMinClustering,
    initializers,
    metrics,
)
from algorithms.kernels.graphs import spanning_tree
from algorithms.kernels.kdtree import build_tree
from benchmarks.measure import agree, header, memory, ms, race, ratio, row


def _blobs(n, d=2):
    return make_blobs(n, d, centers=10, random_state=1)


def _pydpc(X, centers):
    model = pydpc.Cluster(X, fraction=0.02, autoplot=False)
    height = model.density * model.delta
    # pydpc takes thresholds from a reader of its plot; these select our centres.
    model.assign(0.999 * model.density[centers].min(), 0.999 * model.delta[centers].min())
    return np.argsort(-height)[: len(centers)], model.membership


def quadratic():
    header("work", "peer", "ours, ms", "peer's time", "MB: ours / peer")
    for d in 2, 16:
        X, labels = _blobs(20_000, d)
        calls = metrics.silhouette_samples, silhouette_samples
        ours, peer = race({call: partial(call, X, labels) for call in calls}, 3).values()
        agree(np.allclose(ours.answer, peer.answer), "silhouette")
        work = f"silhouette, 20,000 × {d}"
        row(work, "scikit-learn", ms(ours.seconds), ratio(peer, ours), memory(ours, peer))
    X = _blobs(10_000)[0]
    centers = DensityPeaks(6).fit(X).center_indices_
    contenders = {
        "ours": lambda: DensityPeaks(6, halo=True).fit(X),
        "peer": lambda: _pydpc(X, centers),
    }
    ours, peer = race(contenders, 3).values()
    agree(set(peer.answer[0]) == set(centers), "density peaks' centres")
    agree(metrics.ari(DensityPeaks(6).fit_predict(X), peer.answer[1]) > 0.999, "density peaks")
    row(
        "density peaks, 10,000 × 2",
        "pydpc",
        ms(ours.seconds),
        ratio(peer, ours),
        memory(ours, peer),
    )


def hc():
    header("rows × columns", "HC, ms", "MB", "its spanning tree, ms", "quitefastmst")
    for n, d in (100_000, 2), (1_000_000, 2), (20_000, 16):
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


def scaling():
    work = {
        name: lambda X, y, name=name: getattr(initializers, name)(X, 10, 0)
        for name in initializers.BY_NAME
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
