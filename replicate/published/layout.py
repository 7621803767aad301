"""Find a grid's headings and row labels, and so the labels that lead to each number.

A *level* is a row of headings, a column of row labels, or the titles of the table's sections.
Nothing here knows what a level means.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import groupby, pairwise

from replicate.published.grid import Cell, Grid
from replicate.published.labels import roles_of
from replicate.published.names import Role, Vocabulary
from replicate.published.spans import spread_labels
from replicate.published.spelling import key
from replicate.published.values import is_entry, is_missing, spread_alone, values_in
from replicate.published.words import (
    hint_named,
    is_spread,
    is_statistic,
    is_summary,
    is_title,
    titled_roles,
)

Row = Sequence[Cell]


class Axis(Enum):
    SECTIONS = auto()
    ROWS = auto()
    COLUMNS = auto()


@dataclass(frozen=True)
class Level:
    axis: Axis
    depth: float  # 0 is the outermost
    title: str = ""  # the heading over a column of row labels, or beside a row of headings


@dataclass(frozen=True)
class Entry:
    """A cell of the table's body."""

    row: int
    column: int
    block: int
    cell: Cell
    labels: dict[Level, str]


@dataclass(frozen=True)
class Layout:
    entries: list[Entry]
    header_rows: int


@dataclass(frozen=True)
class _Block:
    """Row labels and the columns that they label. A table may have several side by side."""

    stub: list[int]
    body: list[int]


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


def _first_body_row(rows: Sequence[Row]) -> int:
    numeric = [i for i, row in enumerate(rows) if _has_numbers(row)]
    if not numeric:
        return len(rows)
    first = numeric[0]
    is_heading = len(numeric) > 1 and _heads_numbers(rows[first])
    if is_heading and first > 0 and sum(not is_entry(c.text) for c in rows[first]) > 3:
        is_heading = not all(cell.text for cell in rows[first - 1])  # else a row with many notes
    return numeric[1] if is_heading else first


def _blocks(header: Sequence[Row], body: Sequence[Row]) -> list[_Block]:
    def headings(column: int) -> list[str]:
        return [row[column].text for row in header if row[column].text]

    def holds_labels(column: int) -> bool:
        texts = [row[column].text for row in body if not is_missing(row[column].text)]
        words = sum(not is_entry(text) for text in texts if text)
        return 2 * words > sum(map(bool, texts)) or not any(row[column].text for row in body)

    def describes_rows(column: int) -> bool:
        lowest = headings(column)[-1:]
        is_first_and_titled = column == 0 and any(map(titled_roles, lowest))
        return holds_labels(column) or any(map(hint_named, lowest)) or is_first_and_titled

    def starts_block(column: int) -> bool:
        again = any(headings(column)[-1:] == headings(each)[-1:] for each in blocks[0].stub)
        is_named = again or any(map(titled_roles, headings(column))) or not blocks[0].stub
        is_hint = any(map(hint_named, headings(column)[-1:]))
        return holds_labels(column) and is_named and not is_hint

    blocks = [_Block([], [])]
    for column in range(len(body[0])):
        if blocks[-1].body and starts_block(column):
            blocks.append(_Block([], []))
        is_stub = not blocks[-1].body and describes_rows(column)
        (blocks[-1].stub if is_stub else blocks[-1].body).append(column)
    return [block for block in blocks if block.body]


def _with_spreads(rows: Sequence[Row], block: _Block) -> list[Row]:
    """Move a row of "(0.02)" or "±0.02" into the results above it."""
    merged = [list(row) for row in rows]
    for above, row in pairwise(merged):
        texts = [row[j].text for j in block.body if row[j].text and not is_missing(row[j].text)]
        labels = [row[j].text for j in block.stub if not row[j].repeats_above]
        is_unlabelled = all(not text or is_spread(text) for text in labels)
        if texts and all(map(spread_alone, texts)) and is_unlabelled:
            for j in block.body:
                if spread_alone(row[j].text):
                    above[j] = replace(above[j], text=f"{above[j].text} {row[j].text}")
            for j in block.stub + block.body:
                row[j] = Cell()
    return list(merged)


