"""Weka's ARFF, dense or sparse.

liac-arff reads it. But it takes less than Weka does (no dates, tabs, ranges, weights, or comments
after a value), and it cuts the fraction off a value declared as an integer. So each line is first
respelled in the plainest form, in its place, so that errors name the right line.
"""

import io
import re
from pathlib import Path

import numpy as np
import pandas as pd

from replicate.data.files import check_shape
from replicate.data.table import RawTable, numbered
from replicate.data.text import SAMPLE_CHARACTERS, plain_number
from replicate.errors import ReplicateError, shortened

_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_BETWEEN_COMMAS = re.compile(rf"{_QUOTED}|[^\s,][^,]*")
_BETWEEN_SPACES = re.compile(rf"{_QUOTED}|\S+")
_NEEDS_CARE = re.compile(r"[\s'\"{}]")
_BEFORE_COMMENT = re.compile(rf"(?:{_QUOTED}|[^%'\"]+)*")
_WEIGHT = re.compile(r",\s*\{\s*[\d.]+\s*\}$")
_TYPES = {
    "numeric": "numeric",
    "real": "numeric",
    "integer": "numeric",
    "string": "string",
    "date": "string",
}


def recognises(text: str) -> bool:
    head = text[:SAMPLE_CHARACTERS].lower()
    return "@attribute" in head and "@relation" in head


def read(text: str, path: Path) -> RawTable:
    import arff

    lines = [_without_comment(line).strip() for line in io.StringIO(text, newline=None)]
    data_line = next((at for at, line in enumerate(lines) if line.lower() == "@data"), None)
    if data_line is None:
        raise ReplicateError(f"{path} has attributes but no line @data. Check the file.")
    header, rows = lines[:data_line], lines[data_line + 1 :]
    names = [match[1].strip("'\"") for match in map(_ATTRIBUTE.fullmatch, header) if match]
    check_shape(sum(map(bool, rows)), len(names), path)
    plain_lines = [*_plain_header(header, path), "@data", *map(_plain_row, rows)]
    try:
        content = arff.load(plain_lines)
    except arff.ArffException as error:
        raise ReplicateError(
            f"In {path}: {shortened(str(error)).rstrip('.')}. Correct it."
        ) from None

    cells = np.array(content.pop("data"), object).reshape(-1, len(names))
    types = [declared for _, declared in content["attributes"]]
    columns = {at: _column(cells[:, at], declared) for at, declared in enumerate(types)}
    table = RawTable(numbered(pd.DataFrame(columns).set_axis(names, axis=1)))
    if isinstance(types[-1], list):
        table.usual_label = len(types)
    if any(map(_WEIGHT.search, rows)):
        table.notes.append("The rows' weights are not used.")
    return table


def _without_comment(line: str) -> str:
    if "%" not in line:
        return line
    before = _BEFORE_COMMENT.match(line)
    return before[0] if before and line[before.end() :].startswith("%") else line


def _plain_header(lines: list[str], path: Path) -> list[str]:
    """Attributes are named by their line, since the library refuses some names and all repeats."""
    plain = []
    for number, line in enumerate(lines, 1):
        if attribute := _ATTRIBUTE.fullmatch(line):
            plain.append(f"@attribute line{number} {_plain_type(attribute[2], number, path)}")
        else:
            plain.append("@relation data" if line.lower().startswith("@relation") else "")
    return plain


def _plain_type(declared: str, number: int, path: Path) -> str:
    if declared.startswith("{") and declared.endswith("}"):
        return "{" + _plain_values(declared[1:-1]) + "}"
    keyword = re.split(r"\W", declared)[0].lower()
    if keyword not in _TYPES:
        raise ReplicateError(
            f"Line {number} of {path} has the type '{declared}', which is not read. "
            "Use numeric, string, date or {a,b}."
        )
    return _TYPES[keyword]


def _plain_row(line: str) -> str:
    line = _WEIGHT.sub("", line) if line.endswith("}") else line
    return line if line.startswith("{") else _plain_values(line)


def _plain_values(text: str) -> str:
    """With a comma between values, and quotes around those that need them."""
    if not _NEEDS_CARE.search(text):
        return text.removesuffix(",")
    text = text.rstrip(", ")
    has_commas = "," in re.sub(_QUOTED, "", text)
    values = (_BETWEEN_COMMAS if has_commas else _BETWEEN_SPACES).findall(text)
    return ",".join(_quoted(value.strip()) for value in values)


def _quoted(value: str) -> str:
    if value.startswith(("'", '"')) or not _NEEDS_CARE.search(value):
        return value
    return "'" + value.replace("'", r"\'") + "'"


def _column(cells: np.ndarray, declared: str | list[str]) -> pd.Series:
    """Nominal values that are all numbers are numbers. Other text stands as it is written."""
    if declared == "NUMERIC":
        return pd.Series(cells.astype(np.float64))
    if isinstance(declared, list):
        numbers = {plain_number(value, "point") for value in declared}
        if numbers == set(declared) and len(set(map(float, declared))) == len(declared):
            return pd.Series(cells.astype(np.float64))
    return pd.Series(cells, dtype="category")
