"""Read a user's file, or a Python object, into a table with named columns."""

import io
import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from replicate.data.header import find_header
from replicate.data.text import SAMPLE_ROWS, check_size, read_text, split_rows
from replicate.errors import ReplicateError, listing, one_line, unknown

Options = dict[str, Any]


@dataclass
class RawTable:
    frame: pd.DataFrame  # its index numbers the rows as the user sees them
    separator: str = ""
    notes: list[str] = field(default_factory=list)
    is_typed_in: bool = False  # text or a spreadsheet, where empty rows and totals occur
    roles_are_known: bool = False  # given as X, or as (X, y)


def _named(
    body: pd.DataFrame, header: list[str], notes: list[str], separator: str = ""
) -> RawTable:
    if header and len(header) == body.shape[1] - 1 and body.iloc[:, -1].notna().any():
        header = ["", *header]  # R writes no heading over its row names
    names = [*header, *[""] * body.shape[1]][: body.shape[1]]
    return RawTable(body.set_axis(names, axis=1), separator, notes, is_typed_in=True)


def _text(path: Path, options: Options) -> RawTable:
    text = read_text(path)
    separator, rows = split_rows(text, SAMPLE_ROWS)
    header, first, notes = find_header(rows, options.get("header"), path)
    width = max(len(row) for line, row in rows.items() if line >= first)
    with warnings.catch_warnings():
        warnings.simplefilter("error", pd.errors.ParserWarning)  # it would cut off long rows
        body = pd.read_csv(
            io.BytesIO(text.encode()),
            sep=r"\s+" if separator == " " else separator,
            names=range(max(width, len(header))),
            index_col=False,
            skiprows=first - 1,
            skip_blank_lines=False,
            skipinitialspace=True,
            keep_default_na=False,
            na_values=[""],
            low_memory=False,
            # With decimal commas, "1.234" is not what pandas would make of it.
            dtype=str if options.get("decimal") == "comma" or _has_commas(rows, first) else None,
        )
    body.index += first
    return _named(body, header, notes, separator)


def _has_commas(rows: dict[int, list[str]], first: int) -> bool:
    cells = (cell for line, row in rows.items() if line >= first for cell in row)
    return any(re.search(r"\d,\d", cell) for cell in cells)


def _excel(path: Path, options: Options) -> RawTable:
    book = pd.read_excel(path, None, header=None, keep_default_na=False, na_values=[""])
    sheets = {name: sheet for name, sheet in book.items() if not sheet.empty}
    if not sheets:
        raise ReplicateError(f"{path} is empty.")
    if (wanted := options.get("sheet")) is not None:
        names = [name for name in sheets if name.casefold() == str(wanted).casefold()]
        if not names:
            raise unknown(f"sheet in {path} called", wanted, sheets)
    else:
        names = [name for name, sheet in sheets.items() if min(sheet.shape) > 1] or list(sheets)
        if len(names) > 1:
            raise ReplicateError(f"{path} has the sheets {listing(names)}. Pick one with sheet=.")
    sheet = sheets[names[0]].dropna(how="all").dropna(how="all", axis=1)
    sheet.index += 1
    rows = {
        line: ["" if pd.isna(cell) else str(cell).strip().removesuffix(".0") for cell in row]
        for line, *row in sheet.head(SAMPLE_ROWS).itertuples()
    }
    header, first, notes = find_header(rows, options.get("header"), path)
    notes += [f"Read the sheet {names[0]}."] if len(sheets) > 1 else []
    return _named(sheet.loc[first:].infer_objects(), header, notes)


def _numbered(frame: pd.DataFrame) -> RawTable:
    numbered = isinstance(frame.columns, pd.RangeIndex)
    names = ["" if numbered else str(name) for name in frame.columns]
    return RawTable(frame.set_axis(names, axis=1).set_axis(range(1, len(frame) + 1)))


def _arff(path: Path, options: Options) -> RawTable:
    from scipy.io import arff

    # SciPy holds nominal values as ASCII, so accents pass through it as escapes.
    escaped = read_text(path).encode("ascii", "backslashreplace").decode()
    frame = pd.DataFrame(arff.loadarff(io.StringIO(escaped, newline=None))[0])
    for name in frame.select_dtypes(exclude=["number", "datetime"]):
        frame[name] = frame[name].str.decode("unicode_escape").astype("category")
    return _numbered(frame.rename(columns=lambda name: name.encode().decode("unicode_escape")))


def _array(values: Any, name: object) -> RawTable:
    array = np.asarray(values)
    if array.ndim not in (1, 2):
        raise ReplicateError(f"{name} has the shape {array.shape}. Give one row per point.")
    return _numbered(pd.DataFrame(array))


_READERS: dict[str, Callable[[Path, Options], RawTable]] = {
    ".xlsx": _excel,
    ".xlsm": _excel,
    ".arff": _arff,
    ".parquet": lambda path, _: _numbered(pd.read_parquet(path)),
    ".npy": lambda path, _: _array(np.load(path), path),
}
_UNREAD = (".xls", ".ods", ".json", ".npz", ".mat", ".pkl", ".gz", ".zip", ".pdf", ".xml", ".html")


def read_table(path: Path, options: Options) -> RawTable:
    suffix = path.suffix.lower()
    if suffix in _UNREAD:
        raise ReplicateError(f"{suffix} is not read. Save {path} as CSV, {', '.join(_READERS)}.")
    try:
        check_size(path)
        return _READERS.get(suffix, _text)(path, options)
    except ReplicateError:
        raise
    except Exception as error:  # each reader has errors of its own for a damaged file
        raise ReplicateError(f"Cannot read {path} ({one_line(error)}). Check the file.") from None


def from_python(given: Any, name: str) -> RawTable:
    """A DataFrame is read like a file. An array is all features, and (X, y) adds the classes."""
    if isinstance(given, pd.DataFrame):
        return _numbered(given)
    X, y = given if isinstance(given, tuple) and len(given) == 2 else (given, None)
    table = _numbered(X) if isinstance(X, pd.DataFrame) else _array(X, name)
    table.roles_are_known = not isinstance(X, pd.DataFrame)
    if y is not None:
        if np.shape(y) != (len(table.frame),):
            raise ReplicateError(f"{name} has {len(table.frame)} rows, but y is {np.shape(y)}.")
        table.frame.insert(0, "class", np.asarray(y), allow_duplicates=True)
    return table
