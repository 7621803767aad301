"""AutoCluster, and the parts that it is made of."""

import tracemalloc
from itertools import combinations
from types import SimpleNamespace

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
from algorithms.auto.graph import NEIGHBORS, Graph
from algorithms.auto.hierarchy import WEIGHTS, Hierarchy
from algorithms.auto.mixture import mixture_from_labels
from algorithms.auto.narrow import splits_in
from algorithms.auto.pieces import pieces_of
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


def walk(seed):
    return rng(seed).normal(size=(600, 2)).cumsum(axis=0) + 300 * seed


def ring(radius, n):
    return polar(rng(n).normal(radius, 0.015, n), rng(n + 1).uniform(0, 2 * np.pi, n))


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
    "random walks": labelled(*map(walk, range(4))),
    "close rings": labelled(ring(1, 700), ring(1.15, 800)),
    "discs in a chain": labelled(
        *(annulus(0, 1, 300 + at) + np.array([2.05 * at, 0]) for at in range(5))
    ),
    "a narrow gap in a disc": labelled(annulus(0, 0.5, 800), annulus(0.55, 1, 2200)),
    "overlapping blobs": make_blobs(450, centers=[[0, 0], [4.2, 0], [2.1, 3.6]], random_state=0),
    "moons in 8 columns": (MOONS[0] @ np.eye(2, 8) + rng().normal(0, 0.02, (600, 8)), MOONS[1]),
    "40 in 30 columns": make_blobs(1000, 30, centers=40, random_state=0),
}


@pytest.mark.parametrize("name", SHAPES)
def test_it_finds_the_clusters_with_and_without_k(name):
    X, truth = SHAPES[name]
    for model in AutoCluster(), AutoCluster(truth.max() + 1):
        assert metrics.ari(truth, model.fit_predict(X)) > 0.8
        assert model.n_clusters_ == truth.max() + 1


ONE_CLUSTER = {
    "normal": lambda rng, d: rng.normal(size=(500, d)),
    "uniform": lambda rng, d: rng.random((500, d)),
    "correlated": lambda rng, d: rng.normal(size=(500, d)) @ (np.eye(d) + 0.5),
    "scaled counts": lambda rng, d: (
        rng.poisson(np.geomspace(2, 50, d), (500, d)) / np.arange(1, d + 1) ** 2
    ),
    "long": lambda rng, d: rng.normal(size=(500, d)) * np.geomspace(12, 1, d),
    "ratings": lambda rng, d: rng.integers(5, size=(500, d)),
}


@pytest.mark.parametrize("kind", ONE_CLUSTER)
@pytest.mark.parametrize("columns", [2, 6])
def test_it_invents_no_clusters(kind, columns):
    model = AutoCluster().fit(ONE_CLUSTER[kind](rng(), columns))
    assert model.n_clusters_ == 1
    assert (model.evidence_.strengths < 1).all()
    assert model.evidence_.runner_up > 1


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
    X = SHAPES["overlapping blobs"][0]
    np.testing.assert_array_equal(AutoCluster(3).fit_predict(X), AutoCluster().fit_predict(X))


@pytest.mark.parametrize("name", ["moons", "touching blobs", "20 columns"])
@pytest.mark.parametrize("k", [None, 3])
def test_shifting_a_column_or_changing_the_unit_of_all_changes_nothing(name, k):
    X = SHAPES[name][0]
    moved = 1000 * X + 1.7e9 * np.eye(X.shape[1])[1]
    assert metrics.ari(AutoCluster(k).fit_predict(X), AutoCluster(k).fit_predict(moved)) == 1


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


@pytest.mark.parametrize(("rows", "columns", "k"), [(5000, 8, 4), (25_000, 2, 3), (6000, 30, 120)])
def test_rows_beyond_the_sample_are_labelled_too(rows, columns, k):
    X, truth = make_blobs(rows, columns, centers=k, cluster_std=0.4, random_state=0)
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


@pytest.mark.parametrize(
    ("heights", "isolation", "k"),
    [
        ([9, 5, -3, -3.1], [0, 0, 0, 0], 3),
        ([40, 30, 2, 1.5, -4], [0, 0, 0, 0, 0], 5),
        (np.append(9, np.arange(2, -5, -0.5)), 2 * np.eye(15)[0], 2),
        ([-3, -3.1, -6], [0, 0, 0], 1),
        ([-3, -3.1, -6], [0, 2, 0], 3),
    ],
)
def test_the_largest_drop_decides_unless_one_cloud_could_give_it(heights, isolation, k):
    hierarchy = SimpleNamespace(
        heights=np.array(heights), isolation=np.array(isolation), plumpness=0
    )
    assert splits_in(hierarchy).n_clusters == k


