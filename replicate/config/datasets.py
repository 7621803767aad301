"""Tell what a data set's name stands for."""

import re
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

from replicate.config.library import Library
from replicate.errors import ReplicateError, nearest, unknown
from replicate.names import digest

MAX_GENERATED_ROWS = 50_000_000


@dataclass(frozen=True, eq=False)
class DataSpec:
    name: str
    seed_name: str  # the same for a file wherever it lies, and for a data set's aliases
    entry: dict[str, Any]  # as in the catalogue, with the options for reading
    scale: str
    given: Any = None  # data passed from Python

    @cached_property
    def key(self) -> str:
        return digest(self.name, self.entry, self.scale)


def _entry(library: Library, text: str) -> tuple[str, dict[str, Any]]:
    """The name that seeds the runs, and the catalogue entry."""
    catalogue = library.catalogue
    if text in catalogue:
        entry = catalogue[text]
        if "same_as" in entry:
            return _entry(library, entry["same_as"])
        if "source" not in entry:
            raise ReplicateError(f"The data set {text} needs a 'path' to its file.")
        return text, {"name": text} | entry
    if (path := Path(text).expanduser()).is_file():
        return path.stem, {"source": "file", "path": str(path)}
    if match := re.fullmatch(r"uci:([1-9]\d*)", text):
        credit = f"UCI Machine Learning Repository, data set {match[1]}"
        return text, {"source": "uci", "name": match[1], "uci": int(match[1]), "credit": credit}
    if text.endswith("+outlier"):
        name, entry = _entry(library, text.removesuffix("+outlier"))
        return f"{name}+outlier", entry | {"outlier": True}
    match = re.fullmatch(r"(.+):(\d+)", text)
    if match and "parts" in (entry := _entry(library, match[1])[1]):
        if not len(entry["parts"]) <= int(match[2]) <= MAX_GENERATED_ROWS:
            sizes = f"{len(entry['parts'])} to {MAX_GENERATED_ROWS:,}"
            raise ReplicateError(f"{match[1]} can be drawn with {sizes} rows, not {match[2]}.")
        return text, entry | {"rows": int(match[2])}
    if path.suffix or path.is_dir():
        beside = [str(each) for each in path.parent.glob("*") if each.is_file()]
        hint = f"Did you mean '{nearest(text, beside)}'?" if beside else "Check the path."
        raise ReplicateError(f"There is no file '{text}'. {hint}")
    raise unknown("data set", text, catalogue, "--help lists them.")


def data_spec(
    library: Library, name: str, item: Any, scale: str, reading: dict[str, Any]
) -> DataSpec:
    if isinstance(item, str | PathLike):
        (seed_name, entry), given = _entry(library, str(item)), None
    else:
        seed_name, entry, given = name, {"source": "python", "object": id(item)}, item
    if entry["source"] in ("file", "python", "uci") and "shape" not in entry:
        entry = entry | {k: v for k, v in reading.items() if v is not None and (v or k == "header")}
    return DataSpec(name, seed_name, entry, scale, given)
