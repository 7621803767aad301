"""Decide which columns of a user's table are features, and which one holds the classes."""

import re
from pathlib import Path

import numpy as np

from replicate.data.column import Column
from replicate.data.dataset import TARGET_PREFIX
from replicate.data.names import (
    folded,
    may_mean_identifier,
    means_classes,
    means_date,
    means_identifier,
)
from replicate.data.table import RawTable
from replicate.errors import ReplicateError, listing, unknown

_MOST_CLASSES = 50
_FEWEST_PER_CLASS = 10  # rows on average, for numbers to be taken for classes unasked
_FEWEST_TO_COUNT = 5  # rows. Fewer may count up by chance.
_MOSTLY_STEPS = 0.7  # the share of steps of one in row numbers from which some rows were removed
_MOSTLY_DISTINCT = 0.9  # the share of distinct values in an identifier with a few repeats


def find_column(columns: list[Column], wanted: str | int, where: object) -> Column:
    """A column by its name in any letter case, or by its position from 1 (-1 is the last)."""
    name = folded(wanted)
    matches = [
        column
        for column in columns
        if name in (folded(column.name), folded(column.name.removeprefix(TARGET_PREFIX)))
    ]
    if len(matches) > 1:
        raise ReplicateError(f"{where} has several columns called {wanted}. Give its position.")
    if not matches and re.fullmatch(r"-?\d+", name):
        position = int(name) if int(name) >= 0 else columns[-1].position + 1 + int(name)
        matches = [column for column in columns if column.position == position]
    if matches:
        return matches[0]
    hint = f"For classes in a file, say labels={wanted}." if Path(str(wanted)).is_file() else ""
    raise unknown(f"column in {where} called", wanted, [column.name for column in columns], hint)


def looks_like_classes(column: Column) -> bool:
    if column.is_numeric and not column.is_whole:
        return False
    return 1 < column.n_distinct <= min(_MOST_CLASSES, (len(column.numbers) + 1) // 2)


def is_named_as_classes(column: Column) -> bool:
    if not column.is_numeric:  # as a number, y is a coordinate
        return means_classes(column.heading) or folded(column.heading) == "y"
    return column.is_whole and means_classes(column.heading)


def _has_names(columns: list[Column]) -> bool:
    """The header 0,1,2, which pandas writes over an array, says nothing about the columns."""
    return any(column.heading and not column.heading.isdecimal() for column in columns)


def _index_columns(columns: list[Column]) -> list[Column]:
    """The columns before the first heading, where pandas and R write their index."""
    first_named = next((at for at, column in enumerate(columns) if column.heading), 0)
    return columns[:first_named]


def _counts_rows(column: Column) -> bool:
    """Whether whole numbers count up in steps of one: shuffled, or with a few rows removed."""
    values = column.finite
    if len(values) < _FEWEST_TO_COUNT or column.n_distinct < len(values):
        return False
    is_full_range = np.ptp(values) == len(values) - 1
    return bool(is_full_range or np.mean(np.diff(values) == 1) > _MOSTLY_STEPS)


def _is_identifier(column: Column) -> bool:
    if not column.is_whole:  # NO is also a gas, and an index may be a measurement
        return folded(column.heading) == "id"
    if means_identifier(column.heading):
        return True
    is_distinct = column.n_distinct >= _MOSTLY_DISTINCT * column.n_filled
    return is_distinct and may_mean_identifier(column.heading)


def find_non_features(table: RawTable, columns: list[Column]) -> dict[Column, str]:
    """The columns that are not features unless the user says so, each with the reason."""
    reasons = {
        c: table.not_features[c.position] for c in columns if c.position in table.not_features
    }
    if table.declares_features:
        return reasons
    index = _index_columns(columns)
    for column in columns:
        if not column.is_numeric:
            reasons[column] = "text"
        elif means_classes(column.heading):
            reasons[column] = "a class or target"
        elif means_date(column.heading):
            reasons[column] = "dates"
        elif column.is_whole and (column in index or _counts_rows(column)):
            reasons[column] = "row numbers"
        elif _is_identifier(column):
            reasons[column] = "an identifier"
    return reasons


def guess_label(
    table: RawTable, candidates: list[Column], features: list[Column], where: str
) -> Column | None:
    """The column of classes. `features` are those that nobody has confirmed to be features."""
    named = [column for column in candidates if is_named_as_classes(column)]
    plainly_named = [column for column in named if column.heading == "class"]
    usual = [column for column in candidates if column.position == table.usual_label]
    for choice in plainly_named, named or usual:
        if len(choice) == 1:
            return choice[0]
    if named:
        raise _which_column(named, where)
    if table.declares_features:
        return None

    texts = [
        column
        for column in candidates
        if not column.is_numeric and looks_like_classes(column) and not means_date(column.heading)
    ]
    is_unnamed = not _has_names(candidates + features)
    ends = [features[-1], features[0]] if len(features) > 1 else []
    if len(texts) == 1 and is_unnamed:
        is_last = bool(ends) and ends[0].position > texts[0].position
        if is_last and _stands_out_as_classes(ends[0], features):
            raise _which_column([texts[0], ends[0]], where)
        return texts[0]
    if texts:
        raise _which_column(texts, where)

    column = next(filter(looks_like_classes, ends), None)
    if column and not (is_unnamed and _stands_out_as_classes(column, features)):
        raise ReplicateError(
            f"In {where}, {column.name} has only {column.n_distinct} whole values and may be the "
            f"classes. Say label_column={_handle(column)}, or label_column=none for a feature."
        )
    return column


def _stands_out_as_classes(column: Column, features: list[Column]) -> bool:
    """Whether it has a few small codes, which no other feature has or by which the rows are sorted.

    The last answer of a questionnaire has as few values, but so have the others.
    """
    values, n_values = column.numbers, column.n_distinct
    if not looks_like_classes(column) or len(values) < _FEWEST_PER_CLASS * n_values:
        return False
    if column.n_filled < len(values) or np.abs(column.finite).max() > _MOST_CLASSES:
        return False
    alike = [
        other
        for other in features
        if other is not column and looks_like_classes(other) and other.n_distinct <= 2 * n_values
    ]
    is_in_blocks = np.count_nonzero(np.diff(values)) == n_values - 1
    if column is features[-1]:
        return not alike or is_in_blocks
    # Classes are seldom first, and a flag or the first axis of a grid often is.
    return not alike and (is_in_blocks or set(values) == {-1, 1})


def _handle(column: Column) -> str:
    """What to type for the column, with no need for quotes in a shell."""
    name = column.heading.removeprefix(TARGET_PREFIX)
    return name if re.fullmatch(r"[\w.-]+", name) else str(column.position)


def _which_column(columns: list[Column], where: str) -> ReplicateError:
    return ReplicateError(
        f"In {where}, the classes may be in {listing(column.name for column in columns)}. "
        f"Say which, as in label_column={_handle(columns[-1])}, or say label_column=none."
    )
