"""AutoCluster, and the parts that it is made of."""

import tracemalloc

import numpy as np
import plain
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure
from scipy.sparse.csgraph import laplacian, minimum_spanning_tree
from scipy.stats import multivariate_normal
from sklearn.datasets import load_wine, make_blobs, make_circles, make_moons
from sklearn.neighbors import kneighbors_graph
from strategies import n_distinct, points

from algorithms import AutoCluster, metrics
from algorithms.auto import Scores, Splits, rulers
from algorithms.auto.evidence import Sign, Split, splits_of
from algorithms.auto.mixture import mixture_from_labels
from algorithms.auto.regions import Regions
from algorithms.auto.spectral import slowest_modes
from replicate.report.figures.evidence import draw_evidence

GRID = np.indices((4, 4)).reshape(2, -1).T


def rng(seed=0):
    return np.random.default_rng(seed)


def polar(radius, angle):
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def labelled(*parts):
    return np.vstack(parts), np.repeat(np.arange(len(parts)), [len(part) for part in parts])


def spiral_arm(arm):
    turns = rng(arm).uniform(0.4, 1.6, 500)
    return polar(turns, 2 * np.pi * (turns + arm / 2))


def annulus(inner, outer, n):
    squared_radius, turn = rng(n).uniform([inner**2, 0], [outer**2, 1], (n, 2)).T
    return polar(np.sqrt(squared_radius), 2 * np.pi * turn)


def diamond(rng):
    return rng.uniform(-0.5, 0.5, (300, 2)) @ [[1, 1], [-1, 1]]


MOONS = make_moons(600, noise=0.07, random_state=0)
SHAPES = {
    "moons": MOONS,
    "rings": make_circles(800, noise=0.04, factor=0.5, random_state=0),
    "touching blobs": make_blobs(3200, centers=5 * GRID, random_state=0),
    "20 columns": make_blobs(900, 20, centers=6, random_state=0),
    "thin spirals": labelled(spiral_arm(0), spiral_arm(1)),
    "more than √n": make_blobs(128, centers=30 * GRID, random_state=0),
    "a wide gap": make_blobs(400, centers=[[0, 0], [9, 0], [900, 0], [900, 9]], random_state=0),
    "a sparse box beside a dense one": labelled(
        rng().random((600, 2)), rng(1).random((100, 2)) * [2, 1] + [1.2, 0]
    ),
    "a dense core": labelled(annulus(0, 0.3, 700), annulus(0.3, 1, 500)),
    "diamonds in a row": labelled(*(diamond(rng(at)) + np.array([2 * at, 0]) for at in range(4))),
    "moons in 8 columns": (MOONS[0] @ np.eye(2, 8) + rng().normal(0, 0.02, (600, 8)), MOONS[1]),
    "40 in 30 columns": make_blobs(1000, 30, centers=40, random_state=0),
}


@pytest.mark.parametrize("name", SHAPES)
def test_it_finds_the_clusters_with_and_without_k(name):
    X, truth = SHAPES[name]
    for model in AutoCluster(), AutoCluster(truth.max() + 1):
        assert metrics.ari(truth, model.fit_predict(X)) > 0.8
        assert model.n_clusters_ == truth.max() + 1


def test_it_parts_arms_that_cross():
    arms = rng().normal(size=(2, 300, 2)) * [[[1, 0.08]], [[0.08, 1]]]
    X, truth = labelled(*arms)
    assert metrics.ari(truth, AutoCluster().fit_predict(X)) > 0.7


ONE_CLUSTER = {
    "normal": lambda rng, d: rng.normal(size=(500, d)),
    "uniform": lambda rng, d: rng.random((500, d)),
    "correlated": lambda rng, d: rng.normal(size=(500, d)) @ (np.eye(d) + 0.5),
    "scaled counts": lambda rng, d: (
        rng.poisson(np.geomspace(2, 50, d), (500, d)) / np.arange(1, d + 1) ** 2
    ),
    "ratings": lambda rng, d: rng.integers(5, size=(500, d)),
}


@pytest.mark.parametrize("kind", ONE_CLUSTER)
@pytest.mark.parametrize("columns", [2, 6])
def test_it_invents_no_clusters(kind, columns):
    model = AutoCluster().fit(ONE_CLUSTER[kind](rng(), columns))
    assert model.n_clusters_ == 1
    assert (model.evidence_.strengths < 1).all()
    assert model.evidence_.runner_up == 2


HARD_SINGLE_CLOUDS = {
    "arc": lambda rng: polar(rng.normal(1, 0.03, 900), rng.uniform(0, 5, 900)),
    "shares of a whole": lambda rng: rng.dirichlet(np.full(6, 3), 600),
    "body sizes": lambda rng: rng.lognormal(0, 0.5, (600, 1)) * rng.lognormal(0, 0.2, (600, 10)),
}


