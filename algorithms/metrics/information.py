"""Mutual information, normalised (NMI) or also adjusted for chance (AMI).

Either is divided by some mean of the two labellings' entropies, and papers seldom say which.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from algorithms._types import Ints
from algorithms.kernels.chance import expected_mutual_information
from algorithms.metrics.counts import Contingency, contingency

_Mean = Callable[[float, float], float]

_EXPECTATIONS_KEPT = 8  # the four forms of AMI, and two of the rules for noise, share one


def _arithmetic(a: float, b: float) -> float:
    return (a + b) / 2


def _geometric(a: float, b: float) -> float:
    return math.sqrt(a * b)


def _entropy(sizes: Ints, n_rows: int) -> float:
    # An exact sum does not depend on how the groups are numbered.
    return math.log(n_rows) - math.fsum((sizes * np.log(sizes)).tolist()) / n_rows


def _information_and_limit(table: Contingency, mean: _Mean) -> tuple[float, float]:
    """The mutual information, and the mean of the entropies, which it cannot exceed."""
    of_classes = _entropy(table.class_sizes, table.n_rows)
    of_clusters = _entropy(table.cluster_sizes, table.n_rows)
    information = of_classes + of_clusters - _entropy(table.counts, table.n_rows)
    limit = mean(of_classes, of_clusters)
    return min(max(information, 0.0), limit), limit  # rounding must not cross either bound


def _is_same_partition(table: Contingency) -> bool:
    return len(table.counts) == len(table.class_sizes) == len(table.cluster_sizes)


def _normalised(truth: Any, labels: Any, mean: _Mean) -> float:
    table = contingency(truth, labels)
    if _is_same_partition(table):
        return 1.0
    if len(table.class_sizes) == 1 or len(table.cluster_sizes) == 1:
        return 0.0
    information, limit = _information_and_limit(table, mean)
    return information / limit


@lru_cache(_EXPECTATIONS_KEPT)
def _expected(class_sizes: bytes, cluster_sizes: bytes) -> float:
    sizes = (np.frombuffer(packed, np.int64).copy() for packed in (class_sizes, cluster_sizes))
    return expected_mutual_information(*sizes)


def _adjusted(truth: Any, labels: Any, mean: _Mean) -> float:
    table = contingency(truth, labels)
    if _is_same_partition(table):
        return 1.0
    # With one group, or one per row, every shuffle of the labels has the same information.
    trivial = (1, table.n_rows)
    if len(table.class_sizes) in trivial or len(table.cluster_sizes) in trivial:
        return 0.0
    information, limit = _information_and_limit(table, mean)
    expected = _expected(
        np.sort(table.class_sizes).tobytes(), np.sort(table.cluster_sizes).tobytes()
    )
    return (information - expected) / (limit - expected)


def nmi(truth: Any, labels: Any) -> float:
    """Mutual information over the geometric mean of the two entropies."""
    return _normalised(truth, labels, _geometric)


def nmi_arithmetic(truth: Any, labels: Any) -> float:
    """Mutual information over the arithmetic mean of the entropies: scikit-learn's default."""
    return _normalised(truth, labels, _arithmetic)


def nmi_max(truth: Any, labels: Any) -> float:
    """Mutual information over the larger entropy."""
    return _normalised(truth, labels, max)


def nmi_min(truth: Any, labels: Any) -> float:
    """Mutual information over the smaller entropy."""
    return _normalised(truth, labels, min)


def v_measure(truth: Any, labels: Any) -> float:
    """The harmonic mean of homogeneity and completeness, which equals `nmi_arithmetic`."""
    return nmi_arithmetic(truth, labels)


def ami(truth: Any, labels: Any) -> float:
    """Adjusted mutual information over the entropies' arithmetic mean: scikit-learn's default."""
    return _adjusted(truth, labels, _arithmetic)


def ami_geometric(truth: Any, labels: Any) -> float:
    """Adjusted mutual information over the geometric mean of the entropies."""
    return _adjusted(truth, labels, _geometric)


def ami_max(truth: Any, labels: Any) -> float:
    """Adjusted mutual information over the larger entropy."""
    return _adjusted(truth, labels, max)


def ami_min(truth: Any, labels: Any) -> float:
    """Adjusted mutual information over the smaller entropy."""
    return _adjusted(truth, labels, min)


def _given(table: Contingency, sizes: Ints) -> float:
    """The entropy that is left in the table once the labelling of these sizes is known."""
    return max(_entropy(table.counts, table.n_rows) - _entropy(sizes, table.n_rows), 0.0)


def variation_of_information(truth: Any, labels: Any) -> float:
    """The entropy of the classes given the clusters, plus the reverse, in nats."""
    table = contingency(truth, labels)
    return _given(table, table.cluster_sizes) + _given(table, table.class_sizes)


def variation_of_information_bits(truth: Any, labels: Any) -> float:
    """The same in bits."""
    return variation_of_information(truth, labels) / math.log(2)


def perplexity(truth: Any, labels: Any) -> float:
    """2 to the power of the entropy, in bits, of the classes given the clusters."""
    table = contingency(truth, labels)
    return math.exp(_given(table, table.cluster_sizes))
