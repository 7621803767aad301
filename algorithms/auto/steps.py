"""A dense core in a sparse surround: no gap parts them, but the density has two levels."""

import numpy as np

from algorithms._types import Ints
from algorithms.auto.evidence import Partition, Sign, made
from algorithms.auto.regions import Regions

_LEAST_POINTS = 40  # at each level ...
_LEAST_SHARE = 0.15  # ... and this share of all
# The share of the variance of the log density that two levels leave unexplained. A density that
# falls smoothly leaves a quarter or more.
_UNEXPLAINED = 0.18
_LEAST_STEP = 0.45  # ln of the ratio of the distances to neighbours; 2.5 times the density in 2-D


def split_at_step(regions: Regions, inside: Ints) -> Partition:
    """Label the points `inside` by their level of density, if there are two."""
    n = len(inside)
    one_cluster = np.zeros(n, np.int64)
    least = max(_LEAST_POINTS, int(_LEAST_SHARE * n))
    sparseness = regions.sparseness(inside)
    if n <= 2 * least or np.ptp(sparseness) < _LEAST_STEP:
        return Partition(one_cluster, [])

    # Otsu's threshold: the one with the most variance between its two sides.
    ordered = np.sort(sparseness)
    dense = np.arange(least, n - least)  # how many lie below it
    sums = ordered.cumsum()
    steps = (sums[-1] - sums[dense - 1]) / (n - dense) - sums[dense - 1] / dense
    between = np.square(steps) * dense * (n - dense) / (n * n)
    best = int(between.argmax())
    explained = between[best] / ordered.var()
    strength = min(explained / (1 - _UNEXPLAINED), steps[best] / _LEAST_STEP)
    labels = (sparseness >= ordered[dense[best]]).astype(np.int64)
    if strength < 1 or labels.all():
        return Partition(one_cluster, [])
    return Partition(labels, [made(Sign.STEP, strength)])
