"""Tables on pages, of a PDF or of text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from replicate.errors import ReplicateError
from replicate.published.grid import CAPTION, CONTINUED, Grid, laid_out
from replicate.published.limits import check_cells
from replicate.published.names import Vocabulary
from replicate.published.pages.aligned import aligned_rows
from replicate.published.pages.lines import WORD_SPACE, Line, Page, runs
from replicate.published.pages.pairing import tables_on
from replicate.published.pages.regions import Region
from replicate.published.pages.unaligned import unaligned_rows


def _parts(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """Cut at new headings under which the number of columns changes."""
    start = last_row = 0
    for i, line in enumerate(lines):
        if not line.has_numbers:
            continue
        headings = lines[last_row + 1 : i] if lines[last_row].has_numbers else []
        if any(len(each.words) >= line.entries > 1 for each in headings):
            before = max(each.entries for each in lines[start : last_row + 1])
            if before != max(each.entries for each in lines[i : i + 3] if each.has_numbers):
                yield lines[start : last_row + 1]
                start = last_row + 1
        last_row = i
    yield lines[start:]


def _grid(lines: Sequence[Line], table: Region, may_drift: bool, vocabulary: Vocabulary) -> Grid:
    *subcaptions, caption = [each.text for each in table.captions] or [""]
    numbered = CAPTION.match(caption)
    if subcaptions and numbered:  # the part's own words are the more telling, so they come first
        caption = f"{numbered[0]}: {subcaptions[0]}. {caption[numbered.end() :].lstrip(' .:')}"
    grid = Grid((), caption, footnote=table.footnote)
    if numbered and re.search(rf"{CAPTION.pattern}:", caption[numbered.end() :]):
        return replace(
            grid, problem="stands beside another and could not be told from it. Pass it alone."
        )
    body = [line for line in lines if line.has_numbers]
    is_spaced = 2 * sum(len(runs(line.words, WORD_SPACE)) > 1 for line in body) > len(body)
    try:
        rows = aligned_rows(lines, table.rules, may_drift, vocabulary) if is_spaced else None
        rows = rows or unaligned_rows(lines, vocabulary)
    except ReplicateError as error:
        return replace(grid, problem=str(error))
    return replace(grid, rows=laid_out(rows))


def _continues(grid: Grid, earlier: Grid, is_next_page: bool) -> bool:
    """Whether this is the rest of a table that a page break cut."""
    is_same_width = bool(grid.rows and earlier.rows) and len(grid.rows[0]) == len(earlier.rows[0])
    numbers = [found and found[1] for found in map(CAPTION.match, (grid.caption, earlier.caption))]
    says_so = numbers[0] == numbers[1] and bool(CONTINUED.search(grid.caption))
    return is_same_width and (
        says_so or (is_next_page and not grid.caption and bool(earlier.caption))
    )


def page_grids(pages: Sequence[Page], vocabulary: Vocabulary) -> list[Grid]:
    grids: list[Grid] = []
    cells = 0
    for table in tables_on(pages):
        check_cells(cells := cells + sum(len(line.tokens) for line in table.lines))
        printed = [*table.earlier_lines, *table.lines]
        for lines in _parts([line for line in printed if not _is_page_furniture(line)]):
            if not any(line.has_numbers for line in lines):
                continue
            grid = _grid(lines, table, pages[table.page].may_drift, vocabulary)
            if grids and _continues(grid, grids[-1], table.may_continue):
                grids[-1] = replace(grids[-1], rows=grids[-1].rows + grid.rows)
            else:
                grids.append(
                    replace(grid, name=pages[table.page].name, is_certain=bool(grid.caption))
                )
    return grids


def _is_page_furniture(line: Line) -> bool:
    return bool(re.search(r"\bcontinued\b", line.whole.text, re.I))
