"""Matrix products on wide data give what the k-d tree and the plain passes give."""

from contextlib import contextmanager

import numpy as np
import plain
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import pdist

from algorithms import DensityPeaks, HeuristicClustering, metrics, thread_limit
from algorithms.kernels import (
    blocks,
    farthest,
    outside,
    packets,
    products,
    quantile,
    separation,
    shortlists,
    threads,
)
from algorithms.kernels.distances import as_tiles
from algorithms.kernels.graphs import spanning_tree
from algorithms.kernels.kdtree import build_tree
from algorithms.kernels.neighbors import neighbor_graph
from algorithms.kernels.pairs import border_densities, densities
from algorithms.kernels.rivals import groups_needed
from algorithms.kernels.screen import screen_of

KINDS = {
    "normal": lambda rng, n, d: rng.normal(size=(n, d)),
    "blobs": lambda rng, n, d: rng.normal(size=(n, d)) + 3 * rng.integers(0, 5, (n, 1)),
    "binary": lambda rng, n, d: rng.integers(0, 2, (n, d + 9)).astype(float),
    "tenths": lambda rng, n, d: rng.integers(0, 9, (n, d + 2)) / 10,
    "far": lambda rng, n, d: rng.normal(size=(n, d)) + 1e9,
    "far apart": lambda rng, n, d: rng.normal(size=(n, d)) + 1e3 * rng.integers(0, 3, (n, 1)) ** 9,
    "outlier": lambda rng, n, d: np.vstack([rng.normal(size=(n, d)), np.full(d, 1e30)]),
    "near copies": lambda rng, n, d: (
        rng.normal(size=(20, d))[rng.integers(0, 20, n)] + 1e-7 * rng.normal(size=(n, d))
    ),
    "huge": lambda rng, n, d: rng.normal(size=(n, d)) * 1e120,
    "tiny": lambda rng, n, d: np.column_stack([np.ones(n), rng.normal(size=(n, d)) * 1e-150]),
}
each_kind = pytest.mark.parametrize("kind", KINDS)
few_seeds = settings(max_examples=4)
seeds = st.integers(0, 2**32)


def distinct_rows(kind, seed):
    rng = np.random.default_rng(seed)
    X = KINDS[kind](rng, rng.integers(400, 500), rng.choice([2, 11, 40, 200]))
    return rng, rng.permutation(np.unique(X, axis=0))


@contextmanager
def products_everywhere():
    """Small data takes the way of large and wide data, in many blocks."""
    with pytest.MonkeyPatch.context() as patch:
        for module, name, value in [
            (blocks, "_LEAST_ROWS", 0),
            (blocks, "_LEAST_STEPS", 0),
            (blocks, "_LARGE_BLOCK", 96),
            (products, "_LEAST_COLUMNS", 0),
            (farthest, "_LEAST_COLUMNS", 0),
            (separation, "_LEAST_COLUMNS", 0),
            (shortlists, "_LEAST_COLUMNS", 0),
            (shortlists, "_COST_PER_PAIR", -np.inf),
            (outside, "_SCREEN_PAYS_FROM", 1),
            (quantile, "_MOST_MEASURED", 1),
        ]:
            patch.setattr(module, name, value)
        yield


@each_kind
@few_seeds
@given(seeds)
def test_the_screen_bounds_every_distance(kind, seed):
    _, X = distinct_rows(kind, seed)
    screen, rows = screen_of(X), slice(0, len(X))
    lower, upper = (
        screen.bounds(halves, screen.products(rows, rows), rows, rows).astype(float) * screen.unit
        for halves in (screen.low, screen.high)
    )
    squared = plain.distances(X) ** 2
    assert (lower < squared).all()
    assert (squared < upper).all()
    if kind in ("normal", "far", "huge"):
        assert (upper - lower).max() < 1e-3 * squared.mean()


@each_kind
@few_seeds
@given(seeds)
def test_searches_agree_with_the_tree_down_to_the_order_of_ties(kind, seed):
    rng, X = distinct_rows(kind, seed)
    tree, k = build_tree(X), int(rng.integers(1, 8))
    copies = rng.choice([1, 1, 1, 2, 9], len(X))
    order = rng.permutation(len(X))[: rng.choice([40, len(X)])]
    core = np.sort(plain.distances(X), axis=1)[:, rng.choice([3, 30])]

    def search(reuse):
        graph = neighbor_graph(tree, copies, k)
        known = graph if reuse else None
        return [
            *graph,
            *spanning_tree(tree, graph=known),
            *spanning_tree(tree, core, known),
            *outside.nearest_earlier(tree, order, known),
            farthest.farthest_pair(X),
        ]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(blocks, "_LEAST_ROWS", np.inf)
        expected = search(reuse=False)
        patch.setattr(outside, "_LISTS_PAY_FROM", 0)
        np.testing.assert_equal(search(reuse=True), expected)
        patch.setattr(packets, "_LEAST_POINTS", 0)
        patch.setattr(packets, "_COLUMNS", range(300))
        patch.setattr(threads, "_WORTH_A_THREAD", 1000)  # ranges start in the middle of tiles
        np.testing.assert_equal(search(reuse=False), expected)
        np.testing.assert_equal(search(reuse=True), expected)
    with products_everywhere():
        np.testing.assert_equal(search(reuse=False), expected)
        np.testing.assert_equal(search(reuse=True), expected)


