"""Undo what repeats and rounding do to data: both leave gaps that are no sign of clusters."""

from functools import cache
from typing import NamedTuple

import numpy as np

from algorithms._distinct import Distinct
from algorithms._types import Floats, Ints, Points
from algorithms.auto.graph import Graph

_POINTS_PER_VALUE = 2  # a column with at least this many points per distinct value is rounded
_HARMLESS = 1.5  # times the median distance to the nearest point
FEW_COLUMNS = 3
_CROWDED = 0.5  # on a crowded grid, this share of the points have another one step away


class Untied(NamedTuple):
    points: Points  # all different
    place_of: Ints  # per distinct row of the data: the point that stands for it


def telling_copies(distinct: Distinct) -> Ints:
    """How many times each distinct row should count: once, unless the rows crowd a grid.

    There they coincide by chance, and their number is all that shows the density. A factor by which
    every row is repeated still tells nothing.
    """
    copies: Ints = distinct.copies // np.gcd.reduce(distinct.copies)
    return (
        copies if copies.max() > 1 and _is_crowded_grid(distinct.points) else np.ones_like(copies)
    )


def untied(distinct: Distinct) -> Untied:
    """A point for each copy that counts, with rounded values spread evenly over their step."""
    copies = telling_copies(distinct)
    crowded = copies.max() > 1
    points = distinct.points.repeat(copies, axis=0)
    rng = np.random.default_rng(0)
    # In few columns, one with two values is a real gap. In many, such columns are just answers.
    least_values = 3 if points.shape[1] <= FEW_COLUMNS else 2
    harmless_step = cache(lambda: _harmless_step(distinct.points))
    for column in points.T:
        values = np.unique(column)
        is_rounded = least_values <= len(values) <= len(points) / _POINTS_PER_VALUE
        if (crowded and len(values) > 1) or (is_rounded and _steps(values).max() > harmless_step()):
            steps = _steps(values)[np.searchsorted(values, column)]
            column += steps * (rng.random(len(points)) - 0.5)
    return Untied(points, copies.cumsum() - copies)


def as_counted(distinct: Distinct) -> Untied:
    """The distinct points as they are, and further copies spread around them if those count."""
    if telling_copies(distinct).max() == 1:
        return Untied(distinct.points, np.arange(len(distinct.points)))
    points, place_of = untied(distinct)
    points[place_of] = distinct.points
    return Untied(points, place_of)


def _steps(values: Floats) -> Floats:
    """From each of some sorted values to the nearest other, but no more than is usual."""
    gaps = np.diff(values)
    nearest = np.minimum(np.append(gaps, np.inf), np.append(np.inf, gaps))
    return np.asarray(np.minimum(nearest, np.median(nearest)))


def _harmless_step(points: Points) -> float:
    """A step that is about the distance between neighbours leaves no gap."""
    if points.shape[1] > FEW_COLUMNS:  # there it leaves valleys, however small it is
        return 0.0
    return _HARMLESS * float(np.median(Graph(points, 1).distances(1)))


def _is_crowded_grid(points: Points) -> bool:
    """Whether most of the sorted points differ from the next in the last varying column alone."""
    varying = points[:, np.ptp(points, axis=0) > 0]
    if varying.shape[1] == 1:  # there every point does, so look for even steps instead
        gaps = np.diff(varying[:, 0])
        return len(gaps) > 1 and bool(np.isclose(gaps / gaps.min(), 1).mean() > _CROWDED)
    differs = varying[1:] != varying[:-1]
    if varying.shape[1] > FEW_COLUMNS:  # with two values, the last column carries over at once
        return bool((differs.sum(axis=1) <= 2).mean() > _CROWDED)
    return bool((~differs[:, :-1].any(axis=1)).mean() > _CROWDED)
