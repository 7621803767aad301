"""Split touching blobs: fit a mixture, and keep apart the components with a valley between them."""

import math

import numpy as np
from scipy.spatial.distance import cdist

from algorithms._standardise import standardised
from algorithms._types import Floats, Ints, Points
from algorithms.auto.dips import dip_between, lower_peak
from algorithms.auto.evidence import Partition, Sign, Split, made, refused
from algorithms.auto.likeness import Shape, shape_of
from algorithms.auto.mixture import Mixture, fit_from, kmeans_start
from algorithms.kernels.mixture import whitener
from algorithms.kernels.principal import project
from algorithms.kernels.rows import count_distinct

Pair = tuple[int, int]  # of components

# What the mixture is fitted on.
_LEAST_ROWS = 30  # a smaller region is never split
_FEWEST_COLUMNS, _MOST_COLUMNS = 2, 8
_ROWS_PER_COLUMN = 40
_SMALLEST_SAMPLE, _LARGEST_SAMPLE = 4000, 20_000  # between these, a fifth of the rows

# The search for the number of components.
_PENALTY = 0.7  # of BIC's; surplus components are joined again, but missing ones are lost
_ROWS_PER_COMPONENT = 15  # at least
_COMPONENTS_PER_ROOT_N = 1.3  # at most
_GROWTH = 1.2  # from one number that is tried to the next

_SIGNIFICANCE = 1.5  # standard errors that a dip in the counts must have

# Joining components into clusters.
_PARTNERS = 6  # the nearest components that each is compared with
_FAINT = 1.0  # nats below the lower of two peaks
_BLOB_SHARE = 0.8  # of the rows must lie in the main component of their cluster

# Means that are fewer standard deviations apart than this have no valley between them. Their
# components cross if each is much wider than the other in some direction.
_CONCENTRIC = 1.3
_CROSSING_RATIO = 5.0  # about half the square of the length over the width, at right angles

# Counts cannot show a shallow valley. But where the rows bear a mixture of plump Gaussians out,
# its own density can: there a dip counts if it is ...
_MODEL_DIP = 0.06  # ... this many nats deep ...
_MODEL_DIP_ERRORS = 1.5  # ... and this many times 1 / √(rows of the smaller component)
_LEAST_MODELLED = 4  # rows of a component; fewer are outliers
_COUNTABLE = 0.35  # nats. The counts would show so deep a dip, ...
_CONTRADICTION = -0.7  # ... and refute it if they fall this many standard errors short
_STOPS = 11  # at which the density is taken, from one mean to another
_SOLID_CAUTION = 1.8  # in solids and curves, a valley must be this many times clearer

# Round components need fewer rows to show. They are preferred if they score this much higher.
_FEW_ROWS = 4000
_ROUND_GAIN, _LEAST_ROUND_GAIN = 1.5, 6.0  # nats per component, and in all


