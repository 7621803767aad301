"""Tables in an Excel workbook, with the digits that it shows."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal, localcontext
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries

from replicate.published.grid import Cell
from replicate.published.limits import MAX_TEXT_BYTES, check_cells, over_limit

_DIGITS = 15  # that Excel keeps
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')


def _shown(value: object, number_format: str) -> str:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    spelled = f"{value:.{_DIGITS}g}"
    pattern = re.sub(r'"[^"]*"|\[[^\]]*\]|\\.', "", number_format).partition(";")[0]
    digits = re.search(r"[0#](?:\.(0*)(#*))?(?![0#,])", pattern)
    if digits is None:
        return spelled
    percent = "%" * ("%" in pattern)
    number = Decimal(spelled).scaleb(2 if percent else 0)
    decimals = len(digits[1] or "") + len(digits[2] or "")
    with localcontext(rounding=ROUND_HALF_UP):
        text = f"{number:.{decimals}{'e' if 'E' in pattern.upper() else 'f'}}"
    return re.sub(rf"0{{0,{len(digits[2] or '')}}}$", "", text, count=1) + percent


def _check_size(content: bytes) -> None:
    """Loading makes a cell of each place in a merged range, so these are counted first."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = [each for each in archive.infolist() if "/media/" not in each.filename]
        if sum(part.file_size for part in parts) > MAX_TEXT_BYTES:
            raise over_limit(MAX_TEXT_BYTES // 1024**2, "MiB when unpacked")
        merged = (found.decode() for part in parts for found in _MERGED.findall(archive.read(part)))
        bounds = map(range_boundaries, merged)
        check_cells(sum((x1 - x0 + 1) * (y1 - y0 + 1) for x0, y0, x1, y1 in bounds))


def _rows(sheet: Any) -> dict[int, list[Cell]]:
    """A merged range is one cell, as in HTML."""
    spans = {(each.min_row, each.min_col): each for each in sheet.merged_cells.ranges}
    covered = {place for each in spans.values() for place in each.cells} - set(spans)
    # openpyxl's public ways to the cells create every one up to the farthest.
    filled = {place: cell for place, cell in sheet._cells.items() if cell.value is not None}
    numbers = sorted({row for row, _ in (*filled, *covered, *spans)})
    columns = sorted({column for _, column in (*filled, *covered, *spans)})
    check_cells(len(numbers) * len(columns))

    def cell_at(place: tuple[int, int]) -> Cell:
        cell, size = filled.get(place), spans[place].size if place in spans else {}
        text = _shown(cell.value, cell.number_format) if cell else ""
        return Cell(text, bool(cell and cell.font.b), size.get("columns", 1), size.get("rows", 1))

    return {i: [cell_at((i, j)) for j in columns if (i, j) not in covered] for i in numbers}


def sheets_in(content: bytes) -> Iterator[tuple[str, dict[int, list[Cell]]]]:
    """The name of each visible sheet, and its rows by their number."""
    _check_size(content)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # about styles and other parts that it skips
        book = load_workbook(io.BytesIO(content), data_only=True)
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            yield sheet.title, _rows(sheet)