@each_kind
@few_seeds
@given(seeds)
def test_passes_over_all_pairs_agree_with_their_definitions(kind, seed):
    rng, X = distinct_rows(kind, seed)
    D = plain.distances(X)
    pairs = np.sort(D[np.triu_indices(len(X), 1)])
    labels = rng.integers(0, rng.choice([2, 5, 300]), len(X))
    same = labels[:, None] == labels
    cutoff, density = pairs[len(pairs) // 50], rng.random(len(X))
    others = np.where(np.eye(len(X)), np.inf, D)
    shared = np.where(~same & (cutoff >= D), (density[:, None] + density) / 2, 0)
    silhouettes = metrics.silhouette_samples(X, labels)
    with products_everywhere():
        for rank in 1, len(pairs) // 50, len(pairs) // 2, len(pairs):
            assert quantile.pair_distance(X, rank) == pairs[rank - 1]
        assert metrics.dunn(X, labels) == D[~same].min() / D[same].max()
        np.testing.assert_equal(densities(X, cutoff, False), (others < cutoff).sum(axis=1))
        np.testing.assert_equal(border_densities(X, cutoff, labels, density), shared.max(axis=1))
        gaussian = np.exp(-((others / cutoff) ** 2)).sum(axis=1)
        np.testing.assert_allclose(densities(X, cutoff, True), gaussian, rtol=1e-9, atol=1e-300)
        np.testing.assert_allclose(metrics.silhouette_samples(X, labels), silhouettes, atol=1e-11)


@each_kind
@few_seeds
@given(seeds)
def test_passing_over_far_clusters_changes_no_silhouette(kind, seed):
    rng, X = distinct_rows(kind, seed)
    labels = plain.distances(X)[:, : rng.integers(3, 9)].argmin(axis=1)
    expected = metrics.silhouette_samples(X, labels)
    with products_everywhere(), pytest.MonkeyPatch.context() as patch:
        np.testing.assert_allclose(metrics.silhouette_samples(X, labels), expected, atol=1e-11)
        patch.setattr(products, "_LEAST_COLUMNS", np.inf)
        np.testing.assert_array_equal(metrics.silhouette_samples(X, labels), expected)


def test_on_a_line_of_clusters_only_the_adjacent_ones_are_needed():
    X = np.random.default_rng(0).random((16_000, 2)) + np.arange(10).repeat(1600)[:, None] * 5
    needed = groups_needed(X, as_tiles(X), np.arange(1, 11) * 1600)
    own = np.arange(10).repeat(100)[:, None]
    np.testing.assert_array_equal(needed, abs(np.arange(10) - own) <= 1)


def test_the_screen_alone_finds_the_quantile_of_ordinary_data():
    X = np.random.default_rng(0).normal(size=(1500, 60))
    pairs = np.sort(pdist(X, "sqeuclidean"))
    for rank in 1, 20_000, len(pairs) // 2, len(pairs):
        assert quantile._by_screening(X, rank) == pytest.approx(pairs[rank - 1], rel=1e-13)


def test_a_sample_that_misses_the_quantile_does_no_harm(monkeypatch):
    X = np.random.default_rng(0).normal(size=(300, 30))
    expected = np.sort(plain.distances(X)[np.triu_indices(len(X), 1)])[999]
    for likely in (0.0, 1.0), (70.0, 71.0):
        monkeypatch.setattr(quantile, "_likely_range", lambda *_, likely=likely: likely)
        with products_everywhere():
            assert quantile.pair_distance(X, 1000) == expected


def test_products_take_over_only_where_the_tree_prunes_little():
    rng = np.random.default_rng(0)
    assert shortlists.tree_stops_paying(build_tree(rng.normal(size=(3000, 50))))
    line = rng.random((20_000, 1)) * rng.normal(size=50)
    assert not shortlists.tree_stops_paying(build_tree(line))


def test_threads_change_no_bit():
    X = np.random.default_rng(0).normal(size=(2000, 60))

    def results(count):
        with thread_limit(count):
            models = HeuristicClustering(3).fit(X), DensityPeaks(3, halo=True).fit(X)
            return [*map(vars, models), metrics.silhouette_samples(X, np.arange(len(X)) % 7)]

    np.testing.assert_equal(results(3), results(1))