def _summary_rows(stub: Sequence[Sequence[str]]) -> set[int]:
    """Rows whose only label is a single "Average" or the like. They belong to no group."""
    rows = [[text for text in row if text] for row in zip(*stub, strict=True)]
    counts = Counter(text for row in rows for text in set(row))
    return {
        place
        for place, row in enumerate(rows)
        if len(set(row)) == 1 and counts[row[0]] == 1 and is_summary(row[0])
    }


class _BlockReader:
    def __init__(
        self, rows: Sequence[Row], first: int, block: _Block, vocabulary: Vocabulary
    ) -> None:
        self.vocabulary = vocabulary
        self.rows = _with_spreads(rows, block)
        self.block = block
        self.first = first
        self.body_rows = [i for i in range(first, len(rows)) if self._is_body(self.rows[i])]
        self.used_as_labels: set[tuple[int, int]] = set()

    def _is_body(self, row: Row) -> bool:
        texts = [row[j].text for j in self.block.body if row[j].text and not row[j].repeats_left]
        entries = sum(map(is_entry, texts))
        repeats_heading = any(titled_roles(row[j].text) for j in self.block.stub)
        return entries > 0 and 3 * entries >= len(texts) and not repeats_heading

    def _stub_title(self, column: int) -> str:
        texts = [row[column].text for row in self.rows[: self.first] if row[column].text]
        titles = [text for text in texts if is_title(text) or hint_named(text)]
        return (titles or texts or [""])[-1]

    def row_labels(self) -> dict[Level, list[str]]:
        """For each column of the stub, the label of each row of the body."""
        printed = {j: [self.rows[i][j].text for i in self.body_rows] for j in self.block.stub}
        summaries = _summary_rows(list(printed.values()))
        grouped = [place for place in range(len(self.body_rows)) if place not in summaries]
        filled: dict[int, list[str]] = {}
        for j in sorted(printed, key=lambda j: (-sum(bool(printed[j][p]) for p in grouped), -j)):
            labels = [
                each for each in filled.values() if not all(is_entry(each[p]) for p in grouped)
            ]
            inner = list(zip(*(labels or filled.values()), strict=True))
            filled[j] = self._filled(j, printed[j], inner, grouped) if inner else printed[j]
        return {
            Level(Axis.ROWS, depth - len(printed), self._stub_title(j)): filled[j]
            for depth, j in enumerate(printed)
        }

    def _filled(
        self, column: int, printed: list[str], inner: list[tuple[str, ...]], grouped: list[int]
    ) -> list[str]:
        """A column in which each label is printed once for a group of rows."""
        place_of_row = {self.body_rows[place]: n for n, place in enumerate(grouped)}
        body_rows = set(self.body_rows)
        labels: dict[float, str] = {}
        between: dict[float, int] = {}
        passed = 0
        for i, row in enumerate(self.rows):
            text = row[column].text
            if i in place_of_row:
                passed += 1
                labels |= {passed - 1: text} if text else {}
            elif text and i >= self.first - 1 and i not in body_rows and self._is_lone(row, column):
                labels[passed - 0.5] = text
                between[passed - 0.5] = i
        if all(printed[place] for place in grouped) or not labels:
            return printed
        groups = [inner[place] for place in grouped]
        if len(labels) > len(between) and -0.5 in between:  # these are the titles of sections
            sections = [
                p for p in between if p < 0 or groups[int(p + 0.5) % len(groups)] == groups[0]
            ]
            for place in sections:
                del labels[place], between[place]
        self.used_as_labels |= {(i, column) for i in between.values()}
        result = list(printed)
        for place, label in zip(grouped, spread_labels(labels, groups), strict=True):
            result[place] = label
        return result

    def _is_lone(self, row: Row, column: int) -> bool:
        is_bare = not any(row[j].text for j in self.block.body)
        return is_bare and not row[column].repeats_above and not is_title(row[column].text)

    def _heading(self, row: Row) -> list[str]:
        """The row's text over each column of the body. A title across the table is no heading."""
        stub = self.block.stub
        is_banner = bool(stub) and all(row[j].repeats_left for j in self.block.body[:1])
        return [
            "" if row[j].repeats_above or (is_banner and row[j].text == row[stub[-1]].text)
            else row[j].text
            for j in self.block.body
        ]  # fmt: skip

    def _section(self, i: int) -> str:
        row = self.rows[i]
        texts = [
            row[j].text
            for j in self.block.stub
            if (i, j) not in self.used_as_labels and not row[j].repeats_above
        ]
        names = [text for text in texts if text and not is_title(text) and not hint_named(text)]
        return names[0] if names else ""

    def _column_labels(self, rows: list[int], titles: list[str]) -> dict[Level, list[str]]:
        """For each row of headings, the label of each column of the body."""
        filled: list[list[str]] = []
        for i in self._inner_first(rows):
            heading = self._heading(self.rows[i])
            spans = [
                any(cell.repeats_left for cell in self.rows[i][j : j + 2]) for j in self.block.body
            ]
            if filled:
                is_under = i > self._inner_first(rows)[0]
                heading = _joined_to_inner(heading, spans, filled, is_under, self.vocabulary)
            if filled and not any(spans) and not all(heading):
                heading = _filled_heading(heading, filled)
            filled.insert(0, heading)
        return {
            Level(Axis.COLUMNS, -n, titles[-n] if n <= len(titles) else ""): filled[-n]
            for n in range(len(filled), 0, -1)
        }

    def _inner_first(self, rows: list[int]) -> list[int]:
        """From the lowest row up, unless a row with fewer labels stands under the innermost."""

        def count(i: int) -> int:
            cells = (self.rows[i][j] for j in self.block.body)
            return sum(bool(cell.text) and not cell.repeats_left for cell in cells)

        full = [i for i in rows if count(i) == len(self.block.body)]
        return sorted(rows, key=lambda i: (i not in full[-1:], -i))

    def _corner(self, i: int) -> str:
        cell = self.rows[i][self.block.stub[-1]] if self.block.stub else Cell()
        if re.search(r"[\\/]", cell.text):  # "Method \ k"
            return cell.text
        is_own = cell.down == 1
        is_the_stubs = len(titled_roles(cell.text)) == 1 and cell.text == self._stub_title(
            self.block.stub[-1]
        )
        return cell.text if is_own and not is_the_stubs else ""

    def entries(self, number: int) -> Iterator[Entry]:
        row_labels = self.row_labels()
        place_of_row = {i: place for place, i in enumerate(self.body_rows)}
        headings: list[int] = []  # the rows that head the columns at present
        titles_of_headings: list[str] = []
        sections: list[str] = []
        for is_body, group in groupby(range(len(self.rows)), place_of_row.__contains__):
            run = list(group)
            if not is_body:
                new = [i for i in run if any(self._heading(self.rows[i]))]
                headings = self._replaced(headings, new)
                titles = [title for i in run if (title := self._section(i))]
                sections = sections[: max(len(sections) - len(titles), 0)] + titles
                continue
            titles_of_headings = titles_of_headings or [self._corner(i) for i in headings]
            over_columns = self._column_labels(headings, titles_of_headings)
            for i in run:
                shared = {
                    Level(Axis.SECTIONS, n - len(sections)): t for n, t in enumerate(sections)
                }
                shared |= {level: each[place_of_row[i]] for level, each in row_labels.items()}
                for place, j in enumerate(self.block.body):
                    cell = self.rows[i][j]
                    if cell.text and not cell.repeats_left and not cell.repeats_above:
                        labels = shared | {
                            level: each[place] for level, each in over_columns.items()
                        }
                        yield Entry(i, j, number, cell, {k: v for k, v in labels.items() if v})

    def _replaced(self, old: list[int], new: list[int]) -> list[int]:
        """Headings in the middle of a table replace those that they resemble most."""
        if len(new) >= len(old):
            return new

        def labels(i: int) -> list[str]:
            return [text for text, _ in groupby(self._heading(self.rows[i])) if text]

        current = list(old)
        for i in new:
            distances = [abs(len(labels(i)) - len(labels(each))) for each in current]
            if min(distances) > 0 and len(labels(i)) == 1:
                current.insert(0, i)  # the first title of a section
            else:
                current[distances.index(min(distances))] = i
        return current


