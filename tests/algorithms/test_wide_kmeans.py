"""k-means on wide, float32, weighted, sparse and spherical data, against the plain loop."""

import pickle
import tracemalloc

import numpy as np
import plain
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn import cluster
from sklearn.datasets import make_blobs
from sklearn.exceptions import ConvergenceWarning
from strategies import n_distinct, points

from algorithms import KMeans, SphericalKMeans, initializers, metrics, thread_limit
from algorithms._validation import as_table
from algorithms.kernels import dense, sketch

KINDS = "spectrum", "noise", "binary", "low rank", "far", "outlier", "mirrored", "huge", "tiny"


@pytest.fixture(autouse=True, scope="module")
def _small_tables_count_as_large():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(dense, "_LARGE", 0)
        patch.setattr(dense, "_LEAST_SAVED", 0)
        patch.setattr(dense, "_BYTES_PER_CENTER_VALUE", 4)
        yield


def wide(kind, n, d, dtype, seed=0):
    rng = np.random.default_rng(seed)
    spectrum = rng.normal(size=(n, d)) / np.arange(1, d + 1)
    limit = 1e30 if dtype == np.float32 else 1e100
    X = {
        "spectrum": lambda: spectrum,
        "noise": lambda: rng.random((n, d)),
        "binary": lambda: rng.random((n, d)) < 3 / d,
        "low rank": lambda: rng.integers(0, 9, (n, 3)) @ rng.integers(0, 3, (3, d)) / 10,
        "far": lambda: spectrum + 1e4 * rng.integers(1, 3, (n, 1)),
        "outlier": lambda: np.vstack([spectrum[1:], np.full(d, 1e25)]),
        "mirrored": lambda: (
            np.stack([spectrum, spectrum[:, ::-1]], axis=1).reshape(-1, d)[:n]
            * (np.arange(n) % 5 > 0)[:, None]
            + 1e-9 * spectrum
        ),
        "huge": lambda: spectrum * limit,
        "tiny": lambda: spectrum / limit,
    }[kind]()
    return X.astype(dtype)


def assert_plain(X, start, weights=None, form=np.asarray, **options):
    model = KMeans(len(start), start, **options).fit(form(X), sample_weight=weights)
    exact, start = X.astype(float), start.astype(float)
    centers, labels, passes = plain.kmeans(exact, start, weights=weights, **options)
    np.testing.assert_array_equal(model.labels_, labels)
    np.testing.assert_array_equal(model.cluster_centers_, centers.astype(X.dtype), strict=True)
    np.testing.assert_array_equal(model.predict(form(X)), labels)
    assert model.n_iter_ == passes
    sse = (plain.squared(exact, centers).min(axis=1) * (1 if weights is None else weights)).sum()
    assert model.inertia_ == pytest.approx(sse, rel=1e-7, abs=0)
    assert model.score(form(X), sample_weight=weights) == pytest.approx(-sse, rel=1e-7, abs=0)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("d", "k"), [(48, 1), (131, 7), (70, 90), (100, 37)])
def test_wide_data_gets_the_plain_labels_and_centres(kind, dtype, d, k):
    X = wide(kind, 600, d, dtype)
    assert_plain(X, X[:k], max_iter=12)


def test_only_data_with_main_axes_is_sketched_and_the_bound_holds():
    X = wide("spectrum", 500, 200, np.float32)
    frame = sketch.with_sketches(sketch.wide_frame(X), 64, like=X)
    sketches, norms = frame.sketches.astype(float), frame.norms.astype(float)
    lower = (1 - frame.error) * (norms[:, None] + norms) - 2 * sketches @ sketches.T
    true = plain.squared(X.astype(float), X.astype(float)) * float(frame.scale) ** 2
    assert (lower <= true).all()
    assert lower.sum() > 0.9 * true.sum()
    noise = wide("noise", 500, 200, np.float32)
    assert not len(sketch.with_sketches(sketch.wide_frame(noise), 64, like=noise).axes)


