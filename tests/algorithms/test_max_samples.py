"""`KMeans(max_samples=...)` fits a sample, and labels every row exactly."""

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.spatial.distance import cdist
from sklearn.datasets import make_blobs

from algorithms import KMeans, SphericalKMeans, thread_limit


@pytest.mark.parametrize("n_columns", [3, 70])
@pytest.mark.parametrize("form", [np.asarray, csr_array])
def test_every_row_gets_its_nearest_centre_at_little_more_sse(n_columns, form):
    X = make_blobs(6000, n_columns, centers=4, random_state=2)[0]
    model = KMeans(4, n_init=3, max_samples="auto", random_state=0).fit(form(X))
    squared = cdist(X, model.cluster_centers_, "sqeuclidean")
    np.testing.assert_array_equal(model.labels_, squared.argmin(axis=1))
    assert model.inertia_ == pytest.approx(squared.min(axis=1).sum())
    assert 1 < model.inertia_ / KMeans(4, n_init=3, random_state=0).fit(X).inertia_ < 1.02
    assert model.initial_inertia_ > model.inertia_


def test_a_seed_gives_the_same_fit_on_any_threads():
    X = np.random.default_rng(0).normal(size=(3000, 70))
    model = KMeans(5, max_samples=600, random_state=1)
    with thread_limit(1):
        alone = model.fit(X).cluster_centers_
    np.testing.assert_array_equal(model.fit(X).cluster_centers_, alone)


@pytest.mark.parametrize("max_samples", ["auto", 300, 10**6])
def test_a_sample_of_every_row_is_the_exact_fit(max_samples):
    X = np.random.default_rng(0).normal(size=(300, 3))
    sampled = KMeans(5, max_samples=max_samples, random_state=0).fit(X)
    assert sampled.inertia_ == KMeans(5, random_state=0).fit(X).inertia_


def test_rare_distinct_rows_and_heavy_rows_are_not_missed():
    X = np.zeros((3000, 2))
    X[:2] = [[1, 0], [0, 1]]
    assert KMeans(3, max_samples=10, random_state=0).fit(X).inertia_ == 0
    X, weights = np.random.default_rng(0).normal(size=(3000, 2)), np.ones(3000)
    X[0], weights[0] = 50, 3000
    model = KMeans(2, max_samples=50, random_state=0).fit(X, sample_weight=weights)
    np.testing.assert_array_equal(model.cluster_centers_[model.labels_[0]], [50, 50])


def test_sampled_spherical_centres_have_length_one():
    X = np.random.default_rng(0).normal(size=(900, 70))
    centers = SphericalKMeans(4, max_samples=200, random_state=0).fit(X).cluster_centers_
    np.testing.assert_allclose(np.linalg.norm(centers, axis=1), 1)


@pytest.mark.parametrize("max_samples", [2, 0.5, "all", True])
def test_a_bad_sample_size_is_refused(max_samples):
    with pytest.raises(ValueError, match=r"max_samples.* at least 3"):
        KMeans(3, max_samples=max_samples).fit(np.eye(5))
