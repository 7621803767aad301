"""Each step of HC, density peaks, CSIP and max–min against its definition."""

import numpy as np
import plain
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import make_blobs
from sklearn.exceptions import ConvergenceWarning
from strategies import points

from algorithms import CSIP, DensityPeaks, HeuristicClustering, MaxMinClustering, metrics


@given(points(), st.integers(1, 11))
def test_importance_is_pagerank_on_the_graph_with_ties_and_equal_rows(X, k):
    model = HeuristicClustering(2, k).fit(X)
    rank, radius = plain.pagerank(X, k)
    np.testing.assert_array_equal(model.k_distances_, radius)
    np.testing.assert_allclose(model.importance_, rank, rtol=1e-9)


@given(points(200), st.floats(0.1, 1))
def test_chain_gaps_representatives_and_labels(X, share):
    X = np.unique(X, axis=0)
    N = max(3, int(share * len(X)))
    model = HeuristicClustering(3, 5, N).fit(X)
    important = np.sort(np.argsort(-model.importance_, kind="stable")[:N])
    order, gaps, nearest = plain.chain(X[important])
    peaks = np.argsort(-(gaps + nearest)[1:], kind="stable")[:2] + 1
    np.testing.assert_array_equal(model.chain_, important[order])
    np.testing.assert_array_equal(model.gaps_, gaps)
    np.testing.assert_array_equal(model.neighbor_gaps_, nearest)
    np.testing.assert_array_equal(model.representatives_, model.chain_[[0, *peaks]])
    np.testing.assert_array_equal(model.labels_, plain.spread(X, model.representatives_))


@pytest.mark.parametrize("model", [HeuristicClustering(), CSIP(3)], ids=repr)
@given(points())
def test_row_order_does_not_matter(model, X):
    order = np.random.default_rng(0).permutation(len(X))
    np.testing.assert_array_equal(model.fit_predict(X)[order], model.fit_predict(X[order]))


@pytest.mark.parametrize("model", [HeuristicClustering(), DensityPeaks()], ids=repr)
def test_the_break_in_the_peaks_gives_the_number_of_clusters(model):
    X, truth = make_blobs(800, centers=[[0, 0], [12, 0], [0, 14], [13, 13]], random_state=0)
    assert metrics.ari(truth, model.fit_predict(X)) == 1


def test_the_knee_leaves_out_the_sparse_points():
    rng = np.random.default_rng(0)
    X = np.vstack([rng.random((900, 2)), rng.random((100, 2)) * 30])
    assert 890 <= HeuristicClustering(2).fit(X).n_important_ <= 910


@given(points(), st.sampled_from(["gaussian", "cutoff"]), st.sampled_from([0.5, 2, 40, 99]))
def test_density_peaks(X, kernel, percent):
    X = np.random.default_rng(0).permutation(np.unique(X, axis=0))
    model = DensityPeaks(3, percent, kernel, halo=True).fit(X)
    D = plain.distances(X)
    pairs = np.sort(D[np.triu_indices(len(X), 1)])
    cutoff = pairs[max(int(len(pairs) * percent / 100 + 0.5), 1) - 1]
    assert model.cutoff_ == cutoff
    np.fill_diagonal(D, np.inf)
    weights = np.exp(-((D / cutoff) ** 2)) if kernel == "gaussian" else cutoff > D
    np.testing.assert_allclose(model.density_, weights.sum(axis=1), rtol=1e-11, atol=1e-300)

    density = model.density_
    order, parent, delta = plain.links(X, density)
    delta[order[0]] = delta.max()
    np.testing.assert_array_equal(model.delta_, delta)
    labels = plain.follow(order, parent, np.argsort(-density * delta, kind="stable")[:3])
    across = (cutoff >= D) & (labels[:, None] != labels)
    shared = np.where(across, (density[:, None] + density) / 2, 0)
    border = np.array([shared[labels == label].max() for label in range(3)])
    np.testing.assert_array_equal(model.labels_, np.where(density < border[labels], -1, labels))


@given(points())
def test_csip_cuts_the_longest_links(X):
    X = np.unique(X, axis=0)
    model = CSIP(3, 5).fit(X)
    order, parent, length = plain.links(X, model.influence_)
    roots = [order[0], *np.argsort(-length, kind="stable")[:2]]
    np.testing.assert_array_equal(model.labels_, plain.follow(order, parent, roots))


@pytest.mark.parametrize("seed", range(20))
def test_maxmin_with_outliers(seed):
    X = make_blobs(200, 2 + seed % 3, centers=4, random_state=seed)[0].round(seed % 2)
    X[:2] += [[300], [-700]]
    labels = MaxMinClustering().fit_predict(X)
    np.testing.assert_array_equal(labels, plain.maxmin(X, 0.5))
    assert labels[0] == labels[1] == -1


def test_maxmin_refinement_is_lloyd_from_its_centres():
    X = make_blobs(300, centers=3, cluster_std=2, random_state=4)[0]
    model = MaxMinClustering(refine=True).fit(X)
    np.testing.assert_array_equal(model.labels_, plain.lloyd(X, X[model.center_indices_])[1])


def test_maxmin_says_when_it_runs_away():
    with pytest.warns(ConvergenceWarning, match="Raise threshold"):
        model = MaxMinClustering().fit(np.random.default_rng(0).normal(size=(400, 60)))
    assert model.n_clusters_ == 100
    assert len(model.outlier_indices_) <= 80
