"""A sample of rows with many columns, and the views of it."""

from functools import cached_property

import numpy as np

from algorithms._types import Ints, Points
from algorithms.auto import rulers
from algorithms.auto.evidence import Clustering, Evidence
from algorithms.auto.graph import CORE, NEIGHBORS
from algorithms.auto.sampling import extended, sample_rows
from algorithms.auto.views import NEARLY_ALL, View

_SAMPLE = 2000  # points that are clustered, or ...
_SAMPLE_PER_CLUSTER = 2 * NEIGHBORS  # ... this many for each cluster
# An outlier's CORE-th neighbour is this many times as far as that quantile of all points' own.
_FAR, _SPARSE = 4.0, 0.9


def _is_drowned(points: Points) -> bool:
    """Whether one column has nearly all the variance, as a timestamp or a price can."""
    variances = points.var(axis=0)
    return bool(variances.max() >= NEARLY_ALL * variances.sum())


def _base_view(sample: Points) -> View:
    """The columns as given, unless one drowns the others and has no clear gap itself."""
    view = View(rulers.as_given(sample), sample, NEIGHBORS)
    if _is_drowned(sample) and not view.is_clear(view.regions):
        return View(rulers.z_scored(sample), sample, NEIGHBORS)
    return view


class Sample:
    """Labels are those of the sample, until `for_all` extends them. Far outliers are left out."""

    def __init__(self, points: Points, k: int = 1) -> None:
        self._points = points
        self._take(sample_rows(len(points), max(_SAMPLE, _SAMPLE_PER_CLUSTER * k)))
        self.with_outliers = self._sample
        reach = self.base.graph.distances(CORE)[:, -1]
        usual = self._rows[reach <= _FAR * np.quantile(reach, _SPARSE)]
        if NEIGHBORS <= len(usual) < len(self._rows):
            self._take(usual)

    def _take(self, rows: Ints) -> None:
        self._rows, self._sample = rows, self._points[rows]
        self.base = _base_view(self._sample)

    @cached_property
    def views(self) -> list[View]:
        rescaled = rulers.by_range(self._sample), rulers.damped(self._sample)
        return [self.base, *(View(ruler, self._sample) for ruler in rescaled)]

    def is_too_small_for(self, k: int) -> bool:
        return len(self.with_outliers) < min(_SAMPLE_PER_CLUSTER * k, len(self._points))

    def needs_no_vote(self, labels: Ints) -> bool:
        """Whether these clusters are clear, in a view that heeds several columns."""
        return self.base.is_clear(labels) and not _is_drowned(
            self.base.ruler.rescaled(self._sample)
        )

    def for_all(self, labels: Ints, view: View, evidence: Evidence) -> Clustering:
        """Each point takes the label of the nearest in the sample, as that view measures it."""
        if len(labels) < len(self._points):
            labels = extended(labels, self._rows, view.ruler.place(self._points))
        return Clustering(
            labels, evidence, None if view.ruler.name == rulers.AS_GIVEN else view.ruler
        )
