"""A grid as LaTeX floats that fit the page. They need `booktabs` alone.

Columns that do not fit go into further blocks, and blocks that do not fit into further floats.
Sizes are in points, and the type has a fixed size, so the class's own does not matter.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from replicate.report.captions import Caption
from replicate.report.grids import Entry, Grid
from replicate.report.latex.text import escaped, label, prose, width_of, wrapped

_TEXT_WIDTH, _COLUMN_WIDTH = 345, 229  # of `article`, and of one of its two columns
_TEXT_HEIGHT = 520  # `article` has 550
_GAP = 7  # between columns
_LINE, _RULES = 9.5, 22  # the height of a line, and of a block's rules and the space below it
_CAPTION_LINE, _CAPTION_SCALE = 13, 1.3  # a caption is in the document's type
_FEWEST_LINES = 20  # in a float, however long its caption
_LABELS_WIDTHS = 180, 70  # for all label columns together; the less, if that saves a block
_WIDEST_WORD, _WIDEST_CELL = 75, 150
_NARROWEST_HEADING = 40
_BOLD, _SMALL = 1.16, 0.94  # widths, relative to the plain type
_MOST_WAITING_FLOATS = 12  # LaTeX gives up when it has too many in hand
_SETUP = r"\centering\setlength{\emergencystretch}{3em}\setlength{\tabcolsep}{3.5pt}"
_TYPE, _SMALL_TYPE = r"\fontsize{8}{9.5}\selectfont", r"\fontsize{7}{8}\selectfont"


@dataclass(frozen=True)
class _Line:
    latex: str
    width: float


_Cell = list[_Line]


def _plain(text: str, room: float, most: float) -> _Cell:
    return [_Line(escaped(line), width_of(line)) for line in wrapped(text, room, most)]


def _cell(entry: Entry, room: float, is_stacked: bool) -> _Cell:
    """A value, with its spread and the published value after it or below it."""
    lines = _plain(entry.text, room, max(room, _WIDEST_WORD))
    if entry.best:
        lines = [_Line(rf"\textbf{{{each.latex}}}", each.width * _BOLD) for each in lines]
    for text in filter(None, (entry.spread, entry.beside)):
        for part in _plain(text, room, room):
            small = _Line(rf"{{{_SMALL_TYPE} {part.latex}}}", part.width * _SMALL)
            width = lines[-1].width + width_of("0") + small.width
            if is_stacked or width > room:
                lines.append(small)
            else:
                lines[-1] = _Line(f"{lines[-1].latex} {small.latex}", width)
    return lines


@dataclass(frozen=True)
class _Column:
    heading: _Cell
    cells: list[_Cell]
    is_label: bool

    @cached_property
    def width(self) -> float:
        return _widest([self.heading, *self.cells])


def _widest(cells: Sequence[_Cell]) -> float:
    return max((line.width for cell in cells for line in cell), default=0)


def _columns(grid: Grid, labels_width: float, is_stacked: bool) -> Iterator[_Column]:
    for at, name in enumerate(grid.header):
        is_label = at < grid.label_columns
        room = labels_width / grid.label_columns if is_label else _WIDEST_CELL
        cells = [_cell(row[at], room, is_stacked) for row in grid.rows]
        heading = _plain(name, max(_widest(cells), _NARROWEST_HEADING), _WIDEST_WORD)
        yield _Column(heading, cells, is_label)


def _width(columns: Sequence[_Column]) -> float:
    return sum(column.width for column in columns) + _GAP * (len(columns) - 1)


@dataclass(frozen=True)
class _Block:
    """One tabular."""

    columns: list[_Column]
    rows: range

    def lines_in(self, row: int) -> int:
        return max(len(column.cells[row]) for column in self.columns)

    @property
    def heading_lines(self) -> int:
        return max(len(column.heading) for column in self.columns)

    @cached_property
    def height(self) -> float:
        return _RULES + _LINE * (self.heading_lines + sum(map(self.lines_in, self.rows)))


def _side_by_side(columns: list[_Column], most_columns: int) -> list[list[_Column]]:
    """Groups of columns that fit the width. Each repeats the labels."""
    labels = [column for column in columns if column.is_label]
    groups = [labels.copy()]
    for column in columns[len(labels) :]:
        count = len(groups[-1]) - len(labels)
        if count and (count == most_columns or _width([*groups[-1], column]) > _TEXT_WIDTH):
            groups.append(labels.copy())
        groups[-1].append(column)
    return groups


def _blocks(grid: Grid, labels_width: float, is_stacked: bool) -> list[_Block]:
    columns = list(_columns(grid, labels_width, is_stacked))
    fullest = _side_by_side(columns, len(columns))
    even_share = math.ceil((len(columns) - grid.label_columns) / len(fullest))
    groups = min(_side_by_side(columns, even_share), fullest, key=len)
    return [_Block(group, range(len(grid.rows))) for group in groups]


def _shortest_layout(grid: Grid) -> list[_Block]:
    layouts = []
    for labels_width, is_stacked in product(_LABELS_WIDTHS, (False, True)):
        layouts.append(blocks := _blocks(grid, labels_width, is_stacked))
        if len(blocks) == 1:
            return blocks
    return min(layouts, key=lambda blocks: sum(block.height for block in blocks))


def _cut_to_height(block: _Block, room: float) -> Iterator[_Block]:
    """Into parts of much the same height."""
    for_rows = room - _RULES - _LINE * block.heading_lines
    heights = [_LINE * block.lines_in(row) for row in block.rows]
    count = max(math.ceil(sum(heights) / for_rows), 1)
    limit = min(sum(heights) / count + max(heights, default=0), for_rows)
    first, filled = 0, 0.0
    for row, height in enumerate(heights):
        if filled and filled + height > limit:
            yield _Block(block.columns, range(first, row))
            first, filled = row, 0
        filled += height
    yield _Block(block.columns, range(first, len(heights)))


def _floats(blocks: list[_Block], room: float) -> list[list[_Block]]:
    floats: list[list[_Block]] = [[]]
    for part in (part for block in blocks for part in _cut_to_height(block, room)):
        if floats[-1] and sum(each.height for each in floats[-1]) + part.height > room:
            floats.append([])
        floats[-1].append(part)
    return floats


def _text_lines(cells: Sequence[_Cell]) -> Iterator[str]:
    for at in range(max(map(len, cells))):
        yield " & ".join(cell[at].latex if at < len(cell) else "" for cell in cells) + r" \\"


def _tabular(block: _Block, width: float) -> Iterator[str]:
    """Stretched to `width`, so that the blocks of a table line up."""
    columns, blank = block.columns, _Line("", 0)
    sides = "".join("l" if column.is_label else "r" for column in columns)
    headings = [[blank] * (block.heading_lines - len(c.heading)) + c.heading for c in columns]
    yield rf"\begin{{tabular*}}{{{math.ceil(width)}pt}}{{@{{\extracolsep{{\fill}}}}{sides}@{{}}}}"
    yield r"\toprule"
    yield from _text_lines(headings)
    yield r"\midrule"
    for row in block.rows:
        yield from _text_lines([column.cells[row] for column in columns])
    yield r"\bottomrule"
    yield r"\end{tabular*}\par\medskip"


def _height_of(caption: Caption, width: float) -> float:
    caption_lines = math.ceil(width_of(caption.text) * _CAPTION_SCALE / width) + 1
    note_lines = math.ceil(width_of(caption.footnote) / width) + 1
    return _CAPTION_LINE * caption_lines + _LINE * note_lines


def table_label(grid: Grid) -> str:
    return label("tab", grid.file_name)


def table(grid: Grid, caption: Caption) -> str:
    blocks = _shortest_layout(grid)
    widest = max(_width(block.columns) for block in blocks)
    # In one column, a starred float is an ordinary one.
    kind, width = ("table", _COLUMN_WIDTH) if widest <= _COLUMN_WIDTH else ("table*", _TEXT_WIDTH)
    room = max(_TEXT_HEIGHT - _height_of(caption, width), _FEWEST_LINES * _LINE)
    floats, key = _floats(blocks, room), table_label(grid)
    lines = [r"% Needs \usepackage{booktabs}."]
    for number, parts in enumerate(floats, 1):
        lines += [rf"\begin{{{kind}}}[!htbp]", _SETUP]
        if number == 1:
            lines += [rf"\caption[{{{prose(caption.title)}}}]{{{prose(caption.text)}}}"]
            lines += [rf"\label{{{key}}}\medskip"]
        else:
            lines += [rf"\tablename~\ref{{{key}}}, continued.\par\smallskip"]
        lines += [_TYPE, *(line for part in parts for line in _tabular(part, widest))]
        if caption.footnote and number == len(floats):
            lines += [rf"\raggedright {prose(caption.footnote)}\par"]
        lines += [rf"\end{{{kind}}}"]
        if number % _MOST_WAITING_FLOATS == 0:
            lines += [r"\clearpage"]
    return "\n".join(lines) + "\n"
