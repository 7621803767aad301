"""How large a file of published tables may be."""

from replicate.errors import ReplicateError

MAX_FILE_BYTES = 100 * 1024**2
MAX_TEXT_BYTES = 20 * 1024**2  # also of a workbook once unpacked, without its pictures
MAX_TEXT_WORDS = 200_000  # of plain text
MAX_PAGES = 300
MAX_PAGE_CHARACTERS = 100_000
MAX_TABLES = 500
MAX_CELLS = 50_000  # in one file, with each spanning cell counted for all that it covers
MAX_LONG_ROWS = 200_000
MAX_CELL_CHARACTERS = 300  # longer text is prose, and is cut here
MAX_MACRO_DEPTH = 20
MAX_MACRO_USES = 100_000
MAX_LATEX_TABLE_CHARACTERS = 500_000  # all the tables of a file, with their macros expanded


class UnreadableError(ReplicateError):
    """Its message follows the file's name."""


def over_limit(amount: int, unit: str) -> UnreadableError:
    return UnreadableError(
        f"is over the limit of {amount:,} {unit}. Pass only the part with the results tables."
    )


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise over_limit(MAX_CELLS, "cells")


def check_tables(count: int) -> None:
    if count > MAX_TABLES:
        raise over_limit(MAX_TABLES, "tables")
