"""The test for a valley in the counts of rows between two points."""

import math

import numpy as np

from algorithms._types import Floats, Ints, Points
from algorithms.kernels.mixture import positions_in_tube, whitener

# The counts between two means. The histogram goes on for half that distance on either side.
_BINS = 20  # between the means
_WINDOWS = (4, 6, 8)  # bins that are counted together
_PEAK_REACH = 2  # a peak may lie this many bins beyond a mean
_VALLEY_INSET = 3  # a valley lies at least this many bins inside both
_COUNT_OFFSET = 0.4  # steadies the variance of the square root of a small count
_DEPTH = 0.7  # a valley is below this share of the lower peak


def dip_between(
    X: Points, start: Floats, end: Floats, covariance: Floats, width: float = 1.0
) -> float:
    """How clearly the rows thin out along a tube through two means, in standard errors."""
    # A Gaussian's squared distance from the axis is χ². The tube takes its mean plus one sd.
    sideways = X.shape[1] - 1
    squared_radius = width * width * (sideways + math.sqrt(2 * sideways)) + 1e-6
    positions = positions_in_tube(X, start, end, whitener(covariance), squared_radius)
    positions = positions[np.abs(positions - 0.5) < 1]
    bins = ((positions + 0.5) * _BINS).astype(int)
    return _clearest_dip(np.bincount(bins, minlength=2 * _BINS)[: 2 * _BINS])


def _clearest_dip(counts: Ints) -> float:
    first_mean, second_mean = _BINS // 2, _BINS // 2 + _BINS  # as edges between bins
    middles = np.arange(first_mean - _PEAK_REACH, second_mean + _PEAK_REACH + 1)
    may_be_valley = (middles >= first_mean + _VALLEY_INSET) & (
        middles <= second_mean - _VALLEY_INSET
    )
    up_to_edge = np.append(0, counts.cumsum())
    clearest = -math.inf
    for width in _WINDOWS:
        windows = up_to_edge[middles + width // 2] - up_to_edge[middles - width // 2]
        dips = _steadied(_DEPTH * lower_peak(windows)) - _steadied(windows)
        clearest = max(clearest, float(dips[may_be_valley].max()))
    return clearest


def lower_peak(profile: Floats) -> Floats:
    """At each place: the lower of the highest value up to it and the highest from it on."""
    return np.minimum(np.maximum.accumulate(profile), np.maximum.accumulate(profile[::-1])[::-1])


def _steadied(counts: Floats | Ints) -> Floats:
    """Poisson counts on a scale where the difference of two has a variance of 1."""
    return np.sqrt(2 * (counts + _COUNT_OFFSET))
