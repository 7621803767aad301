"""Turn the cells of a user's table into numbers, where they are numbers."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_bool_dtype, is_complex_dtype, is_numeric_dtype

from replicate.data.files import RawTable
from replicate.data.header import MISSING
from replicate.data.text import decimal_mark, is_number, plain_number
from replicate.errors import ReplicateError

_SUMMARY_ROW = re.compile(r"(grand )?(totals?|sums?|means?|averages?):?", re.IGNORECASE)
_UNIT = re.compile(r"[$€£¥]?\s*([-+−]?[\d.,' ]*\d)\s*(?:[$€£¥%]|[A-Za-zµ°]{1,3})?")
_EVIDENCE = 2000  # cells per column that decide the decimal mark


@dataclass(eq=False)
class Column:
    name: str
    is_named: bool
    position: int  # from 1
    cells: pd.Series
    numbers: NDArray[np.float64]  # NaN where the cell is no number

    @cached_property
    def present(self) -> NDArray[np.float64]:
        return self.numbers[np.isfinite(self.numbers)]

    @cached_property
    def is_numeric(self) -> bool:
        """Mostly numbers, or amounts such as "5 cm", which must not be left out as text."""
        if 2 * len(self.present) > self.cells.count() or not self.cells.count():
            return True
        sample = self.cells.dropna().head(50).astype(str)
        amounts = all(_UNIT.fullmatch(cell) for cell in sample) and not all(map(is_number, sample))
        return amounts and sample.nunique() > len(sample) // 4

    @cached_property
    def is_whole(self) -> bool:
        return self.is_numeric and len(self.present) > 0 and not (self.present % 1).any()

    def as_classes(self, kept: NDArray[np.bool_]) -> tuple[NDArray[np.int64], list[str]]:
        """Number the classes. "Setosa" and "setosa" are one class, and so are 1 and 1.0."""
        if np.isfinite(self.numbers[kept]).all():
            codes, values = pd.factorize(self.numbers[kept], sort=True)
            return codes, [f"{value:.15g}" for value in values]
        names = self.cells[kept].astype(str).str.normalize("NFKC")
        names = names.str.replace(r"[\x00-\x1f]|\.$", "", regex=True)
        # Single letters stay apart: in letter data, "a" and "A" are two classes.
        folded = names.str.casefold() if names.str.len().max() > 1 else names
        codes = pd.factorize(folded, sort=True)[0]
        return codes, list(names.groupby(codes).first())


def _is_text(cells: pd.Series) -> bool:
    return bool(not is_numeric_dtype(cells) or is_bool_dtype(cells) or is_complex_dtype(cells))


def _tidy(cells: pd.Series) -> pd.Series:
    if not _is_text(cells):
        return cells
    text = cells.astype("str").str.strip()
    return text.mask(text == "")


def _without_extra_rows(frame: pd.DataFrame, names: list[str], notes: list[str]) -> pd.DataFrame:
    """Drop empty rows, comments, repeated headers, and a last row of totals."""
    extra = frame.isna().all(axis=1)
    if _is_text(first := frame[0]):
        alone = frame.count(axis=1) == 1
        extra |= first.str.startswith("#") & (alone | first.str.startswith("# "))
    if all(_is_text(frame[at]) for at in frame) and any(names):
        extra |= (frame.fillna("") == names).all(axis=1)
    frame = frame[~extra]
    for at, cell in frame.iloc[-1].items() if len(frame) else ():
        if _SUMMARY_ROW.fullmatch(str(cell)) and (frame[at] == cell).sum() == 1:  # else a class
            notes.append(f"Skipped the summary in row {frame.index[-1]}.")
            return frame.iloc[:-1]
    return frame


def _numbers(cells: pd.Series, mark: str) -> Any:
    if not _is_text(cells):
        return cells.to_numpy(np.float64, na_value=np.nan)
    codes, distinct = pd.factorize(cells)
    values = [float(plain_number(cell, mark) or "nan") for cell in distinct.tolist()]
    return np.array([*values, np.nan])[codes]


def parse_columns(table: RawTable, mark: str | None, where: str) -> tuple[list[Column], list[str]]:
    """The columns that are not empty, and notes on what was skipped."""
    names, notes = [name.strip() for name in table.frame.columns], list(table.notes)
    if table.frame.empty:
        raise ReplicateError(f"{where} has no data.")
    nominal = [isinstance(dtype, pd.CategoricalDtype) for dtype in table.frame.dtypes]
    frame = pd.DataFrame({at: _tidy(table.frame.iloc[:, at]) for at in range(len(names))})
    if table.is_typed_in:
        frame = _without_extra_rows(frame, names, notes)
    texts = [frame[at].dropna().head(_EVIDENCE) for at in frame if _is_text(frame[at])]
    remedy = "Say decimal=comma, or decimal=point if it marks thousands."
    mark = mark or decimal_mark((c for t in texts for c in t), table.separator, where, remedy)
    columns = []
    for at, name in enumerate(names):
        cells = frame[at]
        if _is_text(cells):  # "None" and "NA" can be classes, but never numbers
            blank = cells.str.casefold().isin(MISSING)
            among_numbers = any(map(is_number, cells[~blank].dropna().head(20)))
            cells = cells.mask(blank if among_numbers or blank.all() else cells == "?")
        if cells.count() or table.roles_are_known:
            numbers = np.full(len(cells), np.nan) if nominal[at] else _numbers(cells, mark)
            columns.append(Column(name or f"column {at + 1}", bool(name), at + 1, cells, numbers))
    if not columns:
        raise ReplicateError(f"{where} has no data.")
    return columns, notes
