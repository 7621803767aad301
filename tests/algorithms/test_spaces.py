"""Every distance, against the whole matrix of it."""

import numpy as np
import plain
import plain_baselines
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.cluster import HDBSCAN, AgglomerativeClustering
from sklearn.datasets import load_wine, make_blobs
from sklearn.metrics import pairwise_distances
from strategies import points

from algorithms import (
    CSIP,
    PAM,
    DensityPeaks,
    Genie,
    HeuristicClustering,
    RootHDBSCAN,
    SpectralEigengap,
    metrics,
    reuse,
    reusing,
)
from algorithms._distinct import first_distinct
from algorithms.spaces import embedded, space, space_of
from algorithms.spaces.neighbors import nearest_rows

METRICS = st.sampled_from(["euclidean", "cosine", "manhattan"])
OTHERS = ["cosine", "manhattan"]
small = points(60, kinds=("normal", "integers", "blobs"))
WINE = load_wine().data / load_wine().data.std(axis=0)


@pytest.fixture(autouse=True, scope="module")
def _several_blocks():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(space, "_BLOCK", 500)
        yield


def matrix(X, metric):
    return space_of(embedded(X, metric), metric).block(range(len(X)))


@given(small, METRICS)
def test_distances_are_scikit_learns(X, metric):
    expected = pairwise_distances(X, metric=metric)
    is_zero = ~X.any(axis=1)
    expected[np.ix_(is_zero, is_zero)] = 0
    np.testing.assert_allclose(matrix(X, metric), expected, atol=1e-6)


@given(small, METRICS, st.integers(1, 70), st.booleans())
def test_neighbours_are_those_of_a_stable_sort(X, metric, k, shared):
    D = matrix(X, metric) - np.eye(len(X))
    expected = np.argsort(D, axis=1, kind="stable")[:, 1 : k + 1]
    with reusing(shared):
        near = nearest_rows(embedded(X, metric), k, metric)
    np.testing.assert_equal(near.rows, expected)
    np.testing.assert_equal(near.distances, np.take_along_axis(D, expected, axis=1))


@settings(max_examples=40)
@given(small, METRICS, st.integers(0, 5))
def test_searches(X, metric, k):
    P = first_distinct(embedded(X, metric)).points
    ours, n = space_of(P, metric), len(P)
    D, height = ours.block(range(n)), np.random.default_rng(k).random(n)
    graph = ours.neighbor_graph(np.ones(n, np.int64), min(k, n - 1))
    core = np.sort(D, axis=1)[:, min(k, n - 1)]
    np.testing.assert_equal(ours.radii(graph), core)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(plain, "distances", lambda _: D)
        order, *links = plain.links(P, height)
        edges = plain.reachability_tree(P, core)
    np.testing.assert_equal(ours.nearest_earlier(order), tuple(links))
    tree = ours.spanning_tree(graph, reachability=True)
    np.testing.assert_equal(np.column_stack(tree), np.reshape(edges, (-1, 3)))
    assert D[ours.farthest_pair()] == D.max()
    for rank, distance in list(enumerate(np.sort(D[np.triu_indices(n, 1)]), 1))[k::400]:
        assert ours.pair_distance(rank) == distance


@pytest.mark.parametrize("metric", OTHERS)
@pytest.mark.parametrize("kernel", ["gaussian", "cutoff"])
def test_density_peaks(metric, kernel, monkeypatch):
    D = matrix(WINE, metric)
    model = DensityPeaks(3, kernel=kernel, halo=True, metric=metric).fit(WINE)
    cutoff = np.sort(D[np.triu_indices(len(D), 1)])[round(0.02 * 178 * 177 / 2) - 1]
    weights = np.exp(-((D / cutoff) ** 2)) if kernel == "gaussian" else cutoff > D
    density = weights.sum(axis=1) - 1
    np.testing.assert_allclose(model.density_, density, atol=1e-12)
    monkeypatch.setattr(plain, "distances", lambda _: D)
    order, parent, _ = plain.links(WINE, model.density_)
    labels = plain.follow(order, parent, model.center_indices_)
    across = (cutoff >= D) & (labels[:, None] != labels)
    shared = np.where(across, (density[:, None] + density) / 2, 0)
    border = np.array([shared[labels == label].max() for label in range(3)])
    np.testing.assert_equal(model.labels_, np.where(density < border[labels], -1, labels))


