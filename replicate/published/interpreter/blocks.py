"""Find where a grid's body starts, and which of its columns hold row labels (the stub)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from replicate.published.grid import Cell
from replicate.published.values import (
    is_entry,
    is_missing,
    spread_alone,
    values_in,
)
from replicate.published.words import (
    hint_named,
    is_spread,
    is_title,
    titled_roles,
)

Row = Sequence[Cell]
_LONGEST_STUB = 3  # columns


@dataclass(frozen=True)
class Block:
    """A stub and the columns that it labels. A table may have several side by side."""

    rows: Sequence[Row]  # of the whole grid
    header_rows: int
    stub: list[int]
    body: list[int]

    def body_rows(self) -> list[int]:
        return [i for i in range(self.header_rows, len(self.rows)) if self._is_body(self.rows[i])]

    def _is_body(self, row: Row) -> bool:
        texts = [row[j].text for j in self.body if row[j].text and not row[j].repeats_left]
        entries = sum(map(is_entry, texts))
        repeats_heading = any(titled_roles(row[j].text) for j in self.stub)
        return entries > 0 and 3 * entries >= len(texts) and not repeats_heading

    def title(self, column: int) -> str:
        """The heading over a column of the stub."""
        texts = [row[column].text for row in self.rows[: self.header_rows] if row[column].text]
        titles = [text for text in texts if is_title(text) or hint_named(text)]
        return (titles or texts or [""])[-1]


def _has_numbers(row: Row) -> bool:
    return any(values_in(cell.text) and not cell.repeats_left for cell in row)


def _heads_numbers(row: Row) -> bool:
    """Whether this is a heading such as "Method | 10 | 25 | 50"."""
    texts = [cell.text for cell in row]
    numbers = [text for text in texts if values_in(text)]
    labels = [text for text in texts if text and not values_in(text)]
    if len(labels) > len(numbers) + 1 and not values_in(texts[0]):
        return True
    are_titles = all(is_title(text) or hint_named(text) for text in labels)
    is_titled = any(is_title(text) for text in labels) or [*map(hint_named, labels)] == ["k"]
    are_counts = all(text.isdigit() for text in numbers)
    return are_titles and (is_titled or are_counts) and not values_in(texts[0])


def first_body_row(rows: Sequence[Row]) -> int:
    numeric = [i for i, row in enumerate(rows) if _has_numbers(row)]
    if not numeric:
        return len(rows)
    first = numeric[0]
    has_many_words = sum(not is_entry(cell.text) for cell in rows[first]) > _LONGEST_STUB
    is_under_headings = first > 0 and all(cell.text for cell in rows[first - 1])
    is_row_with_remarks = has_many_words and is_under_headings
    is_heading = len(numeric) > 1 and _heads_numbers(rows[first]) and not is_row_with_remarks
    return numeric[1] if is_heading else first


@dataclass(frozen=True)
class _Column:
    headings: list[str]
    texts: list[str]  # in the rows that have numbers

    @property
    def lowest(self) -> str:
        return self.headings[-1] if self.headings else ""

    @property
    def holds_labels(self) -> bool:
        filled = [text for text in self.texts if text and not is_missing(text)]
        words = sum(not is_entry(text) for text in filled)
        return 2 * words > len(filled) or not any(self.texts)


def _stubs_and_bodies(columns: Sequence[_Column]) -> Iterator[tuple[list[int], list[int]]]:
    stub: list[int] = []
    body: list[int] = []
    stub_headings: set[str] = set()
    for j, column in enumerate(columns):
        is_hint = hint_named(column.lowest)
        is_titled = any(map(titled_roles, column.headings))
        is_stub_again = column.lowest in stub_headings or is_titled or not stub_headings
        if body and column.holds_labels and is_stub_again and not is_hint:
            yield stub, body
            stub, body = [], []
        holds_numbered_names = j == 0 and titled_roles(column.lowest)
        if not body and (column.holds_labels or is_hint or holds_numbered_names):
            stub.append(j)
            stub_headings.add(column.lowest)
        else:
            body.append(j)
    if body:
        yield stub, body


def _with_spreads_raised(block: Block) -> Block:
    """Move a row of "(0.02)" or "±0.02" into the results above it."""
    rows = [list(row) for row in block.rows]
    for above, row in pairwise(rows):
        texts = [row[j].text for j in block.body if row[j].text and not is_missing(row[j].text)]
        labels = [row[j].text for j in block.stub if not row[j].repeats_above]
        is_unlabelled = all(not text or is_spread(text) for text in labels)
        if texts and all(map(spread_alone, texts)) and is_unlabelled:
            for j in block.body:
                if spread_alone(row[j].text):
                    above[j] = replace(above[j], text=f"{above[j].text} {row[j].text}")
            for j in block.stub + block.body:
                row[j] = Cell()
    return replace(block, rows=rows)


def blocks_of(rows: Sequence[Row], header_rows: int) -> list[Block]:
    numeric = [row for row in rows[header_rows:] if _has_numbers(row)]
    columns = [
        _Column(
            [row[j].text for row in rows[:header_rows] if row[j].text],
            [row[j].text for row in numeric],
        )
        for j in range(len(rows[0]) if numeric else 0)
    ]
    parts = list(_stubs_and_bodies(columns))
    labels = [j for j, column in enumerate(columns) if column.holds_labels]
    are_distinct = len({columns[j].lowest for j in labels}) == len(labels)
    if parts and labels and are_distinct and labels[0] > parts[0][1][0]:  # they are not on the left
        stub = sorted(parts[0][0] + labels)
        parts = [(stub, [j for j in range(len(columns)) if j not in stub])]
    blocks = []
    for stub, body in parts:
        # In "Data set | Method | ACC | Method | ACC", the second block shares the first column.
        first_stub = parts[0][0]
        shared = first_stub[: max(len(first_stub) - len(stub), 0)]
        blocks.append(_with_spreads_raised(Block(rows, header_rows, shared + stub, body)))
    return blocks
