"""Whether rows are made of Gaussians. A mixture fits anything, given enough components."""

import math
from enum import Enum, auto

import numpy as np

from algorithms._types import Floats, Points
from algorithms.auto.mixture import Mixture
from algorithms.kernels.exponential import logarithms
from algorithms.kernels.mixture import whitener

_PLUMP = 0.15  # the most `_elongation` of a blob; that of an ellipse of 1.75 : 1
_GAUSSIAN = 0.85  # the least `_likeness` of Gaussians ...
_SOLID = 0.75  # ... and the most of evenly spread rows
_LIKENESS_SAMPLE = 1500
_TAIL, _SHOULDER, _PEAK = 0.05, 0.25, 0.9  # quantiles of the log density


class Shape(Enum):
    GAUSSIANS = auto()
    DOUBTFUL = auto()
    SOLID_OR_CURVE = auto()


def shape_of(X: Points, mixture: Mixture) -> Shape:
    if _elongation(mixture) > _PLUMP or (likeness := _likeness(X, mixture)) < _SOLID:
        return Shape.SOLID_OR_CURVE
    return Shape.GAUSSIANS if likeness >= _GAUSSIAN else Shape.DOUBTFUL


def _elongation(mixture: Mixture) -> float:
    """ln(mean / geometric mean) of the variances along a component's axes, averaged over rows."""
    d = mixture.means.shape[1]
    mean_variances = np.trace(mixture.covariances, axis1=1, axis2=2) / d
    ratios = [
        # The product of a whitener's diagonal is one over that of the standard deviations.
        logarithms(np.diag(whitener(covariance)) * math.sqrt(variance)).mean()
        for covariance, variance in zip(mixture.covariances, mean_variances, strict=True)
    ]
    return 2 * float((mixture.sizes * ratios).sum() / mixture.sizes.sum())


def _likeness(X: Points, mixture: Mixture) -> float:
    """How far the rows' density varies, as a share of how far the mixture's own would.

    The rows of a solid have no tails, and those of a solid in noise have no peaks.
    """
    rng = np.random.default_rng(0)
    observed = mixture.log_densities(X[:: 1 + len(X) // _LIKENESS_SAMPLE])
    expected = mixture.log_densities(mixture.draw(_LIKENESS_SAMPLE, rng))
    return float((_tail_and_peak(observed) / _tail_and_peak(expected)).min())


def _tail_and_peak(logs: Floats) -> Floats:
    tail, shoulder, peak = np.quantile(logs, [_TAIL, _SHOULDER, _PEAK])
    return np.array([logs.mean() - tail, peak - shoulder])