@pytest.mark.parametrize("metric", OTHERS)
def test_pam(metric, monkeypatch):
    X = WINE[::3]
    D = pairwise_distances(X, metric=metric)
    monkeypatch.setattr(plain, "distances", lambda _: D)
    model, medoids = PAM(4, metric=metric).fit(X), plain_baselines.pam(X, 4)[1]
    assert model.medoid_indices_.tolist() == medoids
    np.testing.assert_equal(model.cluster_centers_, X[medoids])
    np.testing.assert_allclose(model.transform(X), D[:, medoids], atol=1e-12)
    np.testing.assert_equal(model.predict(X), model.labels_)
    assert model.cost_ == pytest.approx(D[:, medoids].min(axis=1).sum())
    assert model.score(X) == pytest.approx(-(D[:, medoids].min(axis=1) ** 2).sum())


@pytest.mark.parametrize("metric", OTHERS)
def test_linkages_agree_with_scikit_learn(metric):
    single = AgglomerativeClustering(6, metric=metric, linkage="single").fit_predict(WINE)
    assert metrics.ari(single, Genie(6, 1, metric).fit_predict(WINE)) == 1
    X = make_blobs(225, 3, centers=4, random_state=2)[0]
    theirs = HDBSCAN(15, min_samples=1, metric=metric, copy=True).fit_predict(X)
    ours = RootHDBSCAN(1, metric).fit_predict(X)
    assert metrics.ari(theirs[theirs >= 0], ours[theirs >= 0]) == 1


@pytest.mark.parametrize("kind", [CSIP, HeuristicClustering])
@pytest.mark.parametrize("metric", OTHERS)
def test_pagerank_walks_the_graph_of_the_distance(kind, metric, monkeypatch):
    X = np.vstack([WINE, WINE[:9]])
    monkeypatch.setattr(plain, "distances", lambda _: matrix(X, metric))
    model = kind(3, 7, metric=metric).fit(X)
    rank = model.influence_ if kind is CSIP else model.importance_
    np.testing.assert_allclose(rank, plain.pagerank(X, 7)[0])


@pytest.mark.parametrize(
    "model",
    [
        CSIP(3),
        PAM(3),
        DensityPeaks(3),
        Genie(3),
        HeuristicClustering(3),
        RootHDBSCAN(),
        SpectralEigengap(random_state=0),
    ],
    ids=repr,
)
def test_cosine_goes_by_direction_alone(model):
    X, truth = make_blobs(240, centers=20 * np.eye(3), random_state=0)
    X *= 10 ** np.random.default_rng(0).uniform(-3, 3, (len(X), 1))
    assert metrics.ari(truth, model.set_params(metric="cosine").fit_predict(X)) == 1
    with pytest.raises(ValueError, match="'euclidean', 'cosine' or 'manhattan', not 'l7'"):
        model.set_params(metric="l7").fit(X)


def test_work_is_reused_only_on_request_and_within_bounds(monkeypatch):
    calls = []
    doubled = reuse.reused(lambda X: calls.append(1) or 2 * X)
    X = np.ones(100)
    doubled(X), doubled(X)
    with reusing():
        doubled(X), doubled(X.copy())
        assert len(calls) == 3
        X[0] = 5
        assert doubled(X)[0] == 10
        monkeypatch.setattr(reuse, "_MOST_BYTES", 1000)
        doubled(X + 1), doubled(X)
    assert len(calls) == 6
