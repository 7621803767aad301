"""A sample of the rows, and the views of it. Rows with many columns are clustered through it."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from algorithms._types import Ints, Points
from algorithms.auto import gaps, rulers
from algorithms.auto.evidence import Clustering, Evidence, Partition
from algorithms.auto.rulers import AS_GIVEN
from algorithms.auto.structure import structure
from algorithms.auto.ties import FEW_COLUMNS
from algorithms.auto.views import View
from algorithms.kernels.assignment import frame_of, nearest_centers

_LEAST_POINTS = 25  # fewer are only split at gaps
_LEAST_PER_ROOT_N = 0.15  # the least region; chance makes fewer clumps than in few columns
_CLEAN_CUT = 0.02  # the share of a region's links that may cross a real gap
_CLEAR_CUT = 0.0005  # the share of all links that may join clusters that need no vote
_COMPACT = 0.5  # a silhouette that shapes which wind round each other do not reach
_FLAT = 0.985  # of the variance, along that many principal axes
_THIN = 2.2  # dimensions
_SAMPLE = 2000  # points that are clustered; the others follow the nearest
_SAMPLE_PER_CLUSTER = 50  # at least, where the number of clusters is known

_DROWNING = 0.95  # the share of the variance that a timestamp or a price can have
_CLEAR_GAP = 2.0  # times what its test asks for
# An outlier's fifth neighbour is this many times as far as that quantile of all points' own.
_OUTLIER_NEIGHBOR, _FAR, _SPARSE = 5, 4.0, 0.9


def is_wide(points: Points) -> bool:
    varying_columns = np.count_nonzero(np.ptp(points, axis=0))
    return bool(varying_columns > FEW_COLUMNS) and len(points) >= _LEAST_POINTS


def _is_drowned(points: Points) -> bool:
    variances = points.var(axis=0)
    return bool(variances.max() >= _DROWNING * variances.sum())


def _base_view(sample: Points) -> View:
    """The columns as given, unless one drowns the others and has no clear gap itself."""
    view = View(rulers.as_given(sample), sample)
    if not _is_drowned(sample):
        return view
    splits = gaps.split_at_gaps(view.regions, _LEAST_PER_ROOT_N).splits
    has_gap = any(split.strength >= _CLEAR_GAP for split in splits)
    return view if has_gap else View(rulers.z_scored(sample), sample)


def _are_outliers(view: View) -> NDArray[np.bool_]:
    reach = view.regions.distances[:, _OUTLIER_NEIGHBOR - 1]
    return np.asarray(reach > _FAR * np.quantile(reach, _SPARSE))


class Wide:
    """Labels are those of the sample, until `for_all` extends them."""

    def __init__(self, points: Points, k: int = 1) -> None:
        size = max(_SAMPLE, _SAMPLE_PER_CLUSTER * k)
        self._points = points
        self.is_sampled = size < len(points)
        self._take(np.sort(np.random.default_rng(0).permutation(len(points))[:size]))
        self._with_outliers = self._sample
        usual = self._in_sample[~_are_outliers(self.base)]
        if _LEAST_POINTS <= len(usual) < len(self._in_sample):
            self._take(usual)

    def _take(self, rows: Ints) -> None:
        self._in_sample, self._sample = rows, self._points[rows]
        self.base = _base_view(self._sample)

    @cached_property
    def views(self) -> list[View]:
        rescaled = rulers.by_range(self._sample), rulers.damped(self._sample)
        return [self.base, *(View(ruler, self._sample) for ruler in rescaled)]

    def is_thin(self) -> bool:
        """Whether the points lie along curves or sheets, as they would in few columns."""
        along_main_axes = self.base.components.var(axis=0)[-FEW_COLUMNS:].sum()
        in_all = self.base.ruler.rescaled(self._sample).var(axis=0).sum()
        is_flat = along_main_axes >= _FLAT * in_all
        return bool(is_flat) or gaps.dimension(self.base.regions.distances) < _THIN

    def split_at_gaps(self) -> Partition:
        return gaps.split_at_gaps(self.base.regions, _LEAST_PER_ROOT_N)

    def structure(self) -> float:
        return structure(self._with_outliers)

    def are_shapes(self, at_gaps: Ints) -> bool:
        """Whether these regions are curves or sheets with clean gaps. Scores would cut them."""
        is_parted = bool(at_gaps.any() and self.base.mean_cut(at_gaps) < _CLEAN_CUT)
        return is_parted and self.is_thin() and self.base.silhouette(at_gaps) < _COMPACT

    def needs_no_vote(self, labels: Ints) -> bool:
        """Whether hardly a link joins these clusters, in a view that heeds several columns."""
        links = self.base.regions.links
        is_clear = (labels[links] != labels[:, None]).mean() < _CLEAR_CUT
        return bool(is_clear) and not _is_drowned(self.base.ruler.rescaled(self._sample))

    def for_all(self, labels: Ints, view: View, evidence: Evidence) -> Clustering:
        """Each point takes the label of the nearest in the sample, as that view measures it."""
        if len(labels) < len(self._points):
            placed = view.ruler.place(self._points)
            nearest = nearest_centers(frame_of(placed), view.components).labels
            nearest[self._in_sample] = np.arange(len(labels))
            labels = labels[nearest]
        return Clustering(labels, evidence, None if view.ruler.name == AS_GIVEN else view.ruler)
