"""Find a grid's headings and row labels, and so the labels that lead to each number.

A *level* is a row of headings, a column of row labels, or the titles of the table's sections.
Nothing here knows what a level means.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import groupby, product
from typing import NamedTuple

from replicate.published.grid import Cell, Grid
from replicate.published.interpreter.blocks import Block, blocks_of, first_body_row
from replicate.published.interpreter.column_labels import (
    column_labels,
    corner_of,
    heading_in,
    replaced,
)
from replicate.published.interpreter.row_labels import RowLabels
from replicate.published.names import Vocabulary
from replicate.published.words import (
    hint_named,
    is_title,
)

_MOST_DEPTH = 6  # of headings, and of sections


class Axis(IntEnum):
    SECTIONS = auto()
    ROWS = auto()
    COLUMNS = auto()


class Level(NamedTuple):
    axis: Axis
    depth: float  # grows inwards, up to -1
    title: str = ""  # the heading over a column of row labels, or beside a row of headings


@dataclass(frozen=True)
class Entry:
    """A cell of the table's body."""

    row: int
    column: int
    block: int
    cell: Cell
    labels: dict[Level, str]

    @property
    def place(self) -> tuple[int, int]:
        return self.row, self.column


@dataclass(frozen=True)
class Layout:
    entries: list[Entry]
    header_rows: int


def _section_title(block: Block, i: int, row_labels: RowLabels) -> str:
    """The text in the stub of a row without numbers, if it could be a name."""
    cells = (block.rows[i][j] for j in block.stub if (i, j) not in row_labels.between_rows)
    texts = (cell.text for cell in cells if cell.text and not cell.repeats_above)
    return next((text for text in texts if not is_title(text) and not hint_named(text)), "")


def _levels(axis: Axis, count: int, titles: Sequence[str] = ()) -> list[Level]:
    """They are counted from the inside, where the parts of a table agree."""
    return [Level(axis, -n, titles[-n] if n <= len(titles) else "") for n in range(count, 0, -1)]


def _entries(block: Block, number: int, vocabulary: Vocabulary) -> Iterator[Entry]:
    row_labels = RowLabels(block)
    stub_levels = _levels(Axis.ROWS, len(block.stub), [block.title(j) for j in block.stub])
    place_of_row = {i: place for place, i in enumerate(row_labels.body_rows)}
    heading_rows: list[int] = []  # these and the sections change on the way down
    sections: list[str] = []
    corners: list[str] = []
    for is_body, group in groupby(range(len(block.rows)), lambda i: i in place_of_row):
        rows = list(group)
        if not is_body:
            heading_rows = replaced(
                block, heading_rows, [i for i in rows if any(heading_in(block, i))]
            )
            titles = [title for i in rows if (title := _section_title(block, i, row_labels))]
            sections = (sections[: max(len(sections) - len(titles), 0)] + titles)[-_MOST_DEPTH:]
            heading_rows = heading_rows[-_MOST_DEPTH:]
            continue
        corners = corners or [corner_of(block, i) for i in heading_rows]
        headings = column_labels(block, heading_rows, vocabulary)
        levels = [
            *_levels(Axis.SECTIONS, len(sections)),
            *stub_levels,
            *_levels(Axis.COLUMNS, len(headings), corners),
        ]
        for i, (place, j) in product(rows, enumerate(block.body)):
            cell = block.rows[i][j]
            if cell.text and not cell.repeats_left and not cell.repeats_above:
                beside = [row_labels.by_column[each][place_of_row[i]] for each in block.stub]
                texts = [*sections, *beside, *(heading[place] for heading in headings)]
                labels = {level: text for level, text in zip(levels, texts, strict=True) if text}
                yield Entry(i, j, number, cell, labels)


def layout_of(grid: Grid, vocabulary: Vocabulary) -> Layout:
    header_rows = first_body_row(grid.rows)
    blocks = enumerate(blocks_of(grid.rows, header_rows))
    entries = [entry for number, block in blocks for entry in _entries(block, number, vocabulary)]
    return Layout(sorted(entries, key=lambda entry: entry.place), header_rows)
