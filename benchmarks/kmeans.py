"""Lloyd's algorithm, k-means++ and local search against their peers."""

import time
from functools import cache, partial

import faiss
import numpy as np
from bkmeans import BKMeans
from scipy.cluster.vq import kmeans2
from sklearn import cluster
from sklearn.datasets import load_sample_image, make_blobs

from algorithms import KMeans, RefinedKMeans, initializers, metrics
from benchmarks.measure import agree, dataset, header, memory, ms, race, ratio, row


def _pixels(name):
    return load_sample_image(name).reshape(-1, 3).astype(float)


@cache
def problems():
    rng = np.random.default_rng(0)
    named = {
        "iris": 3,
        "sipu/s1": 15,
        "sipu/a3": 50,
        "sipu/birch1": 100,
        "letter": 26,
        "digits": 10,
    }
    return {name: (dataset(name).X, k) for name, k in named.items()} | {
        "pixels": (_pixels("china.jpg"), 64),
        "blobs 200k×32": (
            make_blobs(200_000, 32, centers=50, cluster_std=8, random_state=0)[0],
            50,
        ),
        "uniform 50k×128": (rng.random((50_000, 128)), 100),
        "blobs 200k×64": (make_blobs(200_000, 64, centers=4, cluster_std=20, random_state=0)[0], 4),
        # These were picked after the tuning.
        "sipu/worms_2*": (dataset("sipu/worms_2").X, 35),
        "flower pixels*": (_pixels("flower.jpg"), 8),
        "segmentation*": (dataset("segmentation").X, 7),
        "normal 30k×8*": (rng.normal(size=(30_000, 8)), 500),
        "skewed 5k×784*": (rng.exponential(size=(5_000, 784)) ** 2, 20),
    }


def _faiss(X, start, passes):
    options = {"niter": passes, "min_points_per_centroid": 1, "max_points_per_centroid": len(X)}
    model = faiss.Kmeans(X.shape[1], len(start), **options)
    model.train(X, init_centroids=start.astype(np.float32))
    return model.assign(X)[1]


def _lloyd_contenders(X, start):
    k = len(start)
    passes = KMeans(k, start, max_iter=100).fit(X).n_iter_
    peer = partial(cluster.KMeans, k, init=start, n_init=1, tol=0, max_iter=passes)
    return passes, {
        "ours": lambda: KMeans(k, start, max_iter=100).fit(X).labels_,
        "lloyd": lambda: peer(algorithm="lloyd").fit(X).labels_,
        "elkan": lambda: peer(algorithm="elkan").fit(X).labels_,
        "scipy": lambda: kmeans2(X, start.copy(), passes, minit="matrix")[1],
        "faiss": partial(_faiss, X.astype(np.float32), start, passes),
    }


def lloyd():
    peers = "scikit-learn lloyd", "elkan", "scipy", "faiss (float32)"
    header("data", "k", "passes", "ours, ms", *peers, "labels unlike lloyd's", "MB: ours / lloyd")
    for name, (X, k) in problems().items():
        passes, contenders = _lloyd_contenders(X, initializers.random(X, k, 0))
        ours, *others = race(contenders, rounds=5 if X.size < 1e6 else 3).values()
        sse = metrics.sse(X, ours.answer)
        agree(all(abs(metrics.sse(X, each.answer) / sse - 1) < 0.02 for each in others), name)
        unlike = (ours.answer != others[0].answer).sum()
        # On whole numbers, scikit-learn breaks exact ties by rounding, and so takes another path.
        whole_numbers = not (X % 1).any()
        agree(unlike == 0 or whole_numbers, name)
        ratios = [ratio(each, ours) for each in others]
        row(name, k, passes, ms(ours.seconds), *ratios, unlike, memory(ours, others[0]))


def seeding():
    header(
        "greedy k-means++", "ours, ms", "scikit-learn", "SSE: ours / theirs", "MB: ours / theirs"
    )
    for name, (X, k) in problems().items():
        starts = {
            "ours": partial(initializers.greedy_kmeans_pp, X, k),
            "theirs": lambda seed, X=X, k=k: cluster.kmeans_plusplus(X, k, random_state=seed)[0],
        }
        ours, theirs = race({name: partial(start, 0) for name, start in starts.items()}).values()
        seeds = range(3 if X.size > 5e5 else 40)
        mine, other = (
            np.mean([KMeans(k, start(seed), max_iter=1).fit(X).initial_inertia_ for seed in seeds])
            for start in starts.values()
        )
        agree(0.8 < mine / other < 1.25, name)
        row(
            name, ms(ours.seconds), ratio(theirs, ours), f"{mine / other:.2f}", memory(ours, theirs)
        )

    X = dataset("iris").X
    ours, theirs = race(
        {
            "ours": lambda: KMeans(3, "greedy_kmeans_pp", random_state=0).fit(X).inertia_,
            "theirs": lambda: cluster.KMeans(3, n_init=1, random_state=0).fit(X).inertia_,
        }
    ).values()
    agree(abs(ours.answer - theirs.answer) < 0.01, "Iris")
    header("whole fit", "ours, ms", "scikit-learn")
    row("iris", ms(ours.seconds), ratio(theirs, ours))


def _seconds_and_sse(estimator, X, k, seed):
    time.sleep(0.05)  # let the other contender's threads go idle
    started = time.perf_counter()
    sse = estimator(n_clusters=k, random_state=seed).fit(X).inertia_
    return time.perf_counter() - started, sse


def refined():
    header("data", "k", "ours, ms", "bkmeans", "mean SSE against bkmeans")
    named = {"sipu/s1": 15, "sipu/s4": 15, "sipu/a3": 50, "sipu/d31": 31, "sipu/birch1": 100}
    named |= {"sipu/birch2": 100, "letter": 26, "digits": 10, "yeast": 10, "glass": 6, "iris": 3}
    # These were picked after the tuning.
    named |= {"sipu/worms_2*": 35, "other/chameleon_t7_10k*": 60, "banknote*": 25, "wdbc*": 8}
    for name, k in named.items():
        X = dataset(name.rstrip("*")).X
        RefinedKMeans(k, patience=1).fit(X)  # warm up
        ours, theirs = [], []
        for seed in range(200, 204 if len(X) > 50_000 else 212):
            ours.append(_seconds_and_sse(RefinedKMeans, X, k, seed))
            theirs.append(_seconds_and_sse(BKMeans, X, k, seed))
        our_seconds, our_sse = np.mean(ours, axis=0)
        their_seconds, their_sse = np.mean(theirs, axis=0)
        speed_up = f"{their_seconds / our_seconds:.1f}x"
        row(name, k, ms(our_seconds), speed_up, f"{our_sse / their_sse - 1:+.3%}")