@pytest.mark.parametrize("kind", HARD_SINGLE_CLOUDS)
def test_chance_gaps_corners_and_skew_are_seldom_taken_for_clusters(kind):
    clouds = [HARD_SINGLE_CLOUDS[kind](rng(seed)) for seed in range(20)]
    assert sum(AutoCluster().fit(X).n_clusters_ > 1 for X in clouds) <= 2


@pytest.mark.parametrize("k", [None, 3])
def test_one_column_in_large_units_does_not_decide(k):
    X, truth = load_wine(return_X_y=True)  # proline has 99.8% of the variance
    assert metrics.ari(truth, AutoCluster(k).fit_predict(X)) > 0.8


@pytest.mark.parametrize("k", [None, 4])
@pytest.mark.parametrize("spacing", [5, 12])
def test_faint_columns_of_noise_are_not_blown_up(k, spacing):
    X, truth = make_blobs(600, centers=spacing * GRID[[0, 1, 4, 5]], random_state=0)
    X = np.hstack([X, rng().normal(0, 0.05, (600, 30))])
    assert metrics.ari(truth, AutoCluster(k).fit_predict(X)) > 0.9


def corners(sizes, columns, spacing):
    truth = np.repeat(np.arange(len(sizes)), sizes)
    return rng().normal(size=(len(truth), columns)) + spacing * np.eye(columns)[truth], truth


def with_column(problem, column):
    X, truth = problem
    return np.column_stack([X, column(len(X))]), truth


