import numpy as np
import plain
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import cluster
from sklearn.datasets import load_digits, load_iris, make_blobs
from strategies import n_distinct, points

from algorithms import KMeans, initializers, metrics
from algorithms.kernels import lloyd
from algorithms.kernels.assignment import frame_of, pass_cost
from algorithms.kernels.principal import principal_axes

NAMES = list(initializers.BY_NAME)
RANDOM = {"random", "random_partition", "kmeans_pp", "greedy_kmeans_pp"}
RANDOM |= {"kmeans_parallel", "bradley_fayyad", "steinley", "onoda_ica"}


def assert_plain(X, start, **options):
    model = KMeans(len(start), start, **options).fit(X)
    centers, labels, passes = plain.kmeans(X, start, **options)
    np.testing.assert_array_equal(model.labels_, labels)
    np.testing.assert_array_equal(model.cluster_centers_, centers)
    np.testing.assert_array_equal(model.predict(X), labels)
    assert model.n_iter_ == passes
    assert model.inertia_ == pytest.approx(plain.squared(X, centers).min(axis=1).sum())
    assert model.initial_inertia_ == pytest.approx(plain.squared(X, start).min(axis=1).sum())


@settings(max_examples=400)
@given(points(600), st.integers(1, 30), st.sampled_from([1, 3, 300]), st.booleans())
def test_lloyd_equals_the_plain_algorithm_bit_for_bit(X, k, max_iter, repeated_start):
    k = min(k, n_distinct(X))
    assert_plain(X, X[np.arange(k) // 2] if repeated_start else X[:k], max_iter=max_iter)


@given(points(kinds=("normal", "blobs")), st.sampled_from([1e-6, 1e-2]))
def test_tol_stops_on_the_relative_fall_in_sse(X, tol):
    assert_plain(X, X[:5], tol=tol)


def test_lloyd_is_plain_on_digits_and_on_a_grid_large_enough_for_threads():
    digits = load_digits().data
    assert_plain(digits, digits[:10])
    grid = np.random.default_rng(0).integers(0, 40, (90_000, 2)) / 10
    assert_plain(grid, grid[:12], max_iter=15)


def test_a_start_far_outside_the_data_is_refilled():
    X = load_iris().data
    assert_plain(X, np.array([X[0], np.full(4, 1e60), np.full(4, -1e25)]))


def test_an_empty_cluster_moves_to_the_farthest_row():
    X = np.array([[0.0], [1], [2], [9]])
    assert KMeans(2, [[0], [100]], max_iter=1).fit(X).cluster_centers_.tolist() == [[3], [9]]


def test_the_default_start_is_as_good_as_scikit_learns_and_follows_the_seed():
    X = make_blobs(2000, centers=25, n_features=8, random_state=5)[0]
    theirs = cluster.KMeans(25, n_init=10, random_state=0).fit(X).inertia_
    assert KMeans(25, n_init=10, random_state=0).fit(X).inertia_ < 1.001 * theirs
    starts = {KMeans(25, random_state=seed).fit(X).initial_inertia_ for seed in range(3)}
    assert len(starts) == 3


def test_lloyd_is_plain_when_its_passes_take_several_calls(monkeypatch):
    X = np.random.default_rng(0).random((500, 2))
    monkeypatch.setattr(lloyd, "LONGEST_CALL", 3 * pass_cost(frame_of(X), 9))
    assert KMeans(9, X[:9]).fit(X).n_iter_ > 6
    assert_plain(X, X[:9])
    assert_plain(X, X[np.arange(9) // 2])


def test_restarts_keep_the_lowest_sse():
    X = make_blobs(600, centers=12, random_state=1)[0]
    seeds = np.random.default_rng(3).integers(2**32, size=8)
    single = [KMeans(12, "random", random_state=seed).fit(X).inertia_ for seed in seeds]
    assert KMeans(12, "random", 8, random_state=3).fit(X).inertia_ == min(single) < max(single)


@given(points(kinds=("normal", "integers", "blobs")), st.integers(1, 9))
def test_deterministic_initializers_follow_their_definitions(X, k):
    k, X = min(k, n_distinct(X)), X + 50
    expected = {
        "crcc": plain.slice_means(X, np.abs(X / X.sum(axis=0)).sum(axis=1), k),
        "sum_score": plain.slice_means(X, X.sum(axis=1), k),
        "kkz": plain.farthest_first(X, X[(X**2).sum(axis=1).argmax()], k),
        "maximin": plain.farthest_first(X, X.mean(axis=0), k),
        "nearest_neighbor": plain.nearest_neighbor(X, k),
    }
    for name, centers in expected.items():
        np.testing.assert_allclose(getattr(initializers, name)(X, k), centers, err_msg=name)


@given(points(900, kinds=("integers",)), st.integers(0, 99))
def test_d2_sampling_follows_its_definition(X, seed):
    np.testing.assert_array_equal(
        initializers.kmeans_pp(X, 3, seed), plain.d2_sampling(X, 3, 1, seed)
    )
    np.testing.assert_array_equal(
        initializers.greedy_kmeans_pp(X, 3, seed), plain.d2_sampling(X, 3, 3, seed)
    )


def test_global_kmeans_adds_the_row_that_lowers_the_sse_most():
    X = make_blobs(150, centers=5, random_state=2)[0]
    centers = X.mean(axis=0, keepdims=True)
    for _ in range(4):
        centers = plain.lloyd(X, centers)[0]
        left = np.minimum(plain.squared(X, X), plain.squared(X, centers).min(axis=1)).sum(axis=1)
        centers = np.vstack([centers, X[left.argmin()]])
    np.testing.assert_allclose(initializers.global_kmeans(X, 5), centers)


@pytest.mark.parametrize("shape", [(50, 1), (300, 3), (900, 40), (12, 30), (400, 200), (30, 3000)])
@pytest.mark.parametrize("scale", [1, 1e120])
def test_principal_axes_are_those_of_the_svd(shape, scale):
    X = np.random.default_rng(0).normal(size=shape)
    X -= X.mean(axis=0)
    for count in 1, min(shape[1], 8):
        expected = np.linalg.svd(X, full_matrices=False)[2][:count][::-1]
        cosines = principal_axes(X * scale, count) @ expected.T
        np.testing.assert_allclose(np.abs(cosines), np.eye(count), atol=1e-6)


def test_principal_axes_hold_the_most_variance_where_eigenvalues_tie():
    X = np.hstack([np.eye(5)[c] for c in np.indices((5, 5, 5)).reshape(3, -1)]) - 0.2
    X[:, :5] *= 2
    axes = principal_axes(X, 6)
    np.testing.assert_allclose(axes @ axes.T, np.eye(6), atol=1e-12)
    assert np.square(X @ axes.T).sum() == pytest.approx(np.linalg.eigvalsh(X.T @ X)[-6:].sum())


def test_crcc_shifts_columns_that_sum_to_zero_and_ignores_empty_ones():
    X = load_iris().data
    scored = (X - X.mean(axis=0)) / X.std(axis=0)
    shifted = scored - scored.min(axis=0)
    expected = plain.slice_means(scored, (shifted / shifted.sum(axis=0)).sum(axis=1), 3)
    padded = np.column_stack([scored, np.zeros(150)])
    np.testing.assert_allclose(initializers.crcc(padded, 3)[:, :4], expected)


@pytest.mark.parametrize("name", NAMES)
@settings(max_examples=15)
@given(points(80), st.integers(1, 80))
def test_every_initializer_leads_to_k_filled_clusters(name, X, k):
    k, before = min(k, n_distinct(X)), X.copy()
    if name.startswith("onoda"):
        k = min(k, X.shape[1], len(X) - 1)
    assert metrics.clusters_found(KMeans(k, name, random_state=0).fit_predict(X)) == k
    np.testing.assert_array_equal(X, before)


@pytest.mark.parametrize("name", NAMES)
def test_only_random_initializers_depend_on_the_seed(name):
    X = np.random.default_rng(0).normal(size=(300, 6))
    first, again, other = (getattr(initializers, name)(X, 6, seed) for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert np.array_equal(first, other) == (name not in RANDOM)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"n_clusters": 4}, "more than the 3 distinct"),
        ({"n_clusters": 2.5}, "whole number"),
        ({"init": "kmeans++"}, "Did you mean 'kmeans_pp'"),
        ({"init": lambda X, k, random_state: None}, "but gave None"),
        ({"init": np.zeros((3, 1))}, r"shape \(2, 1\), but gave an array of shape \(3, 1\)"),
        ({"init": [[0], [np.nan]]}, "NaN"),
        ({"tol": -1}, "tol must be"),
    ],
)
def test_bad_parameters_are_explained(options, message):
    with pytest.raises(ValueError, match=message):
        KMeans(**{"n_clusters": 2} | options).fit([[0], [0], [1], [2]])


@pytest.mark.parametrize(("value", "message"), [(np.nan, r"X\[1, 0\]"), (1e200, "Rescale")])
def test_bad_data_is_explained(value, message):
    with pytest.raises(ValueError, match=message):
        KMeans(1).fit(np.array([[0], [value]]))
