"""Tables in an Excel workbook, with the digits that it shows."""

import io
import re
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal, localcontext
from itertools import product
from typing import Any
from xml.etree.ElementTree import iterparse

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries

from replicate.published.grid import Cell
from replicate.published.limits import UnreadableError, check_cells

Place = tuple[int, int]
_DIGITS = 15  # that Excel keeps
_ENCRYPTED = b"\xd0\xcf\x11\xe0"  # the container of a workbook with a password, and of .xls


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: dict[int, list[Cell]]  # by their number
    uncomputed: list[str]  # the places of formulas that have no stored value


def _shown(value: object, number_format: str) -> str:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    spelled = f"{value:.{_DIGITS}g}"
    pattern = re.sub(r'"[^"]*"|\[[^\]]*\]|\\.', "", number_format).partition(";")[0]
    digits = re.search(r"(?=\.?[0#])(?:[0#,]*[0#])?(?:\.(0*)(#*))?(,*)", pattern)
    if digits is None:
        return spelled
    percent = "%" * ("%" in pattern)
    thousands = 3 * len(digits[3])  # each comma after the digits divides by 1,000
    number = Decimal(spelled).scaleb((2 if percent else 0) - thousands)
    optional = len(digits[2] or "")
    decimals = len(digits[1] or "") + optional
    with localcontext(rounding=ROUND_HALF_UP):
        if "E" in pattern.upper():
            return f"{number:.{decimals}e}"
        text = re.sub(rf"0{{0,{optional}}}$", "", f"{number:.{decimals}f}", count=1)
    return f"{text}e{thousands}" if thousands else text + percent


def _filled(sheet: Any) -> dict[Place, Any]:
    sheet.reset_dimensions()  # the stated ones may be untrue
    filled: dict[Place, Any] = {}
    for row in sheet.iter_rows():
        filled |= {(cell.row, cell.column): cell for cell in row if cell.value is not None}
        check_cells(len(filled))
    return filled


def _merged_ranges(sheet: Any) -> Iterator[tuple[int, int, int, int]]:
    """openpyxl gives these only when it makes a cell of every place in them."""
    with sheet._get_source() as source:
        for _, element in iterparse(source):
            if element.tag.endswith("}mergeCell"):
                yield range_boundaries(element.get("ref"))
            element.clear()


def _rows(sheet: Any, filled: dict[Place, Any]) -> dict[int, list[Cell]]:
    """A merged range is one cell, as in HTML."""
    numbers, columns = (sorted({place[axis] for place in filled}) for axis in (0, 1))
    check_cells(len(numbers) * len(columns))
    cells = {
        place: Cell(_shown(cell.value, cell.number_format), bool(cell.font.b))
        for place, cell in filled.items()
    }
    covered: set[Place] = set()
    for left, top, right, bottom in _merged_ranges(sheet):
        if (top, left) in cells:
            down = numbers[bisect_left(numbers, top) : bisect_right(numbers, bottom)]
            across = columns[bisect_left(columns, left) : bisect_right(columns, right)]
            cells[top, left] = replace(cells[top, left], across=len(across), down=len(down))
            covered |= set(product(down, across)) - {(top, left)}
    return {
        i: [cells.get((i, j), Cell()) for j in columns if (i, j) not in covered] for i in numbers
    }


def sheets_in(content: bytes) -> list[Sheet]:
    """The visible ones."""
    if content.startswith(_ENCRYPTED):
        raise UnreadableError("is locked with a password. Save a copy without one, as xlsx.")
    sheets = []
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # about styles and other parts that it skips
        values, formulas = (
            load_workbook(io.BytesIO(content), read_only=True, data_only=data_only).worksheets
            for data_only in (True, False)
        )
        for sheet, with_formulas in zip(values, formulas, strict=True):
            if sheet.sheet_state == "visible":
                filled = _filled(sheet)
                written = _filled(with_formulas).items()
                uncomputed = [cell.coordinate for place, cell in written if place not in filled]
                sheets.append(Sheet(sheet.title, _rows(sheet, filled), uncomputed))
    return sheets
