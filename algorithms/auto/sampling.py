"""Many points are clustered through a sample."""

import numpy as np

from algorithms._types import Ints, Points
from algorithms.kernels.assignment import frame_of, nearest_centers


def sample_rows(n: int, size: int) -> Ints:
    return np.sort(np.random.default_rng(0).permutation(n)[:size])


def extended(labels: Ints, rows: Ints, points: Points) -> Ints:
    """These rows have these labels, and each other point takes that of the nearest."""
    if len(rows) == len(points):
        return labels
    nearest = nearest_centers(frame_of(points), points[rows]).labels
    nearest[rows] = np.arange(len(rows))
    return labels[nearest]
