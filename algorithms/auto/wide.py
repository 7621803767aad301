"""Rows with many columns: a sample of them, and the views of it."""

from functools import cached_property

import numpy as np

from algorithms._types import Ints, Points
from algorithms.auto import gaps, rulers
from algorithms.auto.evidence import Partition
from algorithms.auto.structure import structure
from algorithms.auto.views import View
from algorithms.kernels.assignment import frame_of, nearest_centers

_MOST_NARROW_COLUMNS = 3
_LEAST_POINTS = 25  # fewer are only split at gaps
_LEAST_PER_ROOT_N = 0.15  # the least region; chance makes fewer clumps than in few columns
_CLEAN_CUT = 0.02  # the share of a region's links that may cross a real gap
_COMPACT = 0.5  # a silhouette that shapes which wind round each other do not reach
_FLAT = 0.985  # of the variance, along that many principal axes
_THIN = 2.2  # dimensions
_SAMPLE = 2000  # points that are clustered; the others follow the nearest
_SAMPLE_PER_CLUSTER = 50  # at least, where the number of clusters is known


def is_wide(points: Points) -> bool:
    varying_columns = np.count_nonzero(np.ptp(points, axis=0))
    return bool(varying_columns > _MOST_NARROW_COLUMNS) and len(points) >= _LEAST_POINTS


class Wide:
    """Labels are those of the sample, until `for_all` extends them."""

    def __init__(self, points: Points, k: int = 1) -> None:
        size = max(_SAMPLE, _SAMPLE_PER_CLUSTER * k)
        self._points = points
        self._in_sample = np.sort(np.random.default_rng(0).permutation(len(points))[:size])
        self._sample = points[self._in_sample]
        self.given = View(rulers.as_given(self._sample), self._sample)

    @cached_property
    def views(self) -> list[View]:
        rescaled = rulers.by_range(self._sample), rulers.damped(self._sample)
        return [self.given, *(View(ruler, self._sample) for ruler in rescaled)]

    def is_thin(self) -> bool:
        """Whether the points lie along curves or sheets, as they would in few columns."""
        variances = self.given.components.var(axis=0)  # the sample's add up to its columns
        is_flat = variances[-_MOST_NARROW_COLUMNS:].sum() >= _FLAT * self._sample.shape[1]
        return bool(is_flat) or gaps.dimension(self.given.regions.distances) < _THIN

    def split_at_gaps(self) -> Partition:
        return gaps.split_at_gaps(self.given.regions, _LEAST_PER_ROOT_N)

    def structure(self) -> float:
        return structure(self._sample)

    def are_shapes(self, at_gaps: Ints) -> bool:
        """Whether these regions are curves or sheets with clean gaps. Scores would cut them."""
        is_parted = bool(at_gaps.any() and self.given.mean_cut(at_gaps) < _CLEAN_CUT)
        return is_parted and self.is_thin() and self.given.silhouette(at_gaps) < _COMPACT

    def for_all(self, labels: Ints, view: View) -> Ints:
        """Each point takes the label of the nearest in the sample, as that view measures it."""
        if len(labels) == len(self._points):
            return labels
        nearest = nearest_centers(frame_of(view.ruler.place(self._points)), view.components).labels
        nearest[self._in_sample] = np.arange(len(labels))
        return labels[nearest]
