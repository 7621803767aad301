"""Split touching blobs: fit a mixture, and keep apart the components with a valley between them."""

import math

import numpy as np
from scipy.spatial.distance import cdist

from algorithms._mixture import Mixture, fit_mixture, standardised
from algorithms._types import Floats, Ints, Points
from algorithms.kernels.rows import count_distinct

_PENALTY = 0.7  # of BIC's; surplus components are joined again, but missing ones are lost
_DEPTH = 0.7  # a valley is below this share of the lower peak ...
_SIGNIFICANCE = 1.5  # ... by this many standard errors
_BLOB_SHARE = 0.8  # of the rows must lie in the main component of their cluster
_BINS = 20  # between two means


def blob_space(X: Points, most_columns: int, rng: np.random.Generator) -> tuple[Points, Points]:
    """X as mixtures see it, and the sample of it that they are fitted on."""
    X = X.copy()
    for column in X.T:  # spread rounded values over their step, or every step is a valley
        values = np.unique(column)
        if 1 < len(values) < len(X) / 10:
            column += np.diff(values).min() * (rng.random(len(X)) - 0.5)
    X, most = standardised(X, most_columns), min(max(4000, len(X) // 5), 20_000)
    return X, X if len(X) <= most else X[np.sort(rng.choice(len(X), most, replace=False))]


def _best_mixture(X: Points, rng: np.random.Generator) -> Mixture:
    best, k = fit_mixture(X, 1, rng), 2
    most = count_distinct(X, int(min(len(X) / 15, 1.3 * math.sqrt(len(X)))))
    while k <= min(most, 2 * len(best.sizes) + 3):
        best = max(best, fit_mixture(X, k, rng), key=lambda mixture: mixture.score(_PENALTY))
        k = max(k + 1, int(1.2 * k))
    return best


def valley(X: Points, start: Floats, end: Floats, covariance: Floats) -> float:
    """How clearly the counts dip in a tube from one mean to another, in standard errors."""
    whitener = np.linalg.inv(np.linalg.cholesky(covariance)).T
    points, axis = (X - start) @ whitener, (end - start) @ whitener
    length = axis @ axis + 1e-12
    along, sideways = points @ axis / length, X.shape[1] - 1
    off_axis = np.einsum("ij,ij->i", points, points) - along**2 * length
    inside = (off_axis <= sideways + math.sqrt(2 * sideways) + 1e-6) & (np.abs(along - 0.5) < 1)
    counts = np.bincount(((along[inside] + 0.5) * _BINS).astype(int), minlength=2 * _BINS)
    running, clearest = np.append(0, counts[: 2 * _BINS].cumsum()), -math.inf
    for width in 4, 6, 8:
        # Windows whose middles run from just before the first mean to just past the second.
        windows = (running[width:] - running[:-width])[8 - width // 2 : 33 - width // 2]
        peaks = np.minimum(*(np.maximum.accumulate(windows[::way])[::way] for way in (1, -1)))
        # The square root of a Poisson count has a variance of 1/4.
        dips = np.sqrt(2 * _DEPTH * peaks + 0.8) - np.sqrt(2 * windows + 0.8)
        clearest = max(clearest, float(dips[5:-5].max()))
    return clearest


def _join(X: Points, mixture: Mixture) -> Ints:
    """Each component's cluster, named by its highest component."""
    means, covariances, heights = mixture.means, mixture.covariances, mixture.heights
    near = np.argsort(cdist(means, means), axis=1, kind="stable")[:, 1:7].tolist()
    pairs = {(min(a, b), max(a, b)) for a, others in enumerate(near) for b in others}
    dips = [(valley(X, means[a], means[b], covariances[[a, b]].mean(0)), a, b) for a, b in pairs]
    peak = np.arange(len(means))
    for dip, a, b in sorted(dips):
        lower, higher = sorted(peak[[a, b]], key=lambda part: heights[part])
        # A faint component has no valley on any side, and must not bridge two peaks.
        if dip < _SIGNIFICANCE and heights[lower] - min(heights[a], heights[b]) <= 1:
            peak[peak == lower] = higher
    return peak


def split_blobs(X: Points, rng: np.random.Generator) -> Ints:
    """Labels from 0. All are 0 unless the rows are several clusters that resemble Gaussians."""
    if len(X) >= 30:
        X, sample = blob_space(X, min(8, max(2, len(X) // 40)), rng)
        mixture = _best_mixture(sample, rng)
        peak, largest = _join(sample, mixture), np.zeros(len(mixture.sizes))
        np.maximum.at(largest, peak, mixture.sizes)
        # A curve or a plane takes many components, and chance puts valleys between some of them.
        if np.ptp(peak) and largest.sum() >= _BLOB_SHARE * len(sample):
            return np.unique(peak[mixture.expect(X)[0]], return_inverse=True)[1]
    return np.zeros(len(X), np.int64)