def plain_measures(X, first, second):
    """Of the border between two sets of rows, from all distances. None if they have none."""
    D = plain.distances(X)
    ordered, rank = np.sort(D)[:, 1:], D.argsort().argsort() - 1
    spacing, wide = np.log(ordered[:, :10].mean(axis=1)), np.log(ordered[:, :25].mean(axis=1))
    across = np.outer(first, second) | np.outer(second, first)
    spanning = minimum_spanning_tree(D).toarray() > 0
    links = np.vstack([np.argwhere(across & (rank < 25)), np.argwhere(across & spanning)])
    if not len(links):
        return None
    ranks = rank[tuple(links.T)]
    ranks[(across & (rank < 25)).sum() :] = 25
    length = np.log(D[tuple(links.T)])

    def tempered(value):
        return np.arcsinh(2 * value) / 2

    def least(of_points):
        return np.maximum(length, of_points[links].max(axis=1)).min()

    def at_border(of_points):
        return np.average(of_points[links].mean(axis=1), weights=1 / (ranks + 5))

    sides = first, second
    denser, sparser = sorted(spacing[side].mean() for side in sides)
    peak, core_gap = max(wide[side].min() for side in sides), least(np.log(ordered[:, 4]))
    plump = max(
        tempered(spacing[side].mean() + np.log(side.sum() / X[side].var(axis=0).sum()) / 2 - 1)
        for side in sides
    )
    apart = np.square(X[first].mean(axis=0) - X[second].mean(axis=0)).sum()
    return [
        1,
        np.log(min(first.sum(), second.sum())),
        apart / (apart + sum(X[side].var(axis=0).sum() for side in sides)),
        np.sqrt((ranks < 10).sum()),
        np.sqrt((ranks < 25).sum()),
        np.sqrt((across & (rank < 25) & (rank.T < 25)).sum()),
        tempered(length.min() - sparser),
        tempered(length.min() - peak),
        tempered(core_gap - sparser),
        tempered(core_gap - at_border(spacing)),
        tempered(least(wide) - at_border(wide)),
        tempered(at_border(spacing) - denser),
        plump * tempered((length - spacing[links].max(axis=1)).min()),
        plump * tempered(least(wide) - peak),
    ]


@pytest.mark.parametrize("seed", range(3))
def test_each_merge_is_across_the_weakest_border_as_plainly_measured(seed):
    X = make_blobs(100, centers=[[0, 0], [4, 0], [30, 9]], random_state=seed)[0]
    hierarchy = Hierarchy(*pieces_of(Graph(X, NEIGHBORS)))
    for k, measures in zip(
        range(hierarchy.n_pieces, 1, -1), hierarchy.merges.measures, strict=True
    ):
        labels = hierarchy.cut(k)
        borders = [
            plain_measures(X, labels == a, labels == b) for a, b in combinations(range(k), 2)
        ]
        weakest = min(filter(None, borders), key=lambda border: np.dot(border, WEIGHTS))
        np.testing.assert_allclose(measures, weakest, atol=1e-9)


def test_modularity_agrees_with_its_definition():
    X = make_blobs(400, centers=[[0, 0], [7, 0], [30, 30]], random_state=0)[0]
    links = kneighbors_graph(X, 10).toarray()
    links, labels = links + links.T, (X[:, 1] > 0).astype(int)
    degrees = links.sum(axis=1)
    surplus = links - 0.5 * np.outer(degrees, degrees) / links.sum()
    expected = surplus[labels[:, None] == labels].sum() / links.sum()
    assert Graph(X).modularity(labels, 0.5) == pytest.approx(expected)


def test_the_slowest_modes_span_the_laplacians_first_eigenvectors():
    X = make_blobs(300, 5, centers=4, cluster_std=2, random_state=0)[0]
    links = kneighbors_graph(X, 10).toarray()
    exact = np.linalg.eigh(laplacian(links + links.T, normed=True))[1][:, :4]
    cosines = np.linalg.svd(exact.T @ slowest_modes(Graph(X).links, 4))[1]
    np.testing.assert_allclose(cosines, 1, atol=1e-3)


def test_a_mixtures_likelihood_and_labels_agree_with_scipy():
    X, truth = make_blobs(300, centers=[[0, 0], [3, 1]], random_state=0)
    mixture = mixture_from_labels(X @ [[1, 0.8], [0, 1]], truth)
    parts = zip(mixture.sizes / len(X), mixture.means, mixture.covariances, strict=True)
    densities = np.array([weight * multivariate_normal(m, c).pdf(X) for weight, m, c in parts])
    labels, log_likelihood, _ = mixture.expect(X)
    np.testing.assert_array_equal(labels, densities.argmax(axis=0))
    assert log_likelihood == pytest.approx(
        np.log(2 * np.pi * densities.sum(axis=0)).sum(), abs=0.05
    )
