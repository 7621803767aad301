"""How large a file of published tables may be."""

from replicate.errors import ReplicateError

MAX_BINARY_BYTES = 100 * 1024**2  # a PDF, or a workbook once unpacked
MAX_TEXT_BYTES = 20 * 1024**2
MAX_PAGES = 300
MAX_CELLS = 200_000  # in one file, with each spanning cell counted for all that it covers
MAX_LONG_ROWS = 200_000
MAX_CELL_CHARACTERS = 300  # longer text is prose, and is cut here
MAX_MACRO_DEPTH = 20
MAX_MACRO_USES = 200_000
MAX_LATEX_TABLE_CHARACTERS = 1_000_000  # all the tables of a file, with their macros expanded


def over_limit(amount: int, unit: str) -> ReplicateError:
    return ReplicateError(
        f"It is over the limit of {amount:,} {unit}. Pass only the part with the results tables."
    )


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise over_limit(MAX_CELLS, "cells")
