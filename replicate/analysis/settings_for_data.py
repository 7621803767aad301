"""The settings that a search grid stands for on some data, whose units the radii depend on."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import issparse
from scipy.spatial.distance import cdist

from replicate.config.grids import grid_points
from replicate.config.search import SearchGrid
from replicate.config.specs import Parameters

_MOST_PROBES = 500  # rows whose nearest neighbour is looked up
_MOST_ROWS_FOR_ALL_PAIRS = 6_000
_MOST_DECADES = 4


class Lengths:
    """The lengths of some data in which a radius or a bandwidth makes sense."""

    def __init__(self, points: Any) -> None:
        self._points, self.n_rows = points, points.shape[0]

    @cached_property
    def _X(self) -> NDArray[np.float64]:
        return np.asarray(self._points.toarray() if issparse(self._points) else self._points)

    @cached_property
    def spread(self) -> float:
        return math.sqrt(self._X.var(axis=0).sum()) or 1.0

    @cached_property
    def near(self) -> float:
        from sklearn.neighbors import NearestNeighbors

        points = np.unique(self._X, axis=0)
        if len(points) < 2:
            return self.spread
        probes = points[:: math.ceil(len(points) / _MOST_PROBES)]
        centre = points.mean(axis=0)  # on many columns, distances come from products
        search = NearestNeighbors(n_neighbors=2).fit(points - centre)
        to_nearest = search.kneighbors(probes - centre)[0][:, 1]
        return max(float(np.median(to_nearest)), self.spread / 10**_MOST_DECADES)

    @cached_property
    def _to_neighbors(self) -> NDArray[np.float64]:
        """Per j: the mean distance to a row's j-th nearest row, itself first."""
        parts = np.array_split(self._X, math.ceil(len(self._X) / _MOST_PROBES))
        sums = [np.sort(cdist(part, self._X), axis=1).sum(axis=0) for part in parts]
        return np.asarray(np.sum(sums, axis=0) / len(self._X))

    def holding(self, shares: Sequence[float]) -> list[float]:
        if len(self._X) > _MOST_ROWS_FOR_ALL_PAIRS:
            return []
        counts = (max(int(share * len(self._X)), 1) for share in shares)
        lengths = (float(f"{self._to_neighbors[count - 1]:.9g}") for count in counts)
        return [length for length in lengths if length > 0]


def round_numbers(low: float, high: float, leading: Sequence[float]) -> list[float]:
    """Those with these leading digits, the roundest first: they are what people type."""
    decades = range(math.floor(math.log10(low)), math.floor(math.log10(high)) + 1)
    roundest_first = sorted(leading, key=lambda digits: len(f"{digits:g}"))
    numbers = (float(f"{digits:g}e{decade}") for digits in roundest_first for decade in decades)
    return [number for number in numbers if low <= number <= high]


def _axis(axis: Any, lengths: Lengths) -> Any:
    if isinstance(axis, dict) and "neighbors" in axis:
        return lengths.holding(
            [each["share"] for each in grid_points("", {"share": axis["neighbors"]})]
        )
    if not isinstance(axis, dict) or "between" not in axis:
        return axis if isinstance(axis, list | dict) else [axis]
    power = axis.get("power", 1)
    ends = [(factor * getattr(lengths, length)) ** power for factor, length in axis["between"]]
    first = 10 ** (axis.get("digits", 1) - 1)
    leading = axis.get("leading") or [digits / first for digits in range(first, 10 * first)]
    return round_numbers(min(ends), max(ends), leading)


def settings_in(grid: SearchGrid, lengths: Lengths, fixed: Parameters) -> list[Parameters]:
    """Each point of the grid. A parameter that is `fixed` is not searched."""
    free = {name: axis for name, axis in grid.axes.items() if name not in fixed}
    following = {
        name: axis["one_above"]
        for name, axis in free.items()
        if isinstance(axis, dict) and "one_above" in axis
    }
    axes = {name: _axis(axis, lengths) for name, axis in free.items() if name not in following}
    if not all(axes.values()):
        return []
    points = ({**point, **fixed} for point in grid_points("the search", axes))
    return [point | {name: point[lead] + 1 for name, lead in following.items()} for point in points]
