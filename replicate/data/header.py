"""Tell a table's header from the title above it and the data below."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from pandas.api.types import is_numeric_dtype

from replicate.data.names import means_classes, means_identifier
from replicate.data.spelling import is_amount, is_missing, split_amount
from replicate.data.table import RawTable
from replicate.data.text import SAMPLE_ROWS, Rows, is_number
from replicate.errors import ReplicateError

_NARROW = 4  # columns. In such a table, a short row may as well be a point with a cell missing.
_NEAR = 9  # A first row this close to the whole numbers below it is one of them.
_LONG_COUNT = 10  # cells. No point counts up for so long by chance.
_NO_COMMENT = re.compile(r"#(\d+|N/A|[A-Z/0]+[!?])")  # a row's number, or a spreadsheet's error


@dataclass(frozen=True)
class Header:
    names: list[str]  # empty if the table has no header
    first_row: int  # of the data
    notes: list[str]


class _Layout:
    """What a row of data looks like, judged by the second half of the sample."""

    def __init__(self, rows: Rows) -> None:
        self.data = list(rows.values())[len(rows) // 2 :]
        self.numeric = self._columns_mostly(is_amount)
        self._plain = self._columns_mostly(is_number)  # over these, "400 nm" is a heading
        widths = Counter(_filled(row) for row in self.data)
        self.width = max(widths, key=widths.__getitem__, default=0)
        self._rows = rows

    def _columns_mostly(self, test: Callable[[str], bool]) -> set[int]:
        counts = Counter(at for row in self.data for at, cell in enumerate(row) if test(cell))
        return {at for at, count in counts.items() if count > len(self.data) / 2}

    def _is_word(self, at: int, cell: str) -> bool:
        if is_number(cell):
            return False
        _, unit = split_amount(cell)
        return not is_amount(cell) or (bool(unit) and at in self._plain)

    def is_words(self, row: list[str]) -> bool:
        """Mostly words where the data has numbers, or a heading such as "class"."""
        places = [at for at in self.numeric if at < len(row) and not is_missing(row[at])]
        n_words = sum(self._is_word(at, row[at]) for at in places)
        return 2 * n_words > len(places) or self.names_classes(row)

    def names_classes(self, row: list[str]) -> bool:
        # A class may itself be called "target".
        return any(means_classes(cell) and not self._recurs(at, row) for at, cell in enumerate(row))

    def is_title(self, row: list[str]) -> bool:
        """A comment, or a short row that starts with a word where the data has a number."""
        if row[0].startswith("#") and not _NO_COMMENT.fullmatch(row[0]):
            return True
        starts_with_word = bool(row[0]) and not is_amount(row[0])
        stands_alone = _filled(row) == 1 and not self._recurs(0, row)
        word_is_unusual = 0 in self.numeric or self.width > _NARROW or stands_alone
        return _filled(row) < self.width and starts_with_word and word_is_unusual

    def is_units(self, row: list[str]) -> bool:
        """Whether a row under the header has words or dashes, and nothing that the data has."""
        if any(is_amount(cell) or self._recurs(at, row) for at, cell in enumerate(row) if cell):
            return False
        return self.is_words(row) or set(row) <= {"", "-", "–"}

    def _recurs(self, at: int, row: list[str]) -> bool:
        others = (other for other in self._rows.values() if other != row and at < len(other))
        return any(other[at] == row[at] and any(map(is_amount, other)) for other in others)


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def find_header(rows: Rows, has_header: bool | None, path: Path) -> Header:
    layout = _Layout(rows)
    if len(rows) == 1 and layout.width > 1 and not layout.numeric:
        raise ReplicateError(f"{path} has a header and no data.")
    if not layout.numeric:
        raise ReplicateError(f"{path} has no column of numbers. Save it as CSV, a point per row.")
    points = (n for n, row in rows.items() if not (layout.is_words(row) or layout.is_title(row)))
    first_point = next(points, None)
    if first_point is None:
        raise ReplicateError(f"{path} has no rows of numbers. Save it as CSV, a point per row.")
    top = _row_of_names({n: row for n, row in rows.items() if n < first_point}, layout)
    if top is None and has_header is None:
        has_header = _is_numbered_header(rows, first_point, path)
    if top is None and has_header:
        top = first_point
    start = top or first_point
    notes = [f"Skipped the lines above row {start}."] if start > min(rows) else []
    if top is None or has_header is False:
        return Header([], start, notes)

    below = [n for n in rows if n > top]
    if below and layout.is_units(rows[below[0]]):
        notes.append(f"Skipped row {below.pop(0)}, which has units or comments.")
    if not below:
        raise ReplicateError(f"{path} has a header and no data.")
    return Header(_names(rows[top], layout), below[0], notes)


def _row_of_names(above: Rows, layout: _Layout) -> int | None:
    """Which of the rows above the first point is the header."""

    def merit(line: int) -> tuple[bool, int, int]:
        # A row of units or of group names repeats itself. Of equals, the lower one is the header.
        variety = min(len(set(above[line]) - {""}), layout.width)
        return variety == layout.width and layout.names_classes(above[line]), variety, line

    wide = [n for n, row in above.items() if 2 * _filled(row) > layout.width]
    return max((line for line in wide if layout.is_words(above[line])), key=merit, default=None)


def _names(row: list[str], layout: _Layout) -> list[str]:
    if row[0] in ("#", "%") and len(row) > len(layout.data[-1]):  # NumPy's "# x y"
        row = row[1:]
    return [row[0].lstrip("# ") or row[0], *row[1:]]


def _counted(row: list[str]) -> list[int]:
    """The row's numbers if they count up, as in 0,1,2 or 2019,2020, and otherwise none."""
    numbers = [int(cell) for cell in row if cell.isdecimal()]
    if len(numbers) < 2 or len(numbers) != sum(map(is_number, row)):
        return []
    if len(numbers) > _LONG_COUNT and numbers[-1] == numbers[0] == 0:
        numbers.pop()  # pandas numbers an appended column of classes from 0 again
    return numbers if numbers == list(range(numbers[0], numbers[0] + len(numbers))) else []


