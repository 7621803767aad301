"""Choose the reader for a file. Each is imported only when it is needed."""

from collections.abc import Sequence
from pathlib import Path

from replicate.data.text import read_text, split_rows
from replicate.errors import ReplicateError
from replicate.published.formats.sheets import grids_in_rows
from replicate.published.grid import Cell, Grid
from replicate.published.limits import MAX_TEXT_BYTES, check_cells
from replicate.published.long_form import LongTable, long_table
from replicate.published.names import Vocabulary


def tables_in(path: Path, vocabulary: Vocabulary) -> LongTable | Sequence[Grid]:
    if path.is_file() and path.stat().st_size > MAX_TEXT_BYTES:
        raise ReplicateError(f"{path} is over the limit of 20 MiB. Pass only its results tables.")
    text = read_text(path)
    if path.suffix.lower() == ".md":
        from replicate.published.formats.markdown import markdown_grids

        return markdown_grids(text, vocabulary)
    if path.suffix.lower() == ".tex":
        from replicate.published.formats.latex import latex_grids

        return latex_grids(text)
    separator, rows = split_rows(text)
    if long := long_table(rows, separator):
        return long
    check_cells(sum(map(len, rows.values())))
    return grids_in_rows(
        [[Cell(text) for text in row] for row in rows.values()], separator=separator
    )
