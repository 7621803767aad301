"""Files of named arrays, of which one has the points: NumPy's .npz, and MATLAB's .mat."""

import io
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from replicate.config.reading import Reading
from replicate.data.files import File, check_archive
from replicate.data.formats.arrays import dense, from_matrix
from replicate.data.names import folded, means_classes
from replicate.data.table import RawTable
from replicate.errors import ReplicateError, listing, unknown

Variables = dict[str, Any]  # arrays, dense or sparse. A structure's field is named like "data.X".
_POINTS_NAMES = ("x", "fea", "data", "features", "points", "meas", "images")


def read_npz(file: File, reading: Reading) -> RawTable:
    check_archive(file)
    with np.load(io.BytesIO(file.content)) as archive:
        return as_table({name: archive[name].squeeze() for name in archive}, reading, file.path)


def as_table(
    variables: Variables, reading: Reading, path: Path, usual_stack_axis: int = 0
) -> RawTable:
    arrays = {name: array for name, array in variables.items() if max(array.shape, default=0) > 1}
    points_name = _find_points(arrays, reading.sheet, path)
    X = arrays.pop(points_name)
    notes = [f"Read the variable {points_name}."]
    labels_name = _find_labels(arrays, X.shape, reading, path)
    y = None
    if labels_name is not None:
        y = _as_vector(dense(arrays[labels_name], path), X.shape, f"{labels_name} in {path}")
    if X.ndim > 2:
        X = np.moveaxis(X, _stack_axis(X.shape, y, usual_stack_axis), 0)
    elif y is not None and len(y) != X.shape[0]:
        X = X.T
        notes.append("Its columns are the points.")
    table = from_matrix(X, path)
    if y is not None:
        table.declares_features = True
        if y.dtype.kind == "f" and np.any(y % 1 > 0):
            notes.append(f"{labels_name} has fractions, so it is not taken for classes.")
        else:
            table.classes = pd.Series(y, name=labels_name)
    table.notes = notes + table.notes
    return table


def _stack_axis(shape: tuple[int, ...], labels: np.ndarray | None, usual: int) -> int:
    """The axis that counts the pictures: as many as the labels, or beside two equal sides."""
    axes = [usual, 0, -1]
    if labels is not None:
        return next(axis for axis in (*axes, 1, 2) if shape[axis] == len(labels))
    if len(shape) == 3:
        return next((axis for axis in axes if len(set(np.delete(shape, axis))) == 1), usual)
    return usual


def _last_part(name: str) -> str:
    return folded(name.rpartition(".")[2])


def _named(arrays: Variables, wanted: str | int) -> str | None:
    if str(wanted) in arrays:
        return str(wanted)
    return next((name for name in arrays if folded(name) == folded(wanted)), None)


def _holds_arrays(array: np.ndarray) -> bool:
    return array.dtype == object and np.ndim(array.flat[0]) > 0


def _find_points(arrays: Variables, wanted: str | int | None, path: Path) -> str:
    if not arrays:
        raise ReplicateError(f"{path} has no matrix. Save the points as X, and any classes as Y.")
    if wanted is not None:
        if name := _named(arrays, wanted):
            return name
        raise unknown(f"variable in {path} called", wanted, arrays)
    matrices = [name for name, array in arrays.items() if array.ndim > 1 or _holds_arrays(array)]
    candidates = matrices or list(arrays)
    choice = [name for name in candidates if _last_part(name) in _POINTS_NAMES] or candidates
    if len(choice) > 1:
        raise ReplicateError(
            f"The points of {path} may be {listing(choice)}. Pick one with sheet=."
        )
    if _holds_arrays(arrays[choice[0]]):
        raise ReplicateError(f"{choice[0]} in {path} is a cell array. Save one matrix as X.")
    return choice[0]


def _find_labels(
    arrays: Variables, shape: tuple[int, ...], reading: Reading, path: Path
) -> str | None:
    wanted = reading.label_column
    if wanted is not None and (name := _named(arrays, wanted)):
        return name
    named = [name for name in arrays if _last_part(name) == "y" or means_classes(_last_part(name))]
    if len(named) == 1:
        return named[0]
    fitting = [name for name, array in arrays.items() if array.shape in [(n,) for n in shape]]
    candidates = named or fitting
    is_settled = reading.labels or reading.has_no_classes or str(wanted).lstrip("-").isdecimal()
    if candidates and not is_settled:
        raise ReplicateError(
            f"In {path}, the classes may be in {listing(candidates)}. "
            f"Say which, as in label_column={candidates[0]}, or say label_column=none."
        )
    return None


def _as_vector(labels: np.ndarray, shape: tuple[int, ...], where: str) -> np.ndarray:
    """A label per point, from a vector or from a matrix with a single 1 for each point."""
    if labels.ndim == 1 and len(labels) in shape:
        return labels
    if labels.ndim == 2:
        for ones in labels == 1, labels.T == 1:
            if len(ones) in shape and (ones.sum(axis=1) == 1).all():
                return np.asarray(ones.argmax(axis=1) + 1)
    raise ReplicateError(
        f"{where} has the shape {labels.shape}, and the points {shape}. Give one label per point."
    )