@pytest.mark.parametrize("options", [{"tol": 1e-3}, {"max_iter": 1}, {}])
def test_wide_starts_that_repeat_or_lie_far_away_are_refilled(options):
    X = wide("spectrum", 500, 64, np.float64)
    assert_plain(X, X[np.arange(40) // 2], **options)
    assert_plain(X, np.vstack([X[:5], np.full(64, 1e60), np.full(64, -1e12)]), **options)
    assert_plain(X, X[:4] + 1e7, **options)


def test_predict_is_plain_where_the_centres_are_sketched():
    X = wide("low rank", 900, 128, np.float32)
    model = KMeans(2).fit(X)
    model.cluster_centers_ = X[:300]
    expected = plain.squared(X.astype(float), X[:300].astype(float)).argmin(axis=1)
    np.testing.assert_array_equal(model.predict(X), expected)


@settings(max_examples=120)
@given(points(300), st.integers(1, 12), st.sampled_from(["float32", "weights", "sparse"]))
def test_narrow_data_in_any_form_gets_the_plain_labels(X, k, form):
    rng = np.random.default_rng(k)
    X = X.astype(np.float32) if form == "float32" else X
    weights = rng.choice([0, 0.1, 1, 3, 1e9], len(X)) if form == "weights" else None
    k = min(k, n_distinct(X if weights is None else X[weights > 0]))
    to_form = sparse.csr_array if form == "sparse" else np.asarray
    assert_plain(X, X[np.arange(k) * 2 // 3], weights, to_form)


@pytest.mark.parametrize("d", [1, 2, 5, 8])
@pytest.mark.parametrize("shift", [0, 9, 1e4])
def test_narrow_float32_data_that_is_read_in_place_gets_the_plain_labels(d, shift):
    X = (np.random.default_rng(0).integers(0, 30, (20_000, d)) / 10 + shift).astype(np.float32)
    assert np.shares_memory(as_table(X).frame().rounded, X) == (shift < 1e4)
    assert_plain(X, X[-6:], max_iter=5)
    expected = initializers.greedy_kmeans_pp(X.astype(float), 6, 0)
    np.testing.assert_array_equal(initializers.greedy_kmeans_pp(X, 6, 0), expected)


@pytest.mark.parametrize("kind", ["binary", "low rank"])
def test_wide_data_may_be_weighted_and_sparse(kind):
    X = wide(kind, 500, 100, np.float32)
    weights = np.random.default_rng(0).choice([0, 0.3, 2], len(X))
    for form in np.asarray, sparse.csr_matrix, sparse.coo_array:
        assert_plain(X, X[:33], weights, form)


def test_entries_that_repeat_in_a_sparse_row_add_up_and_the_matrix_is_left_alone():
    X = sparse.csr_array(([1.0, 2, 5, 4, 4], [1, 1, 0, 1, 0], [0, 2, 3, 5]), shape=(3, 2))
    centers = KMeans(3, X.toarray()).fit(X).cluster_centers_
    assert centers.tolist() == [[0, 3], [5, 0], [4, 4]]
    assert X.nnz == 5


@pytest.mark.parametrize("kind", ["spectrum", "noise", "outlier"])
@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_d2_sampling_on_wide_data_follows_its_definition(kind, form):
    X = wide(kind, 500, 100, np.float32)
    expected = plain.d2_sampling(X.astype(float), 40, 5, 3)
    np.testing.assert_array_equal(initializers.greedy_kmeans_pp(form(X), 40, 3), expected)


@pytest.mark.parametrize("d", [3, 100])
def test_d2_sampling_takes_a_weight_for_so_many_rows(d):
    X, weights = wide("spectrum", 700, d, np.float64), np.arange(700) % 4
    start = plain.d2_sampling(X.repeat(weights, axis=0), 12, 4, 5)
    model = KMeans(12, max_iter=1, random_state=5).fit(X, sample_weight=weights)
    assert model.initial_inertia_ == pytest.approx(plain.squared(X, start).min(axis=1) @ weights)


@pytest.mark.parametrize("init", ["k-means++", "random"])
def test_starts_are_drawn_by_weight(init):
    X = np.arange(100.0)[:, None] ** 2
    weights = np.where(np.arange(100) < 3, 1, np.arange(100) % 2 * 1e-20)
    model = KMeans(3, init, max_iter=1, random_state=0).fit(X, None, weights)
    assert model.initial_inertia_ < 1e-9


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("kind", ["spectrum", "far", "huge", "tiny"])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_transform_gives_the_distances_in_the_type_of_the_data(kind, dtype, form):
    X = wide(kind, 200, 50, dtype)
    model = KMeans(35, X[:35], max_iter=1).fit(X)
    expected = np.sqrt(plain.squared(X.astype(float), model.cluster_centers_.astype(float)))
    distances = model.transform(form(X))
    assert distances.dtype == dtype
    np.testing.assert_allclose(distances, expected, rtol=1e-5 if dtype == np.float32 else 1e-9)


def some_rows(X, n_clusters, random_state):
    return X[random_state.choice(len(X), n_clusters, replace=False)]


def test_a_program_for_scikit_learn_runs_with_the_import_changed():
    X, truth = make_blobs(400, 5, centers=4, random_state=1)
    weights = np.arange(400) % 3

    def program(estimator, init, seed):
        options = {"verbose": 0, "copy_x": False, "algorithm": "elkan", "tol": 1e-4}
        model = estimator(4, init=init, n_init="auto", random_state=seed, **options)
        labels = model.fit_predict(X, sample_weight=weights)
        assert model.fit_transform(X, sample_weight=weights).shape == (400, 4)
        model = pickle.loads(pickle.dumps(model))
        return metrics.ari(truth, labels), model.inertia_, model.score(X, None, weights)

    assert {*cluster.KMeans().get_params(), "max_samples"} == set(KMeans().get_params())
    for init, seed in ("k-means++", 0), ("random", np.random.RandomState(0)), (some_rows, 0):
        assert program(KMeans, init, seed) == pytest.approx(program(cluster.KMeans, init, seed))


@pytest.mark.parametrize(
    ("weights", "message"),
    [([1, 1], "shape"), ([1, -1, 1], "from 0"), ([1, np.nan, 1], "from 0"), ([0, 0, 0], "zero")],
)
def test_bad_weights_are_explained(weights, message):
    with pytest.raises(ValueError, match=message):
        KMeans(2).fit([[0], [1], [2]], sample_weight=weights)


def test_weights_that_leave_too_few_rows_give_a_warning_and_repeated_centres():
    with pytest.warns(ConvergenceWarning, match="Only 2 distinct"):
        model = KMeans(3).fit([[0], [5], [5], [9]], sample_weight=[1, 2, 1, 0])
    assert set(model.cluster_centers_.ravel()) == {0, 5}
    assert model.inertia_ == 0


def test_a_bad_sparse_value_is_located():
    with pytest.raises(ValueError, match=r"X\[2, 1\]"):
        as_table(sparse.csr_array([[1, 0], [0, 0], [0, np.inf]]))


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("d", [3, 80])
def test_spherical_kmeans_joins_the_highest_cosine_whatever_the_lengths(d, form):
    X = wide("spectrum", 500, d, np.float64)
    unit = X / np.linalg.norm(X, axis=1, keepdims=True)
    centers, labels = unit[:35], None
    while not np.array_equal(labels, labels := (unit @ centers.T).argmax(axis=1)):
        sums = np.array([unit[labels == center].sum(axis=0) for center in range(35)])
        centers = sums / np.linalg.norm(sums, axis=1, keepdims=True)
    with_zeros = np.vstack([X, np.zeros(d)])
    model = SphericalKMeans(35, X[:35]).fit(form(with_zeros))
    np.testing.assert_array_equal(model.labels_[:-1], labels)
    np.testing.assert_array_equal(model.predict(form(7 * X)), labels)
    np.testing.assert_allclose(model.cluster_centers_, centers, atol=1e-12)
    assert model.inertia_ == pytest.approx(2 * (1 - (unit * centers[labels]).sum(axis=1)).sum())


def test_a_spherical_centre_whose_rows_cancel_stays():
    model = SphericalKMeans(1, [[0, 2]]).fit([[1, 0], [-1, 0]])
    assert model.cluster_centers_.tolist() == [[0, 1]]


def test_threads_do_not_change_a_bit_of_a_wide_fit():
    X = wide("spectrum", 20_000, 256, np.float32)
    fits = []
    for threads in 1, 3:
        with thread_limit(threads):
            fits.append(vars(KMeans(40, max_iter=6, random_state=0).fit(X)))
    np.testing.assert_equal(*fits)


@pytest.mark.parametrize(
    ("d", "k", "init"), [(128, 10, "kmeans_pp"), (128, 400, "kmeans_pp"), (10, 9, "random")]
)
def test_a_float32_fit_needs_no_more_memory_than_its_data(d, k, init, monkeypatch):
    monkeypatch.setattr(dense, "_BYTES_PER_CENTER_VALUE", 40)
    X = wide("spectrum", 30_000, d, np.float32)
    KMeans(k, init, max_iter=3).fit(X)  # compile
    tracemalloc.start()
    KMeans(k, init, max_iter=3, random_state=0).fit(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < X.nbytes
