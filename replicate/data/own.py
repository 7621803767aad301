"""Make a data set of a user's own table, from a file or from Python."""

from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from replicate.config.reading import Reading
from replicate.config.values import as_list
from replicate.data.cells import ParsedTable, parse_numbers, parse_table
from replicate.data.classes import number_classes
from replicate.data.column import NO_WORD, Column, as_column
from replicate.data.dataset import NOISE, Dataset
from replicate.data.formats import read_table
from replicate.data.formats.arrays import from_python
from replicate.data.labels import read_labels
from replicate.data.names import folded
from replicate.data.roles import (
    find_column,
    find_non_features,
    guess_label,
    is_named_as_classes,
    looks_like_classes,
)
from replicate.data.table import RawTable, numbered
from replicate.errors import ReplicateError, listing, shortened

_USUAL_CLASS_ROWS = 3  # where all other classes have as many, a class of one row is odd


def read_file(path: Path, reading: Reading, name: str, fill_gaps: bool = False) -> Dataset:
    """`fill_gaps` puts its column's mean into each empty cell of a feature."""
    return _as_dataset(read_table(path, reading), reading, name, fill_gaps)


def read_object(given: object, reading: Reading, name: str) -> Dataset:
    return _as_dataset(from_python(given, name), reading, name)


def _as_dataset(table: RawTable, reading: Reading, where: str, fill_gaps: bool = False) -> Dataset:
    if table.sparse is not None:
        if whole := _sparse_dataset(table, reading, where):
            return whole
        table.frame = numbered(pd.DataFrame(table.sparse.toarray(), copy=False))
    parsed = parse_table(table, reading.decimal, where)
    columns = parsed.columns
    if reading.columns:
        picked = {find_column(columns, name, where) for name in as_list(reading.columns)}
        left_out = {column: "not in columns=" for column in columns if column not in picked}
    else:
        left_out = find_non_features(table, columns)
    label = _find_label(table, parsed, left_out, reading, where)
    features = [column for column in columns if column is not label and column not in left_out]
    reasons = listing(f"{c.name} ({why})" for c, why in left_out.items() if c is not label)
    if not features:
        raise ReplicateError(
            f"{where} has no features, only {reasons or 'classes'}. Name some in columns=[…]."
        )
    if label and label in columns and table.is_typed_in and reading.header is None:
        _check_first_row(label, parsed, where)
    if fill_gaps:
        features = [column.filled_with_mean() for column in features]

    kept = _complete_rows(parsed, features, label, reading.drop_missing, where)
    X = np.column_stack([column.numbers for column in features])
    names = [column.name for column in features]
    is_whole_matrix = table.declares_features and not any(c.heading for c in columns)
    is_whole_matrix &= len(features) == len(columns)
    shown = f"all {len(names)} columns" if is_whole_matrix else listing(names, 40)
    labellings, classes, class_notes = _classes(label.take(kept) if label else None)
    notes = [*parsed.notes, f"{kept.sum()} rows. Features: {shown}.", *class_notes]
    if label and _is_guessed_from_values(label, table, reading):
        notes.append("If that column is a feature, say label_column=none.")
    if reasons:
        notes.append(f"Left out: {reasons}.")
    is_open = not label and not table.image_shape
    if is_open and (doubtful := [c.name for c in features if looks_like_classes(c)]):
        notes.append(f"Kept as features, though they could be classes: {listing(doubtful, 5)}.")
    if not kept.all():
        notes.append(f"Dropped the incomplete rows {listing(parsed.row_numbers[~kept])}.")
        X = X[kept]
    image_shape = table.image_shape if is_whole_matrix else None
    return Dataset(X, labellings, classes, names, kept, notes, image_shape)


def _sparse_dataset(table: RawTable, reading: Reading, where: str) -> Dataset | None:
    """The matrix as it is, or None if its columns or rows have to be looked at one by one."""
    may_name_a_column = reading.label_column is not None and table.classes is None
    if not table.declares_features or reading.columns or may_name_a_column:
        return None
    parsed = ParsedTable([], table.frame.index, list(table.notes))
    label = _find_label(table, parsed, {}, reading, where)
    if not np.isfinite(table.sparse.data).all() or (label and label.is_empty.any()):
        return None
    labellings, classes, class_notes = _classes(label)
    n_rows, n_columns = table.sparse.shape
    notes = [*parsed.notes, f"{n_rows} rows. Features: all {n_columns} columns.", *class_notes]
    return Dataset(table.sparse, labellings, classes, notes=notes)


