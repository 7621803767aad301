"""Metrics that share a contingency table must score as each does alone."""

import numpy as np
import pytest

from algorithms import metrics
from algorithms.metrics import information, matching, pairs
from algorithms.metrics.counts import contingency

_MODULES = {module.__name__ for module in (information, matching, pairs)}
_NAMES = [name for name in metrics.__all__ if getattr(metrics, name).__module__ in _MODULES]


@pytest.mark.parametrize("name", _NAMES)
def test_a_table_stands_for_its_labels(name):
    rng, metric = np.random.default_rng(0), getattr(metrics, name)
    truth, labels = rng.integers(3, size=60), rng.integers(-1, 4, size=60)
    table = contingency(truth, labels)
    for _ in range(2):  # no metric may change the table
        np.testing.assert_array_equal(metric(truth, table), metric(truth, labels))