def split_blobs(X: Points) -> Partition:
    """One cluster, unless the rows are several that resemble Gaussians."""
    one_cluster = np.zeros(len(X), np.int64)
    if len(X) < _LEAST_ROWS:
        return Partition(one_cluster, [])
    rng = np.random.default_rng(0)
    columns = min(max(_FEWEST_COLUMNS, len(X) // _ROWS_PER_COLUMN), _MOST_COLUMNS)
    X, sample = blob_space(X, columns, rng)
    mixture, round_mixture = _best_mixtures(sample, rng)
    gain = _score(round_mixture) - _score(mixture)
    is_round = gain >= max(_ROUND_GAIN * len(round_mixture.sizes), _LEAST_ROUND_GAIN)
    if is_round and shape_of(sample, round_mixture) is Shape.GAUSSIANS:
        mixture = round_mixture
    if len(mixture.sizes) == 1:
        return Partition(one_cluster, [])

    borders = _borders(sample, mixture)
    peak_of = _join(mixture, borders)
    peaks, labels = np.unique(peak_of[mixture.expect(X).labels], return_inverse=True)
    # A curve or a plane takes many components, and chance puts valleys between some of them.
    in_main_components = sum(mixture.sizes[peak_of == peak].max() for peak in peaks)
    if len(peaks) == 1 or in_main_components < _BLOB_SHARE * len(sample):
        each_alone = np.arange(len(peak_of))
        weakest = _weakest_borders(borders, each_alone, each_alone)
        return Partition(one_cluster, [refused(*split) for split in weakest[:1]])
    weakest = _weakest_borders(borders, peak_of, peaks)
    return Partition(labels, [made(*split) for split in weakest[:-1]])


def blob_space(X: Points, most_columns: int, rng: np.random.Generator) -> tuple[Points, Points]:
    """X as mixtures see it, and the sample of it that they are fitted on."""
    X = standardised(X, most_columns)
    sample_size = min(max(_SMALLEST_SAMPLE, len(X) // 5), _LARGEST_SAMPLE)
    if len(X) <= sample_size:
        return X, X
    return X, X[np.sort(rng.choice(len(X), sample_size, replace=False))]


def _best_mixtures(X: Points, rng: np.random.Generator) -> tuple[Mixture, Mixture]:
    """The best of any shape, and the best round one.

    It tries ever more components, up to a little over twice the best number so far.
    """
    most = min(len(X) / _ROWS_PER_COMPONENT, _COMPONENTS_PER_ROOT_N * math.sqrt(len(X)))
    most = count_distinct(X, int(most))
    start = kmeans_start(X, 1, rng)
    best, best_round = fit_from(X, start, is_round=False), fit_from(X, start, is_round=True)
    k = 2
    while k <= min(most, 2 * len(best.sizes) + 3):
        start = kmeans_start(X, k, rng)
        best = max(best, fit_from(X, start, is_round=False), key=_score)
        if len(X) <= _FEW_ROWS:
            best_round = max(best_round, fit_from(X, start, is_round=True), key=_score)
        k = max(k + 1, int(_GROWTH * k))
    return best, best_round


def _score(mixture: Mixture) -> float:
    return mixture.score(_PENALTY)


def _pairs(mixture: Mixture) -> list[Pair]:
    by_distance = np.argsort(cdist(mixture.means, mixture.means), axis=1, kind="stable")
    partners = by_distance[:, : 1 + _PARTNERS].tolist()
    return sorted(
        {(min(a, b), max(a, b)) for a, others in enumerate(partners) for b in others if a != b}
    )


def _borders(X: Points, mixture: Mixture) -> dict[Pair, Split]:
    """What speaks most for keeping each two nearby components apart."""
    shape = shape_of(X, mixture)
    significance = _SIGNIFICANCE * (_SOLID_CAUTION if shape is Shape.SOLID_OR_CURVE else 1)
    borders = {}
    for a, b in _pairs(mixture):
        pooled = (mixture.covariances[a] + mixture.covariances[b]) / 2
        offset = project(mixture.means[[a]] - mixture.means[[b]], whitener(pooled))
        if math.sqrt(np.square(offset).sum()) < _CONCENTRIC:
            borders[a, b] = Split(Sign.CROSSING, _crossing(*mixture.covariances[[a, b]]))
            continue
        dip = dip_between(X, mixture.means[a], mixture.means[b], pooled)
        signs = [Split(Sign.VALLEY, dip / significance)]
        are_sizeable = mixture.sizes[[a, b]].min() >= _LEAST_MODELLED
        if shape is Shape.GAUSSIANS and are_sizeable:
            signs.append(Split(Sign.MODEL, _model_dip(mixture, a, b, dip)))
        borders[a, b] = max(signs, key=lambda split: split.strength)
    return borders


def _model_dip(mixture: Mixture, a: int, b: int, dip_in_counts: float) -> float:
    """How far the mixture's density dips between two means, over what is asked."""
    along = mixture.log_densities(np.linspace(mixture.means[a], mixture.means[b], _STOPS))
    depth = float((lower_peak(along) - along).max())
    if depth > _COUNTABLE and dip_in_counts < _CONTRADICTION:
        return 0.0
    asked = max(_MODEL_DIP, _MODEL_DIP_ERRORS / math.sqrt(mixture.sizes[[a, b]].min()))
    return depth / asked


def _crossing(first: Floats, second: Floats) -> float:
    """From 1 on, Gaussians with these covariances are long, and lie across each other."""
    return math.sqrt(_wider(first, second) * _wider(second, first)) / _CROSSING_RATIO


def _wider(covariance: Floats, than: Floats) -> float:
    """The mean variance of one Gaussian in the space where the other is a unit sphere."""
    whitening = whitener(than)
    return float((project(whitening, covariance) * whitening).sum()) / len(than)


def _join(mixture: Mixture, borders: dict[Pair, Split]) -> Ints:
    """Each component's cluster, named by its highest component."""
    heights = mixture.components().heights
    peak_of = np.arange(len(heights))
    for (a, b), border in sorted(borders.items(), key=lambda item: item[1].strength):
        lower, higher = sorted([peak_of[a], peak_of[b]], key=lambda peak: heights[peak])
        # A faint component has no valley on any side, and must not bridge two peaks.
        is_faint = heights[lower] - min(heights[a], heights[b]) > _FAINT
        if border.strength < 1 and not is_faint:
            peak_of[peak_of == lower] = higher
    return peak_of


def _weakest_borders(borders: dict[Pair, Split], peak_of: Ints, peaks: Ints) -> list[Split]:
    """Of each cluster, with the strongest of these first."""
    weakest = {int(peak): Split(Sign.VALLEY, 1.0) for peak in peaks} if borders else {}
    for (a, b), border in sorted(borders.items(), key=lambda item: -item[1].strength):
        if peak_of[a] != peak_of[b]:
            weakest |= {peak: border for peak in peak_of[[a, b]].tolist() if peak in weakest}
    return sorted(weakest.values(), key=lambda split: -split.strength)
