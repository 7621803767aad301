"""Tell what a data set's name stands for.

A name is a stem (a catalogue name, a file or `uci:<id>`) and any suffixes, each at most once.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

from replicate.config.origins import Entry, Generated, Origin, OwnObject, origin_of
from replicate.config.reading import Reading
from replicate.config.recipes import Shape
from replicate.config.values import check_keys
from replicate.errors import ReplicateError, nearest, unknown
from replicate.names import digest

Catalogue = Mapping[str, Entry]

SCALES = ("none", "minmax", "zscore", "zscore_sample")

_LAST_SUFFIX = re.compile(r"(.+)(\+outlier|:[0-9]{1,18})")
_UCI_ID = re.compile(r"uci:([1-9][0-9]{0,8})")

Row = tuple[float, ...]


@dataclass(frozen=True)
class LeaveOut:
    """Row i, counted from 1, is left out when i mod `every` equals `at`."""

    every: int
    at: int


@dataclass(frozen=True)
class Edits:
    """What is changed in the rows that the origin gives, in this order."""

    replace_rows: tuple[tuple[int, Row], ...] = ()  # counted from 1
    leave_out: LeaveOut | None = None
    append_noise: tuple[Row, ...] = ()
    append_outlier: bool = False


@dataclass(frozen=True, eq=False)
class DataSpec:
    name: str
    seed_name: str  # the same for a file wherever it lies, and for a data set's other names
    title: str
    origin: Origin
    scale: str
    edits: Edits = field(default_factory=Edits)
    credit: str | None = None
    cite: tuple[str, ...] = ()  # keys into datasets/references.bib
    labelling_sizes: tuple[int, ...] = ()  # the classes in each labelling, if known beforehand

    @cached_property
    def key(self) -> str:
        return digest(self.name, repr(self.origin), repr(self.edits), self.scale)

    @property
    def is_generated(self) -> bool:
        return isinstance(self.origin, Generated)


@dataclass(frozen=True)
class _Name:
    stem: str  # the catalogue's own name for the set, or a file's without its folder and ending
    entry: Entry
    suffixes: tuple[str, ...] = ()

    @property
    def rows(self) -> int | None:
        return next((int(each[1:]) for each in self.suffixes if each.startswith(":")), None)


def _parse(catalogue: Catalogue, text: str) -> _Name:
    if text in catalogue:
        entry = catalogue[text]
        return _parse(catalogue, entry["same_as"]) if "same_as" in entry else _Name(text, entry)
    path = Path(text).expanduser()
    if path.is_file():
        return _Name(path.stem, {"source": "file", "path": str(path), "title": path.stem})
    if match := _UCI_ID.fullmatch(text):
        credit = f"UCI Machine Learning Repository, data set {match[1]}"
        return _Name(text, {"source": "uci", "uci": int(match[1]), "credit": credit})
    if (match := _LAST_SUFFIX.fullmatch(text)) and not text.startswith("uci:0"):
        return _with_suffix(_parse(catalogue, match[1]), match[2], text)
    if path.suffix or path.is_dir():
        beside = [str(each) for each in path.parent.glob("*") if each.is_file()]
        hint = f"Did you mean '{nearest(text, beside)}'?" if beside else "Check the path."
        raise ReplicateError(f"There is no file '{text}'. {hint}")
    raise unknown("data set", text, catalogue, "--help lists them.")


def _with_suffix(name: _Name, suffix: str, text: str) -> _Name:
    if suffix in name.suffixes:
        raise ReplicateError(f"The data set '{text}' has {suffix} twice. Give it once.")
    if suffix.startswith(":"):
        if name.entry.get("source") != "generated":
            raise ReplicateError(f"Only generated data takes a number of rows. Remove {suffix}.")
        if name.rows is not None:
            raise ReplicateError(f"The data set '{text}' has two numbers of rows. Give one.")
    return replace(name, suffixes=(*name.suffixes, suffix))


def _edits(name: _Name) -> Edits:
    entry = name.entry
    replaced = entry.get("replace_rows", {})
    return Edits(
        replace_rows=tuple((number, tuple(row)) for number, row in replaced.items()),
        leave_out=LeaveOut(**entry["leave_out"]) if "leave_out" in entry else None,
        append_noise=tuple(tuple(row) for row in entry.get("append_noise", [])),
        append_outlier="+outlier" in name.suffixes,
    )


def _origin(name: _Name, reading: Reading) -> Origin:
    origin = origin_of(name.stem, name.entry, reading)
    if isinstance(origin, Generated) and name.rows is not None:
        return replace(origin, rows=name.rows)
    return origin


def _settings_of(origin: Origin) -> dict[str, Any]:
    return {"rows": origin.rows} if isinstance(origin, Shape) else {}


def _with_settings(origin: Origin, settings: Mapping[str, Any], name: str) -> Origin:
    if not isinstance(origin, Generated):
        if settings:
            raise ReplicateError(f"The data set {name} has no settings. Remove {min(settings)}.")
        return origin
    check_keys(settings, _settings_of(origin), f"setting of {name} called")
    changed = replace(origin, **settings)
    changed.check(name)
    return changed


def default_settings(catalogue: Catalogue, name: str) -> dict[str, Any]:
    """The keys of `dataset.<name>`, with their defaults."""
    return _settings_of(_origin(_parse(catalogue, name), Reading()))


def data_spec(
    catalogue: Catalogue,
    name: str,
    item: object,
    scale: str,
    reading: Reading,
    settings: Mapping[str, Any] = {},
) -> DataSpec:
    """`item` is a name, a path or data from Python; `name` is what the results call it."""
    if scale not in SCALES:
        raise unknown("scale", scale, SCALES)
    if not isinstance(item, str | PathLike):
        given = _with_settings(OwnObject(item, id(item), reading), settings, name)
        return DataSpec(name=name, seed_name=name, title=name, origin=given, scale=scale)
    parsed = _parse(catalogue, str(item))
    named_origin = _origin(parsed, reading)
    origin = _with_settings(named_origin, settings, name)
    if isinstance(origin, Shape) and origin != named_origin:  # `rows=500` seeds as `:500` does
        others = [suffix for suffix in parsed.suffixes if not suffix.startswith(":")]
        parsed = replace(parsed, suffixes=(f":{origin.rows}", *others))
    entry, is_renamed = parsed.entry, name != str(item)
    return DataSpec(
        name=name,
        seed_name=parsed.stem + "".join(parsed.suffixes),
        title=name if is_renamed else entry.get("title", parsed.stem) + "".join(parsed.suffixes),
        origin=origin,
        scale=scale,
        edits=_edits(parsed),
        credit=entry.get("credit"),
        cite=tuple(entry.get("cite", ())),
        labelling_sizes=tuple(entry.get("classes", ())),
    )
