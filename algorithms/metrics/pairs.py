"""Scores that count the pairs of rows that two labellings put together."""

import math
from typing import Any, NamedTuple

from algorithms._types import Ints
from algorithms.metrics.counts import contingency


class _Pairs(NamedTuple):
    """Python's integers, so that their products are exact."""

    in_both: int
    in_classes: int
    in_clusters: int
    total: int


def _pairs_within(sizes: Ints) -> int:
    return int(sizes @ (sizes - 1)) // 2


def _count_pairs(truth: Any, labels: Any) -> _Pairs:
    table = contingency(truth, labels)
    return _Pairs(
        in_both=_pairs_within(table.counts),
        in_classes=_pairs_within(table.class_sizes),
        in_clusters=_pairs_within(table.cluster_sizes),
        total=math.comb(table.n_rows, 2),
    )


def rand(truth: Any, labels: Any) -> float:
    """The share of pairs of rows that both labellings put together, or both apart."""
    in_both, in_classes, in_clusters, total = _count_pairs(truth, labels)
    in_neither = total - in_classes - in_clusters + in_both
    return (in_both + in_neither) / total if total else 1.0


def ari(truth: Any, labels: Any) -> float:
    """The Rand index adjusted for chance: (index - expected) / (highest - expected)."""
    in_both, in_classes, in_clusters, total = _count_pairs(truth, labels)
    # Each term is multiplied by 2 * total, which keeps it whole.
    index = 2 * total * in_both
    expected = 2 * in_classes * in_clusters
    highest = total * (in_classes + in_clusters)
    return (index - expected) / (highest - expected) if highest != expected else 1.0


def fowlkes_mallows(truth: Any, labels: Any) -> float:
    """The geometric mean of the pairs' precision and recall; 0 if no pair is together in both."""
    in_both, in_classes, in_clusters, _ = _count_pairs(truth, labels)
    return math.sqrt(in_both**2 / (in_classes * in_clusters)) if in_both else 0.0


def f_pairs(truth: Any, labels: Any) -> float:
    """The harmonic mean of the pairs' precision and recall; 0 if no pair is together in both."""
    in_both, in_classes, in_clusters, _ = _count_pairs(truth, labels)
    return 2 * in_both / (in_classes + in_clusters) if in_both else 0.0
