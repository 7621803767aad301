"""Ways to measure the distance between rows with many columns, each in few coordinates.

The units of such columns are seldom comparable, and no one rescaling suits all data.
"""

from typing import NamedTuple

import numpy as np

from algorithms._types import Floats, Points
from algorithms.auto.graph import ROUNDING, Graph
from algorithms.kernels.mixture import whitener
from algorithms.kernels.principal import principal_axes, project

AS_GIVEN = "as given"
MOST_AXES = 16
_FLAG_UNITS = 8.0  # the gap in a column of two values would otherwise outweigh all clusters
_SQUARED_LIMIT = 2.0  # damped values approach the root of this many standard deviations
_SPHERE_SHARE = 0.3  # added to the spread between neighbours, so that no direction is blown up


class Ruler(NamedTuple):
    name: str
    origin: Floats
    units: Floats  # per column
    is_damped: bool
    axes: Points

    def rescaled(self, points: Points) -> Points:
        return _rescaled(points - self.origin, self.units, self.is_damped)

    def place(self, points: Points) -> Points:
        """Their coordinates."""
        return project(self.rescaled(points), self.axes)


def as_given(sample: Points) -> Ruler:
    """The principal axes, the main one last, and one unit for all columns."""
    mean = sample.mean(axis=0)
    units = np.full(sample.shape[1], (sample - mean).std())
    return _along_principal_axes(AS_GIVEN, sample, mean, units, is_damped=False)


def by_range(sample: Points) -> Ruler:
    """Each column over its range, and then stretched in the directions in which neighbours agree.

    Neighbours mostly share a cluster, so their differences show the spread within clusters.
    """
    units = _column_units(np.ptp(sample, axis=0), sample)
    ruler = _along_principal_axes("by range", sample, sample.mean(axis=0), units, is_damped=False)
    placed = ruler.place(sample)
    differences = np.vstack([placed - placed[neighbor] for neighbor in Graph(placed).links.T])
    spread = project(differences.T, differences.T) / len(differences)
    mean_variance = np.trace(spread) / len(spread) or 1
    spread += _SPHERE_SHARE * mean_variance * np.eye(len(spread))
    return ruler._replace(axes=project(whitener(spread), ruler.axes.T))


def damped(sample: Points) -> Ruler:
    """Each column in standard deviations from its median, with the long tails drawn in."""
    units = _column_units(sample.std(axis=0), sample)
    return _along_principal_axes("damped", sample, np.median(sample, axis=0), units, is_damped=True)


def z_scored(sample: Points) -> Ruler:
    units = _column_units(sample.std(axis=0), sample)
    return _along_principal_axes("z-scored", sample, sample.mean(axis=0), units, is_damped=False)


def z_scores(sample: Points) -> Points:
    """The columns as `z_scored` rescales them, without its search for axes."""
    units = _column_units(sample.std(axis=0), sample)
    return _rescaled(sample - sample.mean(axis=0), units, is_damped=False)


def _column_units(spreads: Floats, sample: Points) -> Floats:
    """The spreads, but infinite for constant columns, and longer for a few flags among measures."""
    varies = (spreads > ROUNDING * np.abs(sample).max(axis=0)) | (spreads == spreads.max())
    is_extreme = (sample == sample.min(axis=0)) | (sample == sample.max(axis=0))
    is_flag = varies & is_extreme.all(axis=0)
    if is_flag.sum() <= varies.sum() / 2:
        spreads = np.where(is_flag, _FLAG_UNITS * spreads, spreads)
    return np.where(varies, spreads, np.inf)


def _rescaled(offsets: Points, units: Floats, is_damped: bool) -> Points:
    scaled = offsets / units
    return scaled / np.sqrt(1 + np.square(scaled) / _SQUARED_LIMIT) if is_damped else scaled


def _along_principal_axes(
    name: str, sample: Points, origin: Floats, units: Floats, is_damped: bool
) -> Ruler:
    scaled = _rescaled(sample - origin, units, is_damped)
    axes = principal_axes(scaled - scaled.mean(axis=0), min(MOST_AXES, *sample.shape))
    return Ruler(name, origin, units, is_damped, axes)
