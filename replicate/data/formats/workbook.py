"""Excel workbooks."""

import io
import warnings
from collections import Counter
from contextlib import closing
from pathlib import Path

import pandas as pd

from replicate.config.reading import Reading
from replicate.data.files import File, check_archive, check_shape
from replicate.data.header import find_header, under_header
from replicate.data.names import folded
from replicate.data.spelling import is_amount
from replicate.data.table import RawTable
from replicate.data.text import SAMPLE_ROWS, Rows
from replicate.errors import ReplicateError, listing, unknown

# Only the cells with a value, by row and column from 1: one far corner must not cost the rest.
Cells = dict[int, dict[int, object]]
_SPARSE = 0.25  # A column beside the table with under this share of its cells is not part of it.


def read(file: File, reading: Reading) -> RawTable:
    sheet, notes = read_sheet(file, reading.sheet)
    header = find_header(as_rows(sheet.head(SAMPLE_ROWS)), reading.header, file.path)
    table = under_header(sheet.loc[header.first_row :].infer_objects(), header)
    table.notes += notes
    return table


def read_sheet(file: File, wanted: str | int | None) -> tuple[pd.DataFrame, list[str]]:
    """The rows and columns of the sheet that are in use, and notes on the choices made."""
    sheets = _read_sheets(file)
    name = _choose_sheet(sheets, wanted, file.path)
    cells = sheets[name]
    notes = [f"Read the sheet {name}."] if len(sheets) > 1 else []

    columns = _table_columns(cells)
    inside = set(columns)
    strays = [_address(n, at) for n, row in cells.items() for at in row if at not in inside]
    if strays:
        notes.append(f"Skipped the cells outside the table: {listing(strays, 5)}.")
    rows = {number: row for number, row in cells.items() if not inside.isdisjoint(row)}
    check_shape(len(rows), len(columns), file.path)
    values = [[row.get(at) for at in columns] for row in rows.values()]
    return pd.DataFrame(values, index=list(rows), dtype=object), notes


def as_rows(sheet: pd.DataFrame) -> Rows:
    return {number: [_as_text(cell) for cell in row] for number, *row in sheet.itertuples()}


def _as_text(cell: object) -> str:
    return "" if cell is None else str(cell).strip().removesuffix(".0")


def _read_sheets(file: File) -> dict[str, Cells]:
    """The sheets that are not empty."""
    from openpyxl import load_workbook

    check_archive(file)
    sheets = {}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # about styles and other parts that it skips
        with closing(
            load_workbook(io.BytesIO(file.content), read_only=True, data_only=True)
        ) as book:
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # or every row is padded out to the farthest cell
                rows = enumerate(map(_filled, sheet.iter_rows(values_only=True)), 1)
                sheets[sheet.title] = {number: row for number, row in rows if row}
    return {name: cells for name, cells in sheets.items() if cells}


def _filled(row: tuple[object, ...]) -> dict[int, object]:
    return {at: cell for at, cell in enumerate(row, 1) if cell is not None and cell != ""}


def _choose_sheet(sheets: dict[str, Cells], wanted: str | int | None, path: Path) -> str:
    if not sheets:
        raise ReplicateError(f"{path} is empty.")
    if wanted is not None:
        for name in sheets:
            if folded(name) == folded(wanted):
                return name
        raise unknown(f"sheet in {path} called", wanted, sheets)
    names = [name for name, cells in sheets.items() if _has_table(cells)] or list(sheets)
    if len(names) > 1:
        raise ReplicateError(f"{path} has the sheets {listing(names)}. Pick one with sheet=.")
    return names[0]


def _has_table(cells: Cells) -> bool:
    """Unlike a sheet of notes, a table has several rows with a number beside another cell."""
    rows = [row for row in list(cells.values())[:SAMPLE_ROWS] if len(row) > 1]
    return sum(any(is_amount(str(cell)) for cell in row.values()) for row in rows) > 1


def _table_columns(cells: Cells) -> list[int]:
    """The columns in use, without sparse ones that an empty column sets apart from the table."""
    counts = Counter(at for row in cells.values() for at in row)
    blocks: list[list[int]] = []
    for at in sorted(counts):
        if at - 1 in counts:
            blocks[-1].append(at)
        else:
            blocks.append([at])
    fewest = _SPARSE * max(counts.values())
    return [at for block in blocks if max(counts[at] for at in block) > fewest for at in block]


def _address(row: int, column: int) -> str:
    from openpyxl.utils import get_column_letter

    return f"{get_column_letter(column)}{row}"
