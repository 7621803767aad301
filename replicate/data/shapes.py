"""Draw the generated data sets from their recipes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from replicate.data.dataset import Dataset, labelled

Points = NDArray[np.float64]

# Steps of this size, taken modulo one, cover the unit square evenly, as hand-placed points do.
_EVEN_STEP = 1 / 1.324717957244746 ** np.array([1, 2])


def _inside(points: Points, corners: Any) -> NDArray[np.bool_]:
    x, y = points.T
    inside = np.zeros(len(points), bool)
    for (x1, y1), (x2, y2) in zip(corners, [*corners[1:], corners[0]], strict=True):
        if y1 != y2:
            inside ^= ((y1 > y) != (y2 > y)) & (x < x1 + (y - y1) * (x2 - x1) / (y2 - y1))
    return inside


def _fill(part: dict[str, Any], rows: int, rng: np.random.Generator) -> Points:
    if "polygon" in part:
        low, high = np.min(part["polygon"], axis=0), np.max(part["polygon"], axis=0)
    else:
        center, radii = np.reshape(part["ellipse"], (2, 2))
        low, high = center - radii, center + radii
    count = 2 * rows + 8
    while True:
        square = (rng.random(2) + np.arange(count)[:, None] * _EVEN_STEP) % 1
        square += rng.normal(0, 0.1 / np.sqrt(count), square.shape)
        points: Points = low + square * (high - low).max()
        if "polygon" in part:
            keep = _inside(points, part["polygon"]) & ~_inside(points, part.get("minus", [low]))
        else:
            reach = np.hypot(*((points - center) / radii).T)
            keep = (part.get("hollow", 0) <= reach) & (reach <= 1)
        if keep.sum() >= rows:
            return points[keep][:rows]
        count *= 2


def _draw(part: dict[str, Any], rows: int, rng: np.random.Generator) -> Any:
    if "gaussian" in part:
        *center, deviation = part["gaussian"]
        within = 1 - np.exp(-(part.get("clip", np.inf) ** 2) / 2)
        radius = deviation * np.sqrt(-2 * np.log1p(-within * rng.random(rows)))
        angle = rng.uniform(0, 2 * np.pi, rows)
    elif "curve" in part:
        center, along = part["curve"], np.linspace(0, 1, rows)
        radius = np.interp(along, np.linspace(0, 1, len(part["radii"])), part["radii"])
        radius += rng.normal(0, part["noise"], rows)
        angle = np.radians(np.linspace(part["degrees"][0], part["degrees"][1], rows))
    else:
        return _fill(part, rows, rng)
    return center + radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])


def generate(entry: dict[str, Any]) -> Dataset:
    parts = entry["parts"]
    sizes = np.array([part["rows"] for part in parts])
    if entry.get("rows", sizes.sum()) != sizes.sum():  # every part keeps at least one row
        ends = np.round(sizes.cumsum() / sizes.sum() * (entry["rows"] - len(parts))).astype(int)
        sizes = np.diff(ends, prepend=0) + 1
    rng = np.random.default_rng(entry.get("seed", 0))
    X = np.vstack([_draw(part, size, rng) for part, size in zip(parts, sizes, strict=True)])
    # Rounding hides last-digit differences between platforms' sines and logarithms.
    return labelled(X.round(6), [np.repeat([part["class"] for part in parts], sizes)])
