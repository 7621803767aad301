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
from replicate.published.interpreter.headings import Headings
from replicate.published.interpreter.stubs import RowLabels
from replicate.published.names import Vocabulary
from replicate.published.words import titled_roles

_MOST_HEADING_ROWS = 8
_MOST_DEPTH = 4  # of headings, and of sections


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
    settings: str = ""  # a line such as "k = 7" under it

    @property
    def place(self) -> tuple[int, int]:
        return self.row, self.column


def _levels(axis: Axis, count: int, titles: Sequence[str] = ()) -> list[Level]:
    """They are counted from the inside, where the parts of a table agree."""
    return [Level(axis, -n, titles[-n] if n <= len(titles) else "") for n in range(count, 0, -1)]


def _corners(block: Block, headings: Headings) -> list[str]:
    """The text beside each row of headings, unless it is the title of the stub under it."""
    of_stubs = [title for title in map(block.title, block.stub) if len(titled_roles(title)) == 1]
    corners = [level.corner for level in headings.levels]
    return ["" if corner in of_stubs and "\\" not in corner else corner for corner in corners]


def _entries(block: Block, number: int, headings: Headings) -> Iterator[Entry]:
    row_labels = RowLabels(block)
    place_of_row = {i: place for place, i in enumerate(block.body_rows)}
    rows = (i for i in range(len(block.rows)) if i not in row_labels.used_rows)
    sections: list[str] = []
    above: list[int] = []
    corners: list[str] = []
    for is_body, group in groupby(rows, lambda i: i in place_of_row):
        if not is_body:
            above = list(group)[-_MOST_HEADING_ROWS:]
            continue
        run = list(group)
        columns = [j for j in block.body if any(block.rows[i][j].text for i in run)]
        titles = headings.take(above, columns if headings.levels else block.body) if above else []
        sections = (sections[: max(len(sections) - len(titles), 0)] + titles)[-_MOST_DEPTH:]
        corners = corners or _corners(block, headings)
        across = headings.levels[-_MOST_DEPTH:]
        levels = [
            *_levels(Axis.SECTIONS, len(sections)),
            *_levels(Axis.ROWS, len(block.stub), [block.title(j) for j in block.stub]),
            *_levels(Axis.COLUMNS, len(across), corners),
        ]
        for i, j in product(run, columns):
            if block.texts(i, [j]):
                beside = [row_labels.by_column[column][place_of_row[i]] for column in block.stub]
                texts = [*sections, *beside, *(level.labels.get(j, "") for level in across)]
                labels = {level: text for level, text in zip(levels, texts, strict=True) if text}
                settings = row_labels.settings.get((i, j), "")
                yield Entry(i, j, number, block.rows[i][j], labels, settings)


def _with_one_title_each(entries: Sequence[Entry]) -> list[Entry]:
    """Blocks side by side share their levels, even if only the first is titled."""
    first: dict[tuple[Axis, float], Level] = {}
    for entry in entries:
        for level in entry.labels:
            first.setdefault(level[:2], level)
    for entry in entries:
        labels = {first[level[:2]]: text for level, text in entry.labels.items()}
        entry.labels.clear()
        entry.labels.update(labels)
    return sorted(entries, key=lambda entry: entry.place)


def layouts_of(grid: Grid, vocabulary: Vocabulary) -> list[list[Entry]]:
    """The rival ways to read the headings. The likelier comes first."""
    blocks = [it for it in blocks_of(grid.rows, first_body_row(grid.rows)) if it.body_rows]
    layouts: list[list[Entry]] = []
    for joins_lines in True, False:
        entries = [
            entry
            for number, block in enumerate(blocks)
            for entry in _entries(block, number, Headings(block, joins_lines, vocabulary))
        ]
        entries = _with_one_title_each(entries)
        layouts += [entries] * (bool(entries) and entries not in layouts)
    return layouts
