"""The recipes of generated data. datasets/generated.yaml explains their keys."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from replicate.errors import ReplicateError

MAX_GENERATED_ROWS = 50_000_000

Point = tuple[float, float]


@dataclass(frozen=True)
class Polygon:
    corners: tuple[Point, ...]
    hole: tuple[Point, ...]


@dataclass(frozen=True)
class Ellipse:
    center: Point
    radii: Point
    hollow: float  # the share of its size that stays empty


@dataclass(frozen=True)
class Blob:
    center: Point
    deviation: float
    clip: float  # in deviations


@dataclass(frozen=True)
class Curve:
    pole: Point
    radii: tuple[float, ...]
    degrees: Point
    noise: float


Figure = Polygon | Ellipse | Blob | Curve


@dataclass(frozen=True)
class Part:
    figure: Figure
    label: int  # from 1; 0 is noise
    rows: int


@dataclass(frozen=True)
class Shape:
    """Points in the plane. The parts share the rows in proportion to their own."""

    parts: tuple[Part, ...]
    seed: int
    rows: int

    def check(self, name: str) -> None:
        check_whole(name, "rows", self.rows, len(self.parts), MAX_GENERATED_ROWS)


def check_whole(name: str, key: str, value: object, least: int, most: int) -> None:
    if not (type(value) is int and least <= value <= most):
        allowed = f"a whole number from {least:,} to {most:,}"
        raise ReplicateError(f"For {name}, {key} must be {allowed}, not {value!r}.")


def _points(pairs: list[list[float]]) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in pairs)


def _figure(part: Mapping[str, Any]) -> Figure:
    if "polygon" in part:
        return Polygon(_points(part["polygon"]), _points(part.get("minus", [])))
    if "ellipse" in part:
        x, y, half_width, half_height = part["ellipse"]
        return Ellipse((x, y), (half_width, half_height), part.get("hollow", 0))
    if "gaussian" in part:
        x, y, deviation = part["gaussian"]
        return Blob((x, y), deviation, part.get("clip", math.inf))
    pole, degrees = _points([part["curve"], part["degrees"]])
    return Curve(pole, tuple(part["radii"]), degrees, part["noise"])


def shape_of(entry: Mapping[str, Any]) -> Shape:
    parts = tuple(Part(_figure(part), part["class"], part["rows"]) for part in entry["parts"])
    return Shape(parts, entry.get("seed", 0), rows=sum(part.rows for part in parts))