def _joined_to_inner(
    heading: list[str],
    spans: list[bool],
    below: list[list[str]],
    is_under: bool,
    vocabulary: Vocabulary,
) -> list[str]:
    """Move the first line of each heading that is broken in two into the row below."""
    lower = below[0]
    inner = [labels for labels in zip(*below, strict=True) if any(labels)]
    has_groups = len(set(inner)) < len(inner) or any(spans)
    roles_below = Counter(role for text in lower for role in roles_of(text, vocabulary))
    usual = {role for role, _ in roles_below.most_common(1)}
    pairs = Counter(zip(heading, lower, strict=True))
    is_alone = sum(map(bool, heading)) == 1

    def whole(place: int) -> str:
        lines = heading[place], lower[place]
        return " ".join(reversed(lines) if is_under else lines)

    def is_first_line(place: int, text: str) -> bool:
        joined = whole(place)
        if is_under and text[0] in "([↑↓":
            return True
        is_whole = any(vocabulary.knows(role, joined) for role in Role) and not is_statistic(
            lower[place]
        )
        if is_whole and not (has_groups and is_statistic(text) and Role.METRIC in usual):
            return True
        if has_groups:
            return pairs[text, lower[place]] > 1 and not all(heading)
        is_another_role = roles_of(text, vocabulary) and not roles_of(text, vocabulary) & usual
        heads_metrics = is_alone and usual == {Role.METRIC}
        is_statistics = all(map(is_statistic, filter(None, lower)))
        return not (
            is_title(text) or hint_named(text) or is_another_role or heads_metrics or is_statistics
        )

    kept = list(heading)
    for place, text in enumerate(heading):
        if text and lower[place] and not spans[place] and is_first_line(place, text):
            lower[place], kept[place] = whole(place), ""
    return kept


