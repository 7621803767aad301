"""Tables in rows of cells, as CSV files and spreadsheets hold them, with titles in between."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from replicate.published.grid import CAPTION, Cell, Grid, laid_out, plain
from replicate.published.values import is_entry, values_in

Row = Sequence[Cell]


def _lone_text(row: Row) -> str:
    """The text of a row that holds nothing else."""
    texts = [cell.text for cell in row if cell.text.strip() and not cell.repeats_left]
    return plain(texts[0]) if len(texts) == 1 and not is_entry(plain(texts[0])) else ""


def _has_numbers(rows: Sequence[Row]) -> bool:
    return any(values_in(plain(cell.text)) for row in rows for cell in row)


def _captioned_parts(rows: Sequence[Row]) -> Iterator[list[Row]]:
    """Cut the rows at each "Table 2", before it or after it as the first one stands."""
    captions = [i for i, row in enumerate(rows) if CAPTION.match(_lone_text(row))]
    are_below = bool(captions) and _has_numbers(rows[: captions[0]])
    cuts = [0, *(i + are_below for i in captions), len(rows)]
    for start, end in pairwise(cuts):
        yield list(rows[start:end])


def with_titles(rows: Sequence[Row], grid: Grid) -> Grid:
    """The grid with these rows. Lone text above them joins its caption, and below its footnote."""
    lone = [_lone_text(row) for row in rows]
    full = [i for i, text in enumerate(lone) if not text]
    if not full:
        return grid
    top, bottom = full[0], full[-1] + 1
    is_first_section = (
        top > 0 and not CAPTION.match(lone[top - 1]) and _repeats_header(rows, lone, top)
    )
    is_heading = (
        top > 0 and not rows[top - 1][0].text and rows[top][0].text and len(lone[top - 1]) < 40
    )
    top -= bool(is_first_section or is_heading)
    below = lone[bottom:]
    titles = [grid.caption, *lone[:top], *(text for text in below if CAPTION.match(text))]
    titles.sort(key=lambda title: not CAPTION.match(title))
    *earlier, last = [title for title in titles if title] or [""]
    return replace(
        grid,
        rows=tuple(tuple(row) for row in rows[top:bottom]),
        caption=" ".join([*(f"{title.removesuffix('.')}." for title in earlier), last]),
        footnote=" ".join([grid.footnote, *below]).strip(),
    )


def _repeats_header(rows: Sequence[Row], lone: Sequence[str], top: int) -> bool:
    """Whether titles and headings come again further down, so that each title has a part."""
    return any(
        lone[i - 1] and not lone[i] and not _has_numbers([rows[i]])
        for i in range(top + 1, len(rows))
    )


def grids_in_rows(rows: Sequence[Row], name: str = "", separator: str = "") -> list[Grid]:
    empty = Grid((), context=name, name=name, separator=separator)
    parts = (part for part in _captioned_parts(laid_out(rows)) if _has_numbers(part))
    return [with_titles(part, empty) for part in parts]
