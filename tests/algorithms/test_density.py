"""The density family against its plain twins, and against values that others published."""

import numpy as np
import plain_density as plain
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_breast_cancer, load_digits, load_iris, load_wine, make_blobs
from sklearn.exceptions import ConvergenceWarning
from strategies import n_distinct, points

from algorithms import (
    DPCCE,
    DPCKNN,
    DPCSA,
    FKNNDPC,
    LDPMST,
    RNNDBSCAN,
    SNNDPC,
    QuickshiftPP,
    metrics,
)
from algorithms.density import sequence
from algorithms.spaces import embedded, space_of

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

# Each gives the estimator and the plain labels, from distances D, c clusters, k and d columns.
TWINS = {
    "dpc_knn": lambda D, c, k, d: (DPCKNN(c, n_neighbors=k), plain.dpc_knn(D, c, k)),
    "dpcsa": lambda D, c, k, d: (DPCSA(c), plain.dpcsa(D, c)),
    "fknn_dpc": lambda D, c, k, d: (FKNNDPC(c, k), plain.fknn_dpc(D, c, k)),
    "formula": lambda D, c, k, d: (FKNNDPC(c, k, "formula"), plain.fknn_dpc(D, c, k, "formula")),
    "snn_dpc": lambda D, c, k, d: (SNNDPC(c, k + 2), plain.snn_dpc(D, c, k + 2)),
    "quickshift": lambda D, c, k, d: (QuickshiftPP(k, c / 7), plain.quickshift_pp(D, k, c / 7, d)),
    "rnn_dbscan": lambda D, c, k, d: (RNNDBSCAN(k), plain.rnn_dbscan(D, k)),
    "ldp_mst": lambda D, c, k, d: (LDPMST(c), plain.ldp_mst(D, c)),
    "dpc_ce": lambda D, c, k, d: (DPCCE(c), plain.dpc_ce(D, c)),
}


def assert_plain(name, X, metric, c, k):
    D = space_of(embedded(X, metric), metric).block(range(len(X)))
    model, expected = TWINS[name](D, c, k, X.shape[1])
    model.minmax = False
    labels = model.set_params(metric=metric).fit_predict(X)
    assert metrics.rand(expected, labels) == 1
    np.testing.assert_equal(labels < 0, expected < 0)


@pytest.mark.parametrize("name", TWINS)
@settings(max_examples=30)
@given(
    seed=st.integers(0, 2**32),
    metric=st.sampled_from(["euclidean", "cosine", "manhattan"]),
    c=st.integers(1, 6),
    k=st.integers(2, 12),
)
def test_the_plain_labels(name, seed, metric, c, k):
    X = make_blobs(130, 2 + seed % 3, centers=4, cluster_std=1 + seed % 2, random_state=seed // 2)[
        0
    ]
    assert_plain(name, X / 20, metric, c, k)


@pytest.mark.parametrize("name", ["quickshift", "rnn_dbscan"])
@settings(max_examples=30)
@given(points(100, kinds=("integers", "tenths")), st.integers(2, 3))
def test_the_plain_labels_where_distances_tie(name, X, k):
    X = np.random.default_rng(0).permutation(np.unique(X, axis=0))
    assert_plain(name, X, "euclidean", 2, min(k, len(X) - 1))


@settings(max_examples=25)
@given(points(250), st.sampled_from(["euclidean", "manhattan"]), st.integers(1, 40))
def test_dpcsa_loses_nothing_by_sorting_for_few_rows(X, metric, c):
    model = DPCSA(min(c, n_distinct(X)), metric=metric)
    expected = model.fit_predict(X)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sequence, "_FEW_ROWS", 0)
        patch.setattr(sequence, "_LISTED", 7)  # so that the rest of the sum matters
        np.testing.assert_equal(model.fit_predict(X), expected)


def test_a_k_too_large_for_lists():
    assert_plain("dpc_knn", make_blobs(200, random_state=0)[0] / 20, "manhattan", 4, 90)


@pytest.mark.parametrize(
    ("load", "ari"), [(load_iris, 0.9038), (load_wine, 0.7414), (load_breast_cancer, 0.3771)]
)
def test_published_values_of_dpcsa(load, ari):
    X, truth = load(return_X_y=True)
    labels = DPCSA(len(set(truth))).fit_predict(X)
    assert metrics.ari(truth, labels) == pytest.approx(ari, abs=5e-5)


def test_published_values_of_quickshift_and_rnn_dbscan():
    X, truth = load_wine(return_X_y=True)
    labels = QuickshiftPP(16).fit_predict((X - X.mean(axis=0)) / X.std(axis=0))
    assert metrics.ari(truth, labels) == pytest.approx(0.759908, abs=5e-7)
    model = RNNDBSCAN(3).fit(load_digits().data)
    assert (model.n_clusters_, (model.labels_ < 0).sum()) == (34, 104)


def test_published_values_of_ldp_mst():
    X, truth = load_iris(return_X_y=True)
    labels = LDPMST(3).fit_predict(X)
    assert metrics.accuracy(truth, labels) == pytest.approx(0.973, abs=5e-4)
    assert metrics.nmi(truth, labels) == pytest.approx(0.901, abs=5e-4)


def test_distances_too_large_for_the_density_are_refused():
    with pytest.raises(ValueError, match="Scale the columns"):
        DPCKNN(3, minmax=False).fit(load_wine().data * 10)


def test_ldp_mst_says_when_it_runs_out_of_edges():
    with pytest.warns(ConvergenceWarning, match="only 1 of 2"):
        LDPMST(2, least_share=0.6).fit(load_iris().data)
