"""Text files of classes: a plain list, a small table, Fränti's .pa, or the .cls of FCPS."""

import io
import re

import pandas as pd

from replicate.data.names import means_classes, means_identifier
from replicate.data.table import RawTable, numbered
from replicate.data.text import is_number, split_rows

_END_OF_PA_HEADER = re.compile(r"^-{5,}[ \t]*$", re.MULTILINE)


def read(text: str, n_rows: int) -> RawTable:
    lines = [line for line in io.StringIO(text, newline=None) if not _is_comment(line)]
    separator, numbered_rows = split_rows(_END_OF_PA_HEADER.split("".join(lines))[-1])
    rows = list(numbered_rows.values())
    if separator == " " and _are_phrases(rows):
        rows = [[" ".join(row)] for row in rows]
    return from_rows(rows, n_rows)


def from_rows(rows: list[list[str]], n_rows: int) -> RawTable:
    if len(rows) == 1 and n_rows > 1:  # all on one line
        rows = [[cell] for cell in rows[0] if cell]
    if not _starts_with_header(rows, n_rows):
        return RawTable(numbered(pd.DataFrame(rows, dtype=object)))
    frame = pd.DataFrame(rows[1:], dtype=object)
    unnamed = [""] * (frame.shape[1] - len(rows[0]))  # R writes no heading over its row names
    names = [*unnamed, *rows[0]][: frame.shape[1]]
    return RawTable(numbered(frame.set_axis(names, axis=1)))


def _is_comment(line: str) -> bool:
    """A class may be called #1."""
    return line.startswith(("%", "# "))


def _are_phrases(rows: list[list[str]]) -> bool:
    """Whether spaces lie within labels such as "type 2", and not after an identifier."""
    first_words = [row[0] for row in rows]
    return len(set(first_words)) < len(rows) and not is_number(first_words[-1])


def _starts_with_header(rows: list[list[str]], n_rows: int) -> bool:
    if len(rows) < 2:
        return False
    first, second = rows[:2]
    if len(first) < len(second) or not first[0]:  # over an index
        return True
    words = [cell for cell in first if cell and not is_number(cell)]
    values = {cell for row in rows[1:] for cell in row}
    if not words or not values.isdisjoint(words):
        return False
    is_named = any(means_classes(word) or means_identifier(word) for word in words)
    return is_named or all(map(is_number, values)) or len(rows) == n_rows + 1
