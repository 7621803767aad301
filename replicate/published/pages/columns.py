"""Find a table's columns from the way its cells stand over one another."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from replicate.published.pages.lines import TOLERANCES, Bar, Line, Span, Word, gap, joined, overlap
from replicate.published.values import is_entry, is_missing


@dataclass(eq=False)
class Column:
    left: float
    right: float
    cells: dict[int, Word] = field(default_factory=dict)  # by the row

    @property
    def holds_numbers(self) -> bool:
        return 2 * sum(is_entry(cell.text) for cell in self.cells.values()) > len(self.cells)

    def widen(self, span: Span) -> None:
        self.left, self.right = min(self.left, span.left), max(self.right, span.right)


def bars_beside(line: Line, bars: Sequence[Bar]) -> list[float]:
    """The stems of letters look like bars too, but lie within words."""
    places = (bar.place for bar in bars if bar.top < line.baseline - line.size / 3 < bar.bottom)
    return [at for at in places if not any(word.left <= at <= word.right for word in line.words)]


def _widest_space(before: str, after: str, label_space: float) -> float:
    """That can lie between two parts of one cell."""
    if before.endswith(("=", ",")) or after.startswith("="):
        return TOLERANCES.label_space
    if is_entry(before) and is_entry(after):
        return -1
    if re.match(r"-?\d*\.\d", after) or is_missing(after):
        return TOLERANCES.word_space * 0.85  # less than a space in plain text
    if re.fullmatch(r"\d\d?", after):  # "Data 1"
        return TOLERANCES.wide_space
    return TOLERANCES.word_space if is_entry(before) or is_entry(after) else label_space


def cells_of(line: Line, bars: Sequence[Bar], label_space: float) -> list[list[Word]]:
    places = bars_beside(line, bars)
    cells = [[line.tokens[0]]]
    for token in line.tokens[1:]:
        last = cells[-1][-1]
        is_barred = any(last.right <= place <= token.left for place in places)
        if not is_barred and gap(last, token) <= _widest_space(last.text, token.text, label_space):
            cells[-1].append(token)
        else:
            cells.append([token])
    return cells


def overlapped(span: Span, columns: Sequence[Column]) -> list[int]:
    return [j for j, column in enumerate(columns) if overlap(span, column) > 0]


def nearest(span: Span, columns: Sequence[Column]) -> int:
    return max(range(len(columns)), key=lambda j: overlap(span, columns[j]))


def _merged(columns: Sequence[Column]) -> Column | None:
    """None if a row has cells in two of them."""
    cells = {row: cell for column in columns for row, cell in column.cells.items()}
    if len(cells) < sum(len(column.cells) for column in columns):
        return None
    return Column(min(it.left for it in columns), max(it.right for it in columns), cells)


def columns_of(rows: Sequence[Sequence[Word]]) -> list[Column]:
    """Narrow cells come first, so that a wide one is seen to span the columns that they make."""
    columns: list[Column] = []
    cells = [(i, cell) for i, row in enumerate(rows) for cell in row]
    for i, cell in sorted(cells, key=lambda pair: pair[1].right - pair[1].left):
        under = [columns[j] for j in overlapped(cell, columns)]
        if whole := _merged(under) if under else Column(cell.left, cell.right):
            whole.widen(cell)
            whole.cells.setdefault(i, cell)
            columns = [*(column for column in columns if column not in under), whole]
    result: list[Column] = []
    for column in sorted(columns, key=lambda column: column.left):
        # A centred dash may stand clear of the numbers in its column.
        pair = [*result[-1:], column]
        is_stray = any(all(is_missing(c.text) for c in it.cells.values()) for it in pair)
        if result and is_stray and (whole := _merged(pair)):
            result[-1] = whole
        else:
            result.append(column)
    return result


def drifting_columns(rows: Sequence[Sequence[Word]]) -> list[Column]:
    """In text, the fullest rows give the columns by their order."""
    count = max(map(len, rows))
    full = [row for row in rows if len(row) == count]
    columns = []
    for cells in zip(*full, strict=True):
        usual = sorted(cells, key=lambda cell: cell.left)[len(cells) // 2]
        extent = joined([cell for cell in cells if overlap(cell, usual) > 0])
        columns.append(Column(extent.left, extent.right, dict(enumerate(cells))))
    return columns
