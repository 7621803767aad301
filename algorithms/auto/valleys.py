"""Split touching blobs: fit a mixture, and keep apart the components with a valley between them."""

import math

import numpy as np
from scipy.spatial.distance import cdist

from algorithms._standardise import standardised
from algorithms._types import Floats, Ints, Points
from algorithms.auto.mixture import Mixture, fit_mixture
from algorithms.kernels.mixture import positions_in_tube, whitener
from algorithms.kernels.rows import count_distinct

# What the mixture is fitted on.
_LEAST_ROWS = 30  # a smaller region is never split
_FEWEST_COLUMNS, _MOST_COLUMNS = 2, 8
_ROWS_PER_COLUMN = 40
_ROWS_PER_VALUE = 10  # a column with more rows than this per distinct value counts as rounded
_SMALLEST_SAMPLE, _LARGEST_SAMPLE = 4000, 20_000  # between these, a fifth of the rows

# The search for the number of components.
_PENALTY = 0.7  # of BIC's; surplus components are joined again, but missing ones are lost
_ROWS_PER_COMPONENT = 15  # at least
_COMPONENTS_PER_ROOT_N = 1.3  # at most
_GROWTH = 1.2  # from one number that is tried to the next

# The counts between two means. The histogram goes on for half that distance on either side.
_BINS = 20  # between the means
_WINDOWS = (4, 6, 8)  # bins that are counted together
_PEAK_REACH = 2  # a peak may lie this many bins beyond a mean
_VALLEY_INSET = 3  # a valley lies at least this many bins inside both
_COUNT_OFFSET = 0.4  # steadies the variance of the square root of a small count
_DEPTH = 0.7  # a valley is below this share of the lower peak ...
_SIGNIFICANCE = 1.5  # ... by this many standard errors

# Joining components into clusters.
_PARTNERS = 6  # the nearest components that each is compared with
_FAINT = 1.0  # nats below the lower of two peaks
_BLOB_SHARE = 0.8  # of the rows must lie in the main component of their cluster


def split_blobs(X: Points, rng: np.random.Generator) -> Ints:
    """Labels from 0. All are 0 unless the rows are several clusters that resemble Gaussians."""
    one_cluster = np.zeros(len(X), np.int64)
    if len(X) < _LEAST_ROWS:
        return one_cluster
    columns = min(max(_FEWEST_COLUMNS, len(X) // _ROWS_PER_COLUMN), _MOST_COLUMNS)
    X, sample = blob_space(X, columns, rng)
    mixture = _best_mixture(sample, rng)
    peak_of = _join(sample, mixture)
    peaks = np.unique(peak_of)
    # A curve or a plane takes many components, and chance puts valleys between some of them.
    in_main_components = sum(mixture.sizes[peak_of == peak].max() for peak in peaks)
    if len(peaks) == 1 or in_main_components < _BLOB_SHARE * len(sample):
        return one_cluster
    return np.unique(peak_of[mixture.expect(X).labels], return_inverse=True)[1]


def blob_space(X: Points, most_columns: int, rng: np.random.Generator) -> tuple[Points, Points]:
    """X as mixtures see it, and the sample of it that they are fitted on."""
    X = X.copy()
    for column in X.T:  # spread rounded values over their step, or every step is a valley
        values = np.unique(column)
        if 1 < len(values) < len(X) / _ROWS_PER_VALUE:
            step = np.diff(values).min()
            column += step * (rng.random(len(X)) - 0.5)
    X = standardised(X, most_columns)
    sample_size = min(max(_SMALLEST_SAMPLE, len(X) // 5), _LARGEST_SAMPLE)
    if len(X) <= sample_size:
        return X, X
    return X, X[np.sort(rng.choice(len(X), sample_size, replace=False))]


def _best_mixture(X: Points, rng: np.random.Generator) -> Mixture:
    """Try ever more components, up to a little over twice the best number so far."""
    most = min(len(X) / _ROWS_PER_COMPONENT, _COMPONENTS_PER_ROOT_N * math.sqrt(len(X)))
    most = count_distinct(X, int(most))
    best = fit_mixture(X, 1, rng)
    k = 2
    while k <= min(most, 2 * len(best.sizes) + 3):
        mixture = fit_mixture(X, k, rng)
        if mixture.score(_PENALTY) > best.score(_PENALTY):
            best = mixture
        k = max(k + 1, int(_GROWTH * k))
    return best


def _join(X: Points, mixture: Mixture) -> Ints:
    """Each component's cluster, named by its highest component."""
    means, heights = mixture.means, mixture.components().heights
    by_distance = np.argsort(cdist(means, means), axis=1, kind="stable")
    partners = by_distance[:, 1 : 1 + _PARTNERS].tolist()
    pairs = {(min(a, b), max(a, b)) for a, others in enumerate(partners) for b in others}
    dips = []
    for a, b in pairs:
        covariance = (mixture.covariances[a] + mixture.covariances[b]) / 2
        counts = _counts_between(X, means[a], means[b], covariance)
        dips.append((_clearest_dip(counts), a, b))

    peak_of = np.arange(len(means))
    for dip, a, b in sorted(dips):
        lower, higher = sorted([peak_of[a], peak_of[b]], key=lambda peak: heights[peak])
        # A faint component has no valley on any side, and must not bridge two peaks.
        is_faint = heights[lower] - min(heights[a], heights[b]) > _FAINT
        if dip < _SIGNIFICANCE and not is_faint:
            peak_of[peak_of == lower] = higher
    return peak_of


def _counts_between(X: Points, start: Floats, end: Floats, covariance: Floats) -> Ints:
    """A histogram of the rows along a tube through two means."""
    # A Gaussian's squared distance from the axis is χ². The tube takes its mean plus one sd.
    sideways = X.shape[1] - 1
    squared_radius = sideways + math.sqrt(2 * sideways) + 1e-6
    positions = positions_in_tube(X, start, end, whitener(covariance), squared_radius)
    positions = positions[np.abs(positions - 0.5) < 1]
    bins = ((positions + 0.5) * _BINS).astype(int)
    return np.bincount(bins, minlength=2 * _BINS)[: 2 * _BINS]


def _clearest_dip(counts: Ints) -> float:
    """How clearly the counts dip between the two means, in standard errors."""
    first_mean, second_mean = _BINS // 2, _BINS // 2 + _BINS  # as edges between bins
    middles = np.arange(first_mean - _PEAK_REACH, second_mean + _PEAK_REACH + 1)
    may_be_valley = (middles >= first_mean + _VALLEY_INSET) & (
        middles <= second_mean - _VALLEY_INSET
    )
    up_to_edge = np.append(0, counts.cumsum())
    clearest = -math.inf
    for width in _WINDOWS:
        windows = up_to_edge[middles + width // 2] - up_to_edge[middles - width // 2]
        peak_before = np.maximum.accumulate(windows)
        peak_after = np.maximum.accumulate(windows[::-1])[::-1]
        lower_peak = np.minimum(peak_before, peak_after)
        dips = _steadied(_DEPTH * lower_peak) - _steadied(windows)
        clearest = max(clearest, float(dips[may_be_valley].max()))
    return clearest


def _steadied(counts: Floats | Ints) -> Floats:
    """Poisson counts on a scale where the difference of two has a variance of 1."""
    return np.sqrt(2 * (counts + _COUNT_OFFSET))
