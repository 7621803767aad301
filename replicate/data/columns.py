"""Decide which columns of a user's table are features, and which one holds the classes."""

import re
import unicodedata
from typing import Any

import numpy as np
import pandas as pd

from replicate.config.values import as_list
from replicate.data.cells import Column, parse_columns
from replicate.data.dataset import Dataset
from replicate.data.files import RawTable
from replicate.data.header import LABEL_NAMES
from replicate.data.sources import TARGET_PREFIX
from replicate.errors import ReplicateError, listing, unknown

_ID_NAME = re.compile(
    r"(?i:#|id|idx|index|rows?|row[ _]?(num(ber)?|names?|id)|no\.?|nr\.?|unnamed: \d+|.*[ _.-]id)"
    r"|.*[a-z](Id|ID)"
)
_MOST_CLASSES = 50


def _folded(name: object) -> str:
    return unicodedata.normalize("NFC", str(name)).strip().casefold()


def _find(columns: list[Column], wanted: Any, where: str) -> Column:
    """A column by its name in any letter case, or by its position from 1 (-1 is the last)."""
    matches = [c for c in columns if _folded(wanted) in map(_folded, (c.name, _bare(c)))]
    if len(matches) > 1:
        raise ReplicateError(f"{where} has several columns called {wanted}. Give its position.")
    if not matches and re.fullmatch(r"-?\d+", str(wanted)):
        position = int(wanted) if int(wanted) >= 0 else columns[-1].position + 1 + int(wanted)
        matches = [column for column in columns if column.position == position]
    if not matches:
        raise unknown(f"column in {where} called", wanted, [column.name for column in columns])
    return matches[0]


def _bare(column: Column) -> str:
    return column.name.removeprefix(TARGET_PREFIX)


def _numbers_rows(column: Column) -> bool:
    """By its name, or because it counts up in steps of one, with few rows missing."""
    if _ID_NAME.fullmatch(column.name):
        return True
    values = column.present
    if not column.is_whole or len(values) < 5 or len(np.unique(values)) < len(values):
        return False
    return bool(np.ptp(values) == len(values) - 1 or (np.diff(values) == 1).mean() > 0.7)


def _looks_like_classes(column: Column) -> bool:
    few = 1 < column.cells.nunique() <= min(_MOST_CLASSES, (len(column.cells) + 1) // 2)
    return few and (column.is_whole or not column.is_numeric)


def _named_like_classes(column: Column) -> bool:
    name = re.sub(r"[ _.-]?(id|names?|labels?)$", "", _folded(column.name)) or _folded(column.name)
    return name in LABEL_NAMES or column.name.startswith(TARGET_PREFIX)


def _guess_label(columns: list[Column], where: str, features_named: bool) -> Column | None:
    named = [c for c in columns if _named_like_classes(c) and (c.is_whole or not c.is_numeric)]
    words = [c for c in columns if not c.is_numeric and _looks_like_classes(c)]
    exact = [column for column in named if column.name == "class"]
    for candidates in exact, named or words:
        if len(candidates) == 1:
            return candidates[0]
    if named:
        raise ReplicateError(
            f"In {where}, the classes may be in {listing(c.name for c in named)}. "
            "Pick one with label_column=, or say label_column=none."
        )
    features = [c for c in columns if c.is_numeric and not _numbers_rows(c)]
    for column in [] if features_named else features[-1:] + features[:1]:
        if _looks_like_classes(column) and len(features) > 1:
            name = column.name if column.is_named else column.position
            raise ReplicateError(
                f"In {where}, {column.name} has only {column.cells.nunique()} whole values and may "
                f"be the classes. Say label_column={name}, or label_column=none for a feature."
            )
    return None


def _why_not_feature(column: Column) -> str | None:
    if not column.is_numeric:
        return "text"
    if _named_like_classes(column):
        return "a class or target"
    return "row numbers" if _numbers_rows(column) else None


def _complete_rows(features: list[Column], label: Column | None, where: str, drop: bool) -> Any:
    used = [*features, *filter(None, [label])]
    bad = np.column_stack([c.cells.isna() if c is label else ~np.isfinite(c.numbers) for c in used])
    incomplete = bad.any(axis=1)
    if incomplete.all() or (incomplete.any() and not drop):
        row, at = np.argwhere(bad)[0]
        cell = used[at].cells.iloc[row]
        problem = "is missing" if pd.isna(cell) else f"is '{cell}', not a finite number"
        remedy = f"Correct it, or drop such rows ({incomplete.sum()}) with drop_missing=true"
        if incomplete.all():
            remedy = "No row is complete. Correct the cells, or choose others with columns=[…]"
        place = f"row {used[at].cells.index[row]} of {used[at].name}"
        raise ReplicateError(f"In {where}, {place} {problem}. {remedy}.")
    return ~incomplete


def as_dataset(table: RawTable, options: dict[str, Any], where: str) -> Dataset:
    columns, notes = parse_columns(table, options.get("decimal"), where)
    wanted, chosen = options.get("label_column"), options.get("columns")
    picked = [_find(columns, name, where) for name in as_list(chosen or [])]
    if table.roles_are_known and (wanted is None or columns[0].name == "class"):
        label = columns[0] if columns[0].name == "class" else None
    elif wanted is None:
        label = _guess_label(
            [c for c in columns if c not in picked] or columns, where, bool(picked)
        )
    else:
        label = None if _folded(wanted) == "none" else _find(columns, wanted, where)
    others = [column for column in columns if column is not label]
    if picked:
        reasons = {column: "not in columns=" for column in others if column not in picked}
    elif table.roles_are_known:
        reasons = {}
    else:
        reasons = {column: why for column in others if (why := _why_not_feature(column))}
    features = [column for column in others if column not in reasons]
    left_out = listing(f"{column.name} ({why})" for column, why in reasons.items())
    if not features:
        raise ReplicateError(f"{where} has no features, only {left_out}. Name some in columns=[…].")

    kept = _complete_rows(features, label, where, options.get("drop_missing", False))
    names = [column.name for column in features]
    notes.append(f"{kept.sum()} rows. Features: {listing(names, 40)}.")
    codes, classes = label.as_classes(kept) if label else (np.zeros(0, int), [])
    sizes = listing(
        f"{name}: {size}" for name, size in zip(classes, np.bincount(codes), strict=True)
    )
    notes.append(f"Classes: {label.name} ({sizes})." if label else "No class column.")
    notes += [f"Left out: {left_out}."] if reasons else []
    if not label and (doubtful := [c.name for c in features if _looks_like_classes(c)]):
        notes.append(f"Kept as features, though they could be classes: {listing(doubtful, 5)}.")
    if not kept.all():
        notes.append(f"Dropped the incomplete rows {listing(columns[0].cells.index[~kept])}.")
    X = np.column_stack([column.numbers[kept] for column in features])
    return Dataset(X, [codes] if label else [], classes, names, kept, notes)
