"""One column of a user's table, whose cells are numbers, words or missing."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype, is_float_dtype, is_integer_dtype

NO_WORD = -1


@dataclass(frozen=True, eq=False)
class Column:
    heading: str  # "" if it has none
    position: int  # from 1
    numbers: NDArray[np.float64]  # per row; NaN where the cell is no number
    # Each distinct text is held once, so that it is also examined only once.
    words: list[str]
    codes: NDArray[np.intp]  # per row: the cell's place in `words`, or NO_WORD
    is_nominal: bool = False  # its words were declared as categories, and stand as they are
    has_amounts: bool = False  # such as "5 cm" and "2 in", which must not be left out as text

    @property
    def name(self) -> str:
        return self.heading or f"column {self.position}"

    @cached_property
    def is_empty(self) -> NDArray[np.bool_]:
        """Per row."""
        return np.asarray(np.isnan(self.numbers) & (self.codes == NO_WORD))

    @cached_property
    def finite(self) -> NDArray[np.float64]:
        return self.numbers[np.isfinite(self.numbers)]

    @cached_property
    def n_filled(self) -> int:
        return len(self.numbers) - int(np.count_nonzero(self.is_empty))

    @cached_property
    def n_distinct(self) -> int:
        text_codes = self.codes[np.isnan(self.numbers) & ~self.is_empty]
        return len(pd.unique(self.finite)) + len(pd.unique(text_codes))

    @cached_property
    def is_numeric(self) -> bool:
        """Mostly numbers. Its other cells are then faults, and do not make it text."""
        return self.has_amounts or not self.n_filled or 2 * len(self.finite) > self.n_filled

    @cached_property
    def is_whole(self) -> bool:
        has_numbers = self.is_numeric and len(self.finite) > 0
        return has_numbers and np.array_equal(self.finite, np.floor(self.finite))

    def cell(self, row: int) -> str:
        """The cell as text, or "" if it is empty. Rows count from 0."""
        if self.codes[row] != NO_WORD:
            return self.words[int(self.codes[row])]
        return "" if np.isnan(self.numbers[row]) else f"{self.numbers[row]:.15g}"

    def has_word(self, test: Callable[[str], object]) -> NDArray[np.bool_]:
        """Per row: whether the cell is a word that passes the test."""
        passes = [bool(test(word)) for word in self.words]
        return np.array([*passes, False])[self.codes]  # NO_WORD picks the last

    def without(self, test: Callable[[str], object]) -> "Column":
        """With empty cells in place of the words that pass the test and are no numbers."""
        unread = pd.unique(self.codes[np.isnan(self.numbers) & ~self.is_empty])
        passing = [code for code in unread.tolist() if test(self.words[code])]
        return replace(self, codes=np.where(np.isin(self.codes, passing), NO_WORD, self.codes))

    def filled_with_mean(self) -> "Column":
        return replace(self, numbers=np.where(self.is_empty, self.finite.mean(), self.numbers))

    def take(self, rows: NDArray[np.bool_] | NDArray[np.intp]) -> "Column":
        return replace(self, numbers=self.numbers[rows], codes=self.codes[rows])


def as_column(cells: pd.Series, heading: str, position: int) -> Column:
    """Cells that are held as numbers stay so. The others become words, even "1.5"."""
    if is_float_dtype(cells.dtype) or is_integer_dtype(cells.dtype):
        numbers = np.ascontiguousarray(cells.to_numpy(np.float64, na_value=np.nan))
        return Column(heading, position, numbers, [], np.broadcast_to(NO_WORD, len(cells)))
    numbers = np.full(len(cells), np.nan)
    if cells.dtype == object and infer_dtype(cells) != "string":
        is_number = np.array([isinstance(c, Real) and not isinstance(c, bool) for c in cells], bool)
        numbers[is_number] = cells[is_number]
        cells = cells.mask(is_number)
    codes, values = pd.factorize(cells)
    written = values.tolist()
    words = [str(value).strip() for value in written]
    if words != written or "" in words:  # " a" and "a" are one word, and " " is none
        merged, distinct = pd.factorize(np.array([*(word or None for word in words), None], object))
        codes, words = merged[codes], distinct.tolist()
    is_nominal = isinstance(cells.dtype, pd.CategoricalDtype)
    return Column(heading, position, numbers, words, codes, is_nominal)
