"""Clusters in few columns: the hierarchy of borders is cut where its scores drop most."""

from typing import NamedTuple

import numpy as np

from algorithms import metrics
from algorithms._distinct import renumbered
from algorithms._standardise import standardised
from algorithms._types import Floats, Ints, Points
from algorithms.auto.evidence import Candidates, Clustering, Sign, Splits, splits_of
from algorithms.auto.graph import NEIGHBORS, Graph
from algorithms.auto.hierarchy import Hierarchy
from algorithms.auto.mixture import redrawn
from algorithms.auto.sampling import extended, sample_rows
from algorithms.auto.spectral import kmeans_labels

_SAMPLE = 20_000
# Scores far outside this range around this middle count as equally sure.
_DOUBT_MIDDLE, _DOUBT_RANGE = -1.5, 3.0
_ISOLATION_WEIGHT = 0.12
_CLEAR_ISOLATION = 1.0  # this much needs no test; clusters of a few points would fail it
# Smooth borders stand if they cut at most this many times the links, and agree to this ARI.
_ALLOWANCE, _ALIKE = 1.3, 0.7


class NullTest(NamedTuple):
    """The strongest border must reach `level`, less these weights times the drop and plumpness."""

    level: float
    drop: float
    plumpness: float


# Simulated by `python -m benchmarks.calibrate`.
NULL_TEST = NullTest(level=0.827, drop=0.174, plumpness=0.095)


def _bounded(values: Floats) -> Floats:
    return np.asarray(values / np.sqrt(1 + np.square(values)))


def levels_and_drops(hierarchy: Hierarchy) -> tuple[Floats, Floats]:
    """The heights on a scale from 0 to 1, with a last for cutting a piece; and the case for each k.

    Clumps within clusters that lie far apart have sure borders too, so isolation adds to a drop.
    """
    offsets = (hierarchy.heights - _DOUBT_MIDDLE) / _DOUBT_RANGE
    levels = (1 + _bounded(np.append(offsets, offsets.min(initial=-1)))) / 2
    return levels, _ISOLATION_WEIGHT * _bounded(hierarchy.isolation.clip(0)) - np.diff(levels)


def splits_in(hierarchy: Hierarchy, test: NullTest = NULL_TEST) -> Splits:
    """Those above the largest drop are made, unless one cloud could give as much."""
    levels, drops = levels_and_drops(hierarchy)
    if not len(drops):
        return splits_of(np.empty(0), Sign.BORDER, runner_up=2)
    best, *others = np.argsort(-drops, kind="stable").tolist()
    needed = test.level - test.drop * drops[best] - test.plumpness * hierarchy.plumpness
    if levels[0] < needed and hierarchy.isolation[best] < _CLEAR_ISOLATION:
        return splits_of(levels[:-1] / needed, Sign.BORDER, runner_up=best + 2)
    needed = levels[best : best + 2].mean()
    return splits_of(levels[:-1] / needed, Sign.BORDER, others[0] + 2 if others else 1)


def cluster_narrow(points: Points, k: int | None = None) -> Clustering:
    """A label for each of two or more distinct points."""
    rows = sample_rows(len(points), max(_SAMPLE, k or 0))
    graph = Graph(points[rows], NEIGHBORS)
    hierarchy = Hierarchy.of(graph)
    splits = splits_in(hierarchy)
    labels, candidates = _with_best_borders(graph, hierarchy, k or splits.n_clusters)
    return Clustering(extended(labels, rows, points), candidates if k else splits)


def _with_best_borders(graph: Graph, hierarchy: Hierarchy, k: int) -> tuple[Ints, Candidates]:
    """Where blobs touch, a border wanders by chance, and that between Gaussians is truer."""
    if k > hierarchy.n_pieces:
        labels = renumbered(kmeans_labels(graph.points, k))
        cuts = {"k-means": graph.normalised_cut(labels)}
        return labels, Candidates(cuts, "k-means", "too few rows for borders")
    labels = hierarchy.cut(k)
    cuts = {"borders": graph.normalised_cut(labels)}
    if cut_share := graph.cut_share(labels):
        smooth = redrawn(standardised(graph.points, graph.points.shape[1]), labels)
        cuts["mixture"] = graph.normalised_cut(smooth)
        is_alike = _ALIKE < metrics.ari(labels, smooth) < 1
        if is_alike and graph.cut_share(smooth) <= _ALLOWANCE * cut_share:
            return smooth, Candidates(cuts, "mixture", "close, with smooth borders")
    return labels, Candidates(cuts, "borders", "the strongest borders")