def answers(n):
    truth = rng().integers(3, size=n)
    return rng(1).random((n, 12)) < np.where(np.arange(12) // 4 == truth[:, None], 0.9, 0.1), truth


THREE = corners([400] * 3, 6, 6)
TABLES = {
    "very unequal sizes": corners([1700, 200, 50], 8, 4.5),
    "a timestamp": with_column(THREE, lambda n: 1.7e9 + 3e7 * rng(1).random(n)),
    "an ID": with_column(THREE, lambda n: rng(1).permutation(n)),
    "a flag": with_column(
        (THREE[0] * [8, 9000, 3, 0.1, 1, 50], THREE[1]), lambda n: rng(1).integers(2, size=n)
    ),
    "outliers": (np.vstack([THREE[0], rng(2).uniform(-50, 50, (36, 6))]), THREE[1]),
    "many yes-or-no answers": answers(20_000),
}


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("k", [None, 3])
def test_what_real_tables_have_does_not_hide_their_clusters(name, k):
    X, truth = TABLES[name]
    assert metrics.ari(truth, AutoCluster(k).fit_predict(X)[: len(truth)]) > 0.9


def test_neither_an_id_nor_coin_flips_are_clusters():
    with_id = np.column_stack([np.arange(1500), rng().normal(size=(1500, 5))])
    assert AutoCluster().fit(with_id).n_clusters_ == 1
    assert AutoCluster().fit(rng().integers(2, size=(600, 8))).n_clusters_ == 1


def test_rows_beyond_the_sample_and_new_rows_follow_the_view_that_suits_the_clusters():
    X, truth = make_blobs(4000, 6, centers=3, cluster_std=2, random_state=1)
    X = np.column_stack([X, rng().normal(0, 1e4, len(X))])
    model = AutoCluster(3).fit(X[:3000])
    assert metrics.ari(truth[:3000], model.labels_) > 0.95
    assert metrics.ari(truth[3000:], model.predict(X[3000:])) > 0.95
    np.testing.assert_array_equal(model.predict(X[:3000]), model.labels_)


@pytest.mark.parametrize("ruler", [rulers.by_range, rulers.damped])
def test_rescaling_rulers_heed_neither_units_nor_rounding_errors(ruler):
    X = make_blobs(200, 5, random_state=0)[0]
    rounding = rng().choice([0.3, 0.1 + 0.2], len(X))
    other = np.column_stack([X * [1, 1e3, 1e-3, 7, 1] + 50, rounding])
    plain_X = np.column_stack([X, np.zeros(len(X))])
    distances = [plain.distances(ruler(each).place(each)) for each in (plain_X, other)]
    np.testing.assert_allclose(*distances, atol=1e-5)


def test_with_k_given_it_keeps_what_it_would_find_by_itself():
    X, truth = labelled(*rng().normal(size=(2, 300, 2)) * [[[1, 0.08]], [[0.08, 1]]])
    np.testing.assert_array_equal(AutoCluster(2).fit_predict(X), AutoCluster().fit_predict(X))
    assert metrics.ari(truth, AutoCluster(2).fit_predict(X)) > 0.7


@pytest.mark.parametrize("name", ["moons", "20 columns"])
@pytest.mark.parametrize("k", [None, 3])
def test_repeated_rows_change_nothing(name, k):
    X = SHAPES[name][0]
    times = rng().integers(1, 6, len(X))
    repeated = AutoCluster(k).fit_predict(X.repeat(times, axis=0))
    np.testing.assert_array_equal(repeated, AutoCluster(k).fit_predict(X).repeat(times))


@pytest.mark.parametrize("copies", [4, 30, 300])
def test_a_few_heaps_of_equal_rows_are_clusters(copies):
    assert AutoCluster().fit(np.repeat([[1, 2], [7, 5], [9, 0]], copies, axis=0)).n_clusters_ == 3


@settings(max_examples=40)
@given(points(), st.sampled_from([None, 2, 3, 12]))
def test_it_gives_the_k_asked_for_in_any_row_order(X, k):
    k, order = k and min(k, n_distinct(X)), rng().permutation(len(X))
    model = AutoCluster(k).fit(X)
    assert set(model.labels_) == set(range(k or model.n_clusters_))
    np.testing.assert_array_equal(AutoCluster(k).fit_predict(X[order]), model.labels_[order])


def test_rows_beyond_the_sample_are_labelled_too():
    X, truth = make_blobs(5000, 8, centers=4, random_state=0)
    assert metrics.ari(truth, AutoCluster().fit_predict(X)) > 0.99


def test_memory_is_linear_in_the_columns():
    X = rng().normal(size=(60, 10_000))
    AutoCluster().fit(X[:, :200])  # compile
    tracemalloc.start()
    AutoCluster().fit(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30 * X.nbytes  # a square of the columns would be 167 times


def test_predict_gives_the_cluster_of_the_nearest_fitted_row():
    X, new = SHAPES["moons"][0], rng().normal(size=(50, 2))
    model = AutoCluster().fit(X)
    np.testing.assert_array_equal(model.predict(X), model.labels_)
    nearest = plain.squared(new, X).argmin(axis=1)
    np.testing.assert_array_equal(model.predict(new), model.labels_[nearest])


@pytest.mark.parametrize("name", SHAPES)
def test_the_evidence_accounts_for_the_clusters_and_is_drawn(name):
    model = AutoCluster().fit(SHAPES[name][0])
    evidence = model.evidence_
    if isinstance(evidence, Splits):
        assert (evidence.strengths >= 1).sum() == model.n_clusters_ - 1
    else:
        assert isinstance(evidence, Scores)
        assert evidence.counts[evidence.scores.argmax()] == model.n_clusters_
    axes = Figure().subplots()
    draw_evidence(axes, model)
    assert evidence.runner_up != model.n_clusters_
    assert axes.get_title() == f"{model.n_clusters_} clusters; runner-up {evidence.runner_up}"


@pytest.mark.parametrize(("strengths", "runner_up"), [([3, 1.1, 0.5], 2), ([3, 2, 0.9], 4)])
def test_the_runner_up_follows_the_closest_decision(strengths, runner_up):
    assert splits_of([Split(Sign.GAP, each) for each in strengths]).runner_up == runner_up


def test_regions_agree_with_their_definitions():
    X, truth = make_blobs(400, centers=[[0, 0], [7, 0], [30, 30]], random_state=0)
    regions, D = Regions(X), plain.distances(X)
    core = np.sort(D, axis=1)[:, 4]
    exact = minimum_spanning_tree(np.triu(np.maximum(D, np.maximum.outer(core, core)), 1)).sum()
    edges = regions.reachability(4)
    assert edges.lengths.sum() == pytest.approx(exact)
    assert exact - 1e-9 <= regions.rough_reachability(4).lengths.sum() < 1.005 * exact
    assert metrics.ari(truth == 2, regions.first_splits(regions.levels(edges, 40), 2)) == 1

    links = kneighbors_graph(X, 10).toarray()
    links, labels = links + links.T, (X[:, 1] > 0).astype(int)
    degrees = links.sum(axis=1)
    surplus = links - 0.5 * np.outer(degrees, degrees) / links.sum()
    expected = surplus[labels[:, None] == labels].sum() / links.sum()
    assert regions.modularity(labels, 0.5) == pytest.approx(expected)


def test_the_slowest_modes_span_the_laplacians_first_eigenvectors():
    X = make_blobs(300, 5, centers=4, cluster_std=2, random_state=0)[0]
    links = kneighbors_graph(X, 10).toarray()
    exact = np.linalg.eigh(laplacian(links + links.T, normed=True))[1][:, :4]
    cosines = np.linalg.svd(exact.T @ slowest_modes(Regions(X).links, 4))[1]
    np.testing.assert_allclose(cosines, 1, atol=1e-3)


def test_a_mixtures_densities_and_draws_agree_with_scipy():
    X, truth = make_blobs(300, centers=[[0, 0], [3, 1]], random_state=0)
    mixture = mixture_from_labels(X @ [[1, 0.8], [0, 1]], truth, steps=4)
    parts = zip(mixture.sizes / len(X), mixture.means, mixture.covariances, strict=True)
    density = sum(weight * multivariate_normal(m, c).pdf(X) for weight, m, c in parts)
    np.testing.assert_allclose(mixture.log_densities(X), np.log(2 * np.pi * density), atol=1e-5)
    first_component = mixture.draw(20_000, rng())[:5000]
    np.testing.assert_allclose(np.cov(first_component.T), mixture.covariances[0], atol=0.1)