def _is_numbered_header(rows: Rows, line: int, path: Path) -> bool:
    row = rows[line]
    counted = _counted(row)
    if not counted:
        return False
    lowest = counted[0]
    if lowest == 0 and not row[0]:  # as pandas writes an array with its index
        return True
    places = [at for at, cell in enumerate(row) if cell.isdecimal()]
    below = [other for number, other in rows.items() if number > line]
    cells = [other[at] for other in below for at in places if at < len(other)]
    whole = [int(cell) for cell in cells if cell.removeprefix("-").isdecimal()]
    if 2 * len(whole) > len(cells) and min(whole) - _NEAR <= lowest <= max(whole) + _NEAR:
        is_like_next = _counted(below[0]) or sorted(below[0]) == sorted(row)  # as in rankings
        if len(counted) < _LONG_COUNT or is_like_next:
            return False
    if lowest == 0 and len(places) > 2:
        return True
    raise ReplicateError(
        f"Row {line} of {path} ({', '.join(row[:4])}) may be a header or a point. "
        "Say header=true or header=false."
    )


def under_header(body: pd.DataFrame, header: Header, separator: str = "") -> RawTable:
    """The rows of data, with the header's names."""
    names = header.names
    if names and len(names) == body.shape[1] - 1 and _has_row_names(body, names):
        names = ["", *names]
    names = names + [""] * (body.shape[1] - len(names))
    return RawTable(body.set_axis(names, axis=1), list(header.notes), separator, is_typed_in=True)


def _has_row_names(body: pd.DataFrame, names: list[str]) -> bool:
    """R writes no heading over its row names. But the missing heading may also be the last."""
    sample = body.head(SAMPLE_ROWS).dropna(how="all")
    first, last = sample.iloc[:, 0], sample.iloc[:, -1]
    if 2 * last.count() <= len(sample):
        return False
    if not first.count():  # the rows are indented
        return True
    if not first.is_unique or means_identifier(names[0]):
        return False
    if not all(str(cell).removesuffix(".0").isdecimal() for cell in first):
        return not any(is_amount(str(cell)) for cell in first)
    counts_rows = pd.to_numeric(first).diff().median() == 1
    return bool(counts_rows or is_numeric_dtype(last) or means_classes(names[-1]))
