"""Draw the generated shapes from their recipes."""

import numpy as np
from numpy.typing import NDArray

from replicate.config.recipes import Blob, Curve, Ellipse, Figure, Point, Polygon, Shape
from replicate.data.dataset import Dataset, labelled

Points = NDArray[np.float64]

# Steps of this size, taken modulo one, cover the unit square evenly, as hand-placed points do.
_PLASTIC_NUMBER = 1.324717957244746
_EVEN_STEP = 1 / _PLASTIC_NUMBER ** np.array([1, 2])
_JITTER = 0.1  # as a share of the gap between evenly placed points
DECIMALS = 6  # hides last-digit differences between platforms' sines and logarithms


def _within_corners(points: Points, corners: tuple[Point, ...]) -> NDArray[np.bool_]:
    """A point is inside if a ray from it to the right crosses an odd number of edges."""
    x, y = points.T
    inside = np.zeros(len(points), bool)
    for (x1, y1), (x2, y2) in zip(corners, corners[1:] + corners[:1], strict=True):
        if y1 != y2:
            is_level_with_edge = (y1 > y) != (y2 > y)
            edge_x = x1 + (y - y1) * (x2 - x1) / (y2 - y1)
            inside ^= is_level_with_edge & (x < edge_x)
    return inside


def _reach(points: Points, ellipse: Ellipse) -> Points:
    """0 at the centre, and 1 on the outline."""
    reach: Points = np.hypot(*((points - ellipse.center) / ellipse.radii).T)
    return reach


def _within(points: Points, area: Polygon | Ellipse) -> NDArray[np.bool_]:
    if isinstance(area, Polygon):
        return _within_corners(points, area.corners) & ~_within_corners(points, area.hole)
    reach = _reach(points, area)
    return (area.hollow <= reach) & (reach <= 1)


def _bounds(area: Polygon | Ellipse) -> tuple[Points, Points]:
    if isinstance(area, Polygon):
        return np.min(area.corners, axis=0), np.max(area.corners, axis=0)
    return np.subtract(area.center, area.radii), np.add(area.center, area.radii)


def _fill(area: Polygon | Ellipse, rows: int, rng: np.random.Generator) -> Points:
    """Cover a square around the area evenly, with more points until enough fall inside."""
    low, high = _bounds(area)
    side = (high - low).max()
    count = 2 * rows + 8
    while True:
        unit_square = (rng.random(2) + np.arange(count)[:, None] * _EVEN_STEP) % 1
        unit_square += rng.normal(0, _JITTER / np.sqrt(count), unit_square.shape)
        points: Points = low + unit_square * side
        inside = points[_within(points, area)]
        if len(inside) >= rows:
            return inside[:rows]
        count *= 2


def _around(center: Point, radius: Points, angle: Points, stretch: float = 1) -> Points:
    directions = np.column_stack([np.cos(angle), stretch * np.sin(angle)])
    points: Points = np.array(center) + radius[:, None] * directions
    return points


def _blob(blob: Blob, rows: int, rng: np.random.Generator) -> Points:
    """In the plane, a share 1 - exp(-r²/2) of a Gaussian lies within r deviations. Invert that."""
    share_within_clip = 1 - np.exp(-(blob.clip**2) / 2)
    shares = share_within_clip * rng.random(rows)
    radius = blob.deviation * np.sqrt(-2 * np.log1p(-shares))
    return _around(blob.center, radius, angle=rng.uniform(0, 2 * np.pi, rows), stretch=blob.stretch)


def _along(knots: tuple[float, ...], rows: int) -> Points:
    """A value per row, with equally many rows from each knot to the next."""
    return np.interp(np.linspace(0, 1, rows), np.linspace(0, 1, len(knots)), knots)


def _curve(curve: Curve, rows: int, rng: np.random.Generator) -> Points:
    radius = _along(curve.radii, rows) + rng.normal(0, _along(curve.noise, rows))
    return _around(curve.pole, radius, angle=np.radians(_along(curve.degrees, rows)))


def _crowded(points: Points, ellipse: Ellipse) -> Points:
    """Move each point from its reach r to r to the power of `crowding`."""
    shrinkage = _reach(points, ellipse) ** (ellipse.crowding - 1)
    moved: Points = ellipse.center + (points - ellipse.center) * shrinkage[:, None]
    return moved


def _draw(figure: Figure, rows: int, rng: np.random.Generator) -> Points:
    match figure:
        case Blob():
            return _blob(figure, rows, rng)
        case Curve():
            return _curve(figure, rows, rng)
        case Ellipse():
            return _crowded(_fill(figure, rows, rng), figure)
        case Polygon():
            return _fill(figure, rows, rng)


def _part_sizes(shape: Shape) -> NDArray[np.int64]:
    """At another size than the recipe's, each part gets one row and its share of the rest."""
    sizes = np.array([part.rows for part in shape.parts])
    if shape.rows == sizes.sum():
        return sizes
    rest = shape.rows - len(sizes)
    ends = np.round(sizes.cumsum() / sizes.sum() * rest).astype(np.int64)
    shares: NDArray[np.int64] = np.diff(ends, prepend=0)
    return shares + 1


def draw_shape(shape: Shape) -> Dataset:
    sizes, rng = _part_sizes(shape), np.random.default_rng(shape.seed)
    drawn = [_draw(part.figure, size, rng) for part, size in zip(shape.parts, sizes, strict=True)]
    labels = np.repeat([part.label for part in shape.parts], sizes)
    return labelled(np.vstack(drawn).round(DECIMALS), [labels])