def _filled_heading(heading: list[str], below: list[list[str]]) -> list[str]:
    """A heading that is printed once for several columns, in a format without spans."""
    inner = [tuple(key(row[place]) for row in below) for place in range(len(heading))]
    grouped = [place for place, labels in enumerate(inner) if any(labels)]
    printed = {float(n): heading[place] for n, place in enumerate(grouped) if heading[place]}
    groups = [inner[place] for place in grouped]
    filled = list(heading)
    for place, label in zip(grouped, spread_labels(printed, groups), strict=True):
        filled[place] = label
    return filled


def layout_of(grid: Grid, vocabulary: Vocabulary) -> Layout:
    first = _first_body_row(grid.rows)
    body = [row for row in grid.rows[first:] if _has_numbers(row)]
    if not body:
        return Layout([], first)
    blocks = _blocks(grid.rows[:first], body)
    entries: list[Entry] = []
    for number, block in enumerate(blocks):
        # "Data set | Method | ACC | Method | ACC": the second block shares the first column.
        shared = blocks[0].stub[: max(len(blocks[0].stub) - len(block.stub), 0)]
        reader = _BlockReader(grid.rows, first, _Block(shared + block.stub, block.body), vocabulary)
        entries += reader.entries(number)
    return Layout(sorted(entries, key=lambda entry: (entry.row, entry.column)), first)
