"""Find the rows of a typed table that are not points."""

import re
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from replicate.data.column import NO_WORD, Column
from replicate.data.spelling import is_amount, is_missing

_SUMMARY = re.compile(r"((grand )?(totals?|sums?)|means?|averages?|medians?):?", re.IGNORECASE)
_SPREAD = re.compile(r"(min|max|minimum|maximum|sd|std|st(d\.? )?dev|count|n):?", re.IGNORECASE)
_LONGEST_FOOTER = 10  # rows


def find_points(columns: list[Column]) -> tuple[NDArray[np.bool_], list[int]]:
    """Per row, whether it is a point; and the rows, from 0, of the totals and notes at the end.

    Empty rows, comments and repeated headers are no points either.
    """
    n_filled = np.zeros(len(columns[0].numbers), np.int32)
    for column in columns:
        n_filled += ~column.is_empty
    is_point = (n_filled > 0) & ~_is_comment(columns[0], n_filled) & ~_repeats_header(columns)
    last_rows = np.flatnonzero(is_point)[1:][-_LONGEST_FOOTER:].tolist()
    footer = _find_footer(columns, last_rows, n_filled)
    is_point[footer] = False
    return is_point, footer


def _is_comment(first: Column, n_filled: NDArray[np.int32]) -> NDArray[np.bool_]:
    """A row that starts with "#12" and goes on is a point with a name."""
    marked = first.has_word(lambda word: word.startswith("#"))
    if not marked.any():
        return marked
    is_alone: NDArray[np.bool_] = n_filled == 1
    return marked & (is_alone | first.has_word(lambda word: word.startswith("# ")))


def _repeats_header(columns: list[Column]) -> NDArray[np.bool_]:
    named = [column for column in columns if column.heading]
    repeats = np.full(len(columns[0].numbers), bool(named))
    for column in sorted(named, key=lambda column: len(column.words)):  # the quickest first
        repeats &= column.has_word(column.heading.__eq__)
        if not repeats.any():
            break
    return repeats


def _find_footer(columns: list[Column], rows: list[int], n_filled: NDArray[np.int32]) -> list[int]:
    """The last of these rows, as long as each has a word such as "Total" or is a lone remark."""
    words = {row: _own_words(columns, row) for row in rows}
    # Max is also a name, and SD a state, so these count only near a total or a mean.
    has_summary = any(_SUMMARY.fullmatch(word) for row in rows for word in words[row])

    def is_footer(row: int) -> bool:
        if n_filled[row] == 1 and len(columns) > 1:
            return any(not is_amount(word) and not is_missing(word) for word in words[row])
        return any(
            _SUMMARY.fullmatch(word) or (has_summary and _SPREAD.fullmatch(word))
            for word in words[row]
        )

    return sorted(takewhile(is_footer, reversed(rows)))


def _own_words(columns: list[Column], row: int) -> list[str]:
    """The row's words that no other row has in that column. One that recurs may be a class."""
    return [
        column.cell(row)
        for column in columns
        if column.codes[row] != NO_WORD and np.count_nonzero(column.codes == column.codes[row]) == 1
    ]
