"""Find where a grid's body starts, and which of its columns hold row labels (the stub)."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from replicate.published.grid import Cell, in_one_line
from replicate.published.values import is_entry, is_missing, spread_alone, values_in
from replicate.published.words import hint_named, is_spread, is_title, is_word, titled_roles

Row = Sequence[Cell]


@dataclass(frozen=True)
class Block:
    """A stub and the columns that it labels. A table may have several side by side."""

    rows: Sequence[Row]  # of the whole grid
    header_rows: int
    stub: list[int]
    body: list[int]
    has_neighbours: bool = False

    def texts(self, i: int, columns: Sequence[int]) -> list[str]:
        """What is printed in these columns of a row."""
        cells = (self.rows[i][j] for j in columns)
        return [it.text for it in cells if it.text and not (it.repeats_left or it.repeats_above)]

    @cached_property
    def body_rows(self) -> list[int]:
        return [i for i in range(self.header_rows, len(self.rows)) if self._is_body(i)]

    def _is_body(self, i: int) -> bool:
        texts, labels = self.texts(i, self.body), self.texts(i, self.stub)
        if any(map(titled_roles, labels)) and not any(
            "." in text for text in texts if is_entry(text)
        ):
            return False
        is_of_parameters = any(is_word(label, "parameters") for label in labels)
        return bool(texts) and (is_of_parameters or 3 * sum(map(is_entry, texts)) >= len(texts))

    def title(self, column: int) -> str:
        """The heading over a column of the stub."""
        return _title([row[column].text for row in self.rows[: self.header_rows]])


def _title(lines: Sequence[str]) -> str:
    texts = list(dict.fromkeys(filter(None, lines)))
    readings = [*texts[-1:], in_one_line(texts), *texts[::-1]]
    if len(texts) == 2 and all(map(titled_roles, texts)):  # "Data set" over "Method"
        return " \\ ".join(texts[::-1])
    hints = (text for text in readings[:2] if hint_named(text))
    titles = (text for test in (titled_roles, is_title) for text in readings if test(text))
    return next(hints, None) or next(titles, readings[0])


def _has_numbers(row: Row) -> bool:
    return any(values_in(cell.text) and not cell.repeats_left for cell in row)


def _decimals(row: Row) -> int:
    return max(map(len, re.findall(r"\.(\d+)", " ".join(cell.text for cell in row))), default=0)


def _heads_numbers(above: Sequence[Row], row: Row, below: Row) -> bool:
    """Whether this is a heading such as "Method | 10 | 25 | 50"."""
    texts = [cell.text for cell in row]
    numbers = [text for text in texts if values_in(text)]
    labels = [text for text in texts if text and not is_entry(text)]
    if values_in(texts[0]) or _decimals(row) >= max(_decimals(below), 2):
        return False
    if any(map(is_title, labels)) or not labels:
        return any(map(is_title, labels)) or _decimals(row) < max(_decimals(below), 1)
    is_under_names = any(len({cell.text for cell in it[1:]} - {""}) == len(it) - 1 for it in above)
    is_titled = all(hint_named(text) or is_word(text, "conditions") for text in labels)
    return not is_under_names and (is_titled or len(labels) > len(numbers) + 1)


def first_body_row(rows: Sequence[Row]) -> int:
    numeric = [i for i, row in enumerate(rows) if _has_numbers(row)]
    if not numeric:
        return len(rows)
    first = numeric[0]
    if len(numeric) > 1 and _heads_numbers(rows[:first], rows[first], rows[numeric[1]]):
        first = numeric[1]
    while first > 1 and sum(is_missing(cell.text) for cell in rows[first - 1]) > len(rows[0]) / 2:
        first -= 1
    return first


@dataclass(frozen=True)
class _Column:
    title: str
    texts: list[str]  # in the rows that have numbers

    @cached_property
    def holds_labels(self) -> bool:
        filled = [text for text in self.texts if text and not is_missing(text)]
        words = sum(not is_entry(text) for text in filled)
        return 2 * words > len(filled) or not any(self.texts)


def _labels_rows(column: _Column, stub: Sequence[_Column], titles: Sequence[str]) -> bool:
    """Whether a column at the start of a block belongs to its stub."""
    is_own = titles.count(column.title) <= (titles.count(stub[0].title) if stub else len(titles))
    if hint_named(column.title):
        return is_own
    if column.holds_labels or (not stub and titled_roles(column.title)):
        return True
    # Numbers such as levels of noise: they are needed to tell the rows apart, and come again.
    rows = list(zip(*(it.texts for it in stub), strict=True))
    is_needed = len(set(rows)) < len(column.texts) or any("" in row for row in rows)
    repeats = 2 * len(set(column.texts) - {""}) <= len(column.texts)
    is_round = all(re.fullmatch(r"\d*(?:\.\d\d?)?%?", text) for text in column.texts)
    is_titled = is_word(column.title, "conditions") and not is_word(column.title, "metric_words")
    return is_needed and is_round and is_own and (repeats or (is_titled and not stub))


def _stubs_and_bodies(columns: Sequence[_Column]) -> Iterator[tuple[list[int], list[int]]]:
    stub: list[int] = []
    body: list[int] = []
    stub_titles: set[str] = set()
    titles = [column.title for column in columns]
    for j, column in enumerate(columns):
        is_stub_again = column.title in stub_titles or titled_roles(column.title) or not stub_titles
        if body and column.holds_labels and is_stub_again and not hint_named(column.title):
            yield stub, body
            stub, body = [], []
        if not body and _labels_rows(column, [columns[n] for n in stub], titles):
            stub.append(j)
            stub_titles.add(column.title)
        else:
            body.append(j)
    if body:
        yield stub, body


def _with_spreads_raised(block: Block) -> Block:
    """Move a row of "(0.02)" or "±0.02" into the results above it."""
    rows = [list(row) for row in block.rows]
    for above, row in pairwise(rows):
        texts = [row[j].text for j in block.body if row[j].text and not is_missing(row[j].text)]
        if texts and all(map(spread_alone, texts)):
            for j in block.body:
                if spread_alone(row[j].text):
                    above[j] = replace(above[j], text=f"{above[j].text} {row[j].text}")
                row[j] = Cell()
            for j in block.stub:
                is_same = row[j].text == above[j].text or is_spread(row[j].text)
                row[j] = Cell() if is_same else row[j]
    return replace(block, rows=rows)


def blocks_of(rows: Sequence[Row], header_rows: int) -> list[Block]:
    numeric = [row for row in rows[header_rows:] if _has_numbers(row)]
    columns = [
        _Column(
            _title([row[j].text for row in rows[:header_rows] if row[j].across == 1]),
            [row[j].text for row in numeric],
        )
        for j in range(len(rows[0]) if numeric else 0)
    ]
    parts = list(_stubs_and_bodies(columns))
    labels = [j for j, column in enumerate(columns) if column.holds_labels]
    are_distinct = len({columns[j].title for j in labels}) == len(labels)
    if parts and labels and are_distinct and labels[0] > parts[0][1][0]:  # they are not on the left
        stub = sorted(parts[0][0] + labels)
        parts = [(stub, [j for j in range(len(columns)) if j not in stub])]
    blocks = []
    for stub, body in parts:
        # In "Data set | Method | ACC | Method | ACC", the second block shares the first column.
        first_stub = parts[0][0]
        shared = first_stub[: max(len(first_stub) - len(stub), 0)]
        block = Block(rows, header_rows, shared + stub, body, has_neighbours=len(parts) > 1)
        blocks += [_with_spreads_raised(block)] if body else []
    return blocks
