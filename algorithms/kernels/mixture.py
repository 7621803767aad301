"""The passes over the rows that Gaussian mixtures need. Meant for a few columns."""

import math
from typing import NamedTuple

import numpy as np

from algorithms._types import Floats, Ints, Points
from algorithms.kernels.exponential import exp_of_minus, logarithm
from algorithms.kernels.jit import inline, kernel
from algorithms.kernels.lanes import DOUBLES, at_most, if_less, load, splat, store
from algorithms.kernels.threads import short_ranges

_NEGLIGIBLE = 8.0  # a component this many nats below a row's best takes no share of it


class Components(NamedTuple):
    """Gaussians, laid out so that loops over them vectorise: the component is the last index."""

    means: Floats  # column, component
    whiteners: Floats  # row, column, component
    heights: Floats  # the weighted log density at the mean, but for a constant


class Expectation(NamedTuple):
    labels: Ints  # the likeliest component of each row
    log_likelihood: float  # but for a constant
    moments: Floats  # per component: Σ share · (x, 1)(x, 1)ᵀ, without its last row's Σ share · x


@kernel
def whitener(covariance: Floats) -> Floats:
    """The inverse of the lower Cholesky factor. It maps the Gaussian to a unit sphere."""
    d = len(covariance)
    factor, inverse = np.zeros((d, d)), np.zeros((d, d))
    for a in range(d):
        for b in range(a + 1):
            rest = covariance[a, b]
            for c in range(b):
                rest -= factor[a, c] * factor[b, c]
            factor[a, b] = math.sqrt(rest) if a == b else rest / factor[b, b]
        for b in range(a + 1):
            rest = 1.0 if a == b else 0.0
            for c in range(b, a):
                rest -= factor[a, c] * inverse[c, b]
            inverse[a, b] = rest / factor[a, a]
    return inverse


def components_of(weights: Floats, means: Points, covariances: Floats) -> Components:
    k, d = means.shape
    components = Components(np.empty((d, k)), np.empty((d, d, k)), np.empty(k))
    _fill_components(weights, means, covariances, components)
    return components


@kernel
def _fill_components(
    weights: Floats, means: Points, covariances: Floats, components: Components
) -> None:
    k, d = means.shape
    for part in range(k):
        inverse = whitener(covariances[part])
        components.heights[part] = logarithm(weights[part])
        for a in range(d):
            components.heights[part] += logarithm(inverse[a, a])
            components.means[a, part] = means[part, a]
            for b in range(d):
                components.whiteners[a, b, part] = inverse[a, b]


@inline
def _log_densities(
    X: Points, row: int, components: Components, logs: Floats, along: Floats
) -> None:
    """Fill `logs` for one row. `along` is room for one whitened coordinate per component."""
    means, whiteners, heights = components
    d, k = means.shape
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


@inline
def _relative_densities(logs: Floats, top: float, densities: Floats) -> None:
    """densities = exp(logs - top), or zero where that is negligible."""
    zero, negligible = splat(0.0), splat(_NEGLIGIBLE)
    for first in range(0, len(logs), DOUBLES):
        below = splat(top) - load(logs, first)
        if at_most(below, negligible):
            store(densities, first, if_less(below, negligible, exp_of_minus(below), zero))
        else:
            store(densities, first, zero)


@kernel
def _expect(
    X: Points,
    components: Components,
    labels: Ints,
    moments: Floats,
    log_likelihood: float,
    start: int,
    stop: int,
) -> float:
    """Label a range of rows, and add them to the moments and to the log-likelihood."""
    d, k = components.means.shape
    padded = DOUBLES * math.ceil(k / DOUBLES)
    logs, densities, along = np.full(padded, -np.inf), np.empty(padded), np.empty(k)
    for row in range(start, stop):
        _log_densities(X, row, components, logs, along)
        top = -np.inf
        for part in range(k):
            if logs[part] > top:
                top, labels[row] = logs[part], part
        _relative_densities(logs, top, densities)
        total = 0.0
        for part in range(k):
            total += densities[part]
        log_likelihood += top + logarithm(total)
        for part in range(k):
            if densities[part] > 0:
                share = densities[part] / total
                moments[part, d, d] += share
                for a in range(d):
                    moments[part, a, d] += share * X[row, a]
                    for b in range(d):
                        moments[part, a, b] += share * X[row, a] * X[row, b]
    return log_likelihood


def expectation(X: Points, components: Components) -> Expectation:
    """The E-step."""
    d, k = components.means.shape
    labels = np.zeros(len(X), np.int64)
    moments = np.zeros((k, d + 1, d + 1))
    log_likelihood = 0.0
    for start, stop in short_ranges(len(X), len(X) * moments.size):
        log_likelihood = _expect(X, components, labels, moments, log_likelihood, start, stop)
    return Expectation(labels, log_likelihood, moments)
