"""Where a data set's rows come from: one type for each kind of catalogue entry."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from replicate.config.reading import READING_KEYS, Reading
from replicate.config.recipes import Gaussians, Shape, gaussians_of, shape_of
from replicate.config.values import as_list, check_keys
from replicate.errors import ReplicateError, unknown

Entry = Mapping[str, Any]  # as written in YAML

_ABOUT_KEYS = ("title", "aliases", "credit", "cite", "other_versions", "shape", "classes")
_FILE_KEYS = ("source", "path", *READING_KEYS, *_ABOUT_KEYS)


@dataclass(frozen=True)
class Shipped:
    loader: str  # a function of sklearn.datasets


@dataclass(frozen=True)
class Battery:
    """A set of Gagolewski's collection."""

    name: str
    points_sha256: str
    labellings_sha256: tuple[str, ...]


@dataclass(frozen=True)
class UciApi:
    id: int


@dataclass(frozen=True)
class UciArchive:
    """A table of numbers in one of UCI's zip files. datasets/uci.yaml explains the keys."""

    id: int
    name: str
    member: str
    class_column: Literal["first", "last"] | None = None
    skip_columns: int = 0
    first_rows: int | None = None


@dataclass(frozen=True)
class KnownTable:
    """A CSV file that the catalogue describes, so that a copy can be checked by its shape."""

    path: str  # within a mirror
    address: UciApi | UciArchive | None  # None if only a mirror can have it
    rows: int
    features: int
    classes: int
    rows_with_gaps: int


@dataclass(frozen=True)
class OtherUciTable:
    """Any other UCI set. It is read as a user's file is."""

    id: int
    reading: Reading


@dataclass(frozen=True)
class OwnFile:
    path: Path
    reading: Reading


@dataclass(frozen=True, eq=False)
class OwnObject:
    """Data passed from Python."""

    given: object = field(repr=False)
    identity: int  # stands for `given` in a key, since an array's repr leaves values out
    reading: Reading


Generated = Shape | Gaussians
Fetched = Battery | KnownTable | OtherUciTable
Origin = Shipped | Generated | Fetched | OwnFile | OwnObject


def _reading(entry: Entry, chosen: Reading) -> Reading:
    """The entry's keys for reading, under those that the user has set."""
    values = {key: entry[key] for key in READING_KEYS if key in entry}
    for key in READING_KEYS:
        if getattr(chosen, key) not in (None, getattr(Reading(), key)):
            values[key] = getattr(chosen, key)
    if values.get("columns") is not None:
        values["columns"] = tuple(as_list(values["columns"]))
    return Reading(**values)


def _known_table(path: str, address: UciApi | UciArchive | None, entry: Entry) -> KnownTable:
    rows, features = entry["shape"]
    (classes,) = entry.get("classes", [0])
    return KnownTable(path, address, rows, features, classes, entry.get("rows_with_gaps", 0))


def origin_of(name: str, entry: Entry, reading: Reading) -> Origin:
    match entry.get("source"):
        case "sklearn":
            return Shipped(entry["loader"])
        case "generated":
            return shape_of(entry)
        case "gaussians":
            return gaussians_of(entry["settings"], name)
        case "battery":
            points, *labellings = entry["sha256"]
            return Battery(name, points, tuple(labellings))
        case "mirror":
            return _known_table(f"other/{name}.csv", None, entry)
        case "uci" if "archive" in entry:
            archive = UciArchive(entry["uci"], **entry["archive"])
            return _known_table(f"uci/{name}.csv", archive, entry)
        case "uci" if "shape" in entry:
            return _known_table(f"uci/{name}.csv", UciApi(entry["uci"]), entry)
        case "uci":
            return OtherUciTable(entry["uci"], _reading(entry, reading))
        case "file":
            check_keys(entry, _FILE_KEYS, f"key in the data set {name} called")
            return OwnFile(Path(entry["path"]), _reading(entry, reading))
        case None:
            raise ReplicateError(f"The data set {name} needs a 'path' to its file.")
    kinds = ("sklearn", "generated", "gaussians", "battery", "mirror", "uci", "file")
    raise unknown("source of data", entry["source"], kinds)
