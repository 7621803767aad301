"""Read all the tables of a document, each with the help of the others."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from replicate.errors import ReplicateError
from replicate.published.grid import CAPTION, CONTINUED, Grid
from replicate.published.interpreter.evidence import Evidence
from replicate.published.interpreter.interpret import NotResultsError, Told, interpret
from replicate.published.names import Role
from replicate.published.paper import Paper, PassedOver

_NEEDS_OCR = "is a picture. To read it, run: pip install 'cluster-replicate[ocr]'"


def _goes_on(grid: Grid, earlier: Grid) -> bool:
    """Whether it is a further part of one table, as after a page break."""
    is_same_width = bool(grid.rows and earlier.rows) and len(grid.rows[0]) == len(earlier.rows[0])
    is_one_table = bool(CAPTION.match(grid.caption) or CAPTION.match(grid.name))
    return (
        is_same_width
        and is_one_table
        and (grid.name, grid.caption) == (earlier.name, earlier.caption)
    )


def named(grids: Sequence[Grid], file_name: str) -> list[Grid]:
    """Give each table a name of its own. A continued table takes over the earlier caption."""
    captions: dict[str, str] = {}
    whole: list[Grid] = []
    for grid in grids:
        numbered = CAPTION.match(grid.caption)
        name = f"Table {numbered[1]}" if numbered else grid.name or file_name
        is_continued = name in captions and CONTINUED.search(grid.caption)
        grid = replace(grid, name=name, caption=captions[name] if is_continued else grid.caption)
        captions[name] = grid.caption
        if whole and _goes_on(grid, whole[-1]):
            whole[-1] = replace(whole[-1], rows=whole[-1].rows + grid.rows)
        else:
            whole.append(grid)
    counts: Counter[str] = Counter()
    for n, grid in enumerate(whole):
        counts[grid.name] += 1
        if counts[grid.name] > 1:
            whole[n] = replace(grid, name=f"{grid.name} ({counts[grid.name]})")
    return whole


def _read(grid: Grid, evidence: Evidence, told: Told) -> Paper:
    try:
        if grid.is_picture:
            raise ReplicateError(_NEEDS_OCR)
        return interpret(grid, evidence, told)
    except ReplicateError as error:
        may_hold_results = not isinstance(error, NotResultsError)
        passed = PassedOver(grid.name, str(error), may_hold_results, grid.is_picture)
        # Numbers without a caption are mostly those of a figure.
        is_table = grid.is_certain or (may_hold_results and not grid.page)
        return Paper(
            (), (), (f"{grid.name} {error}",) * is_table, tables_passed_over=(passed,) * is_table
        )


def read_tables(grids: Sequence[Grid], evidence: Evidence, told: Mapping[str, Told]) -> list[Paper]:
    """Those that are plain teach their names to those that are not, which are then read again."""
    parts = [_read(grid, evidence, told.get(grid.name, Told())) for grid in grids]
    is_plain = [bool(part.tables) and not part.tables[0].is_doubtful for part in parts]
    for part in (part for part, plain in zip(parts, is_plain, strict=True) if plain):
        for role in Role:
            if role in part.tables[0].down + part.tables[0].across:
                evidence.learn(role, {getattr(cell, role).printed for cell in part.cells})
    return [
        part if plain or not any(is_plain) else _read(grid, evidence, told.get(grid.name, Told()))
        for grid, part, plain in zip(grids, parts, is_plain, strict=True)
    ]
