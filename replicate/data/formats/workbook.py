"""Excel workbooks."""

import io
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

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
_NOT_STORED = "a formula with no stored value"  # stands in its cell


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
    _check_formulas(rows, columns, file.path)
    values = [[row.get(at) for at in columns] for row in rows.values()]
    return pd.DataFrame(values, index=list(rows), dtype=object), notes


def as_rows(sheet: pd.DataFrame) -> Rows:
    return {number: [_as_text(cell) for cell in row] for number, *row in sheet.itertuples()}


def _as_text(cell: object) -> str:
    return "" if cell is None else str(cell).strip().removesuffix(".0")


def _read_sheets(file: File) -> dict[str, Cells]:
    """The sheets that are not empty, with the values that are stored for their formulas."""
    check_archive(file)
    sheets: dict[str, Cells] = {}
    formulas = set()
    for name, cell in _cells(file, stored_values=False):
        if cell.data_type == "f":
            formulas.add((name, cell.row, cell.column))
        if cell.value is not None and cell.value != "":
            sheets.setdefault(name, {}).setdefault(cell.row, {})[cell.column] = cell.value
    if not formulas:
        return sheets

    stored = {
        (name, cell.row, cell.column): cell
        for name, cell in _cells(file, stored_values=True)
        if (name, cell.row, cell.column) in formulas
    }
    # Some programs that cannot calculate store nothing, and others store 0.
    is_calculated = len(stored) == 1 or any(cell.value != 0 for cell in stored.values())
    for (name, row, column), cell in stored.items():
        if not is_calculated or (cell.value is None and cell.data_type == "n"):
            sheets[name][row][column] = _NOT_STORED
        elif cell.value is None:  # its result is an empty text
            del sheets[name][row][column]
        else:
            sheets[name][row][column] = cell.value
    return {name: cells for name, cells in sheets.items() if any(cells.values())}


def _cells(file: File, stored_values: bool) -> Iterator[tuple[str, Any]]:
    """Each cell that the file lists, with its sheet's name."""
    from openpyxl import load_workbook
    from openpyxl.cell.read_only import EMPTY_CELL

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # about styles and other parts that it skips
        stream = io.BytesIO(file.content)
        with closing(load_workbook(stream, read_only=True, data_only=stored_values)) as book:
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # or every row is padded out to the farthest cell
                for row in sheet.iter_rows():
                    yield from ((sheet.title, cell) for cell in row if cell is not EMPTY_CELL)


def _check_formulas(rows: Cells, columns: list[int], path: Path) -> None:
    """A whole column of formulas without values would be left out as text."""
    for column in columns:
        lacking = [number for number, row in rows.items() if row.get(column) == _NOT_STORED]
        if 2 * len(lacking) >= len(rows):
            raise ReplicateError(
                f"In {path}, the formulas from {_address(lacking[0], column)} down have no stored "
                "values, or only zeros. Recalculate it in a spreadsheet program, and save it "
                "again or as CSV."
            )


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
