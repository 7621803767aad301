"""The passes over the rows that Gaussian mixtures need. Meant for a few columns."""

import math

import numpy as np

from algorithms._types import Floats, Ints, Points
from algorithms.kernels.jit import kernel

_NEGLIGIBLE = 8.0  # a component this many nats below a row's best takes no share of it


@kernel
def expectation(
    X: Points, means: Points, whiteners: Floats, heights: Floats, labels: Ints
) -> tuple[float, Floats]:
    """Label the rows. Returns the log-likelihood, and per component Σ share · (x, 1)(x, 1)ᵀ.

    `whiteners[a, b]` holds that entry of each component's lower-triangular inverse factor.
    """
    (d, k), total = means.shape, 0.0
    moments, logs, along = np.zeros((k, d + 1, d + 1)), np.empty(k), np.empty(k)
    for row in range(len(X)):
        for part in range(k):
            logs[part] = heights[part]
        for a in range(d):
            for part in range(k):
                along[part] = 0
            for b in range(a + 1):
                for part in range(k):
                    along[part] += whiteners[a, b, part] * (X[row, b] - means[b, part])
            for part in range(k):
                logs[part] -= 0.5 * along[part] * along[part]
        top, weight = -np.inf, 0.0
        for part in range(k):
            if logs[part] > top:
                top, labels[row] = logs[part], part
        for part in range(k):
            logs[part] = math.exp(logs[part] - top) if logs[part] > top - _NEGLIGIBLE else 0.0
            weight += logs[part]
        total += top + math.log(weight)
        for part in range(k):
            if logs[part]:
                share = logs[part] / weight
                moments[part, d, d] += share
                for a in range(d):
                    moments[part, a, d] += share * X[row, a]
                    for b in range(d):
                        moments[part, a, b] += share * X[row, a] * X[row, b]
    return total, moments