def _classes(label: Column | None) -> tuple[list[NDArray[np.int64]], list[str], list[str]]:
    """The labellings, of which there is one or none, the classes' names, and notes."""
    if label is None:
        return [], [], ["No class column."]
    labelling, classes, merged = number_classes(label)
    notes = [_describe_classes(label.name, labelling, classes)]
    if merged:
        notes.append(f"Took as one class each: {listing(merged, 5)}. If they differ, rename them.")
    return [labelling], classes, notes


def _find_label(
    table: RawTable, parsed: ParsedTable, left_out: dict[Column, str], reading: Reading, where: str
) -> Column | None:
    """What the user said comes first, then what the format says, and then a guess."""
    columns, wanted = parsed.columns, reading.label_column
    if reading.has_no_classes:
        return None
    labels_file = Path(reading.labels).expanduser() if reading.labels else None
    if labels_file is None and wanted is None:
        labels_file = table.labels_file
    if labels_file:
        n_rows = len(parsed.row_numbers)
        label, notes = read_labels(labels_file, reading, list(left_out), n_rows, where)
        parsed.notes.extend(notes)
        return label
    names_a_column = wanted is not None and any(
        folded(wanted) == folded(c.heading) for c in columns
    )
    if table.classes is not None and not names_a_column:
        return parse_numbers(as_column(table.classes, str(table.classes.name), 0), "point")
    if wanted is not None:
        return find_column(columns, wanted, where)
    if reading.columns:
        return guess_label(table, list(left_out) or columns, [], where)
    return guess_label(table, columns, [c for c in columns if c not in left_out], where)


def _is_guessed_from_values(label: Column, table: RawTable, reading: Reading) -> bool:
    is_stated = reading.label_column is not None or label.position == table.usual_label
    is_apart = table.classes is not None or reading.labels or table.labels_file
    return label.is_numeric and not (is_stated or is_apart or is_named_as_classes(label))


def _check_first_row(label: Column, parsed: ParsedTable, where: str) -> None:
    """A header of numbers shows by a word over the classes that no other row has."""
    if label.heading or label.codes[0] == NO_WORD or np.isfinite(label.numbers[0]):
        return
    cells = [label.cell(row) for row in range(len(label.numbers))]
    counts = Counter(cells)
    if counts.pop(cells[0]) == 1 and min(counts.values(), default=0) >= _USUAL_CLASS_ROWS:
        raise ReplicateError(
            f"In {where}, only row {parsed.row_numbers[0]} has the class '{shortened(cells[0])}', "
            "so it may be a header. Say header=true or header=false."
        )


def _complete_rows(
    parsed: ParsedTable, features: list[Column], label: Column | None, may_drop: bool, where: str
) -> NDArray[np.bool_]:
    """Per row, whether it has every feature and its class."""
    faults = {column: ~np.isfinite(column.numbers) for column in features}
    if label:
        faults[label] = label.is_empty
    is_incomplete: NDArray[np.bool_] = np.any(list(faults.values()), axis=0)
    if not is_incomplete.any() or (may_drop and not is_incomplete.all()):
        return ~is_incomplete

    row = int(np.argmax(is_incomplete))
    column = next(column for column, is_faulty in faults.items() if is_faulty[row])
    cell = shortened(column.cell(row))
    problem = f"is '{cell}', not a finite number" if cell else "is missing"
    if is_incomplete.all():
        remedy = "No row is complete. Correct the cells, or choose others with columns=[…]"
    else:
        remedy = f"Correct it, or drop such rows ({is_incomplete.sum()}) with drop_missing=true"
    place = f"row {parsed.row_numbers[row]} of {column.name}"
    raise ReplicateError(f"In {where}, {place} {problem}. {remedy}.")


def _describe_classes(source: str, labelling: NDArray[np.int64], classes: list[str]) -> str:
    counts = np.bincount(labelling[labelling != NOISE])
    sizes = listing(f"{name}: {count}" for name, count in zip(classes, counts, strict=True))
    n_noise = np.count_nonzero(labelling == NOISE)
    noise = f" Noise, which is clustered but not scored: {n_noise}." if n_noise else ""
    return f"Classes: {source} ({sizes}).{noise}"
