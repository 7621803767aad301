"""Arrays and data frames, from Python or from a file."""

import io
import math
from typing import Any

import numpy as np
import pandas as pd

from replicate.config.reading import Reading
from replicate.data.files import File, check_cells, check_columns, check_shape
from replicate.data.table import RawTable, numbered
from replicate.errors import ReplicateError

_MOST_FILLED = 0.1  # the share of its cells up to which a sparse matrix is worth keeping so


def _is_sparse(values: object) -> bool:
    return hasattr(values, "toarray")  # SciPy is slow to import


def dense(values: Any, where: object) -> np.ndarray:
    if _is_sparse(values):
        check_cells(math.prod(map(int, values.shape)), where)
        values = values.toarray()
    return np.asarray(values)


def from_matrix(values: Any, where: object) -> RawTable:
    """A dense or sparse matrix with a row per point, a vector, or a stack of pictures."""
    if _is_sparse(values) and values.ndim == 2:
        n_rows, n_columns = map(int, values.shape)
        check_shape(n_rows, n_columns, where)  # most methods need it dense
        if values.nnz < _MOST_FILLED * n_rows * n_columns:
            return _from_sparse(values)
    array = dense(values, where)
    if array.ndim in (3, 4):
        return _from_pictures(array, where)
    if array.ndim not in (1, 2):
        raise ReplicateError(f"{where} has the shape {array.shape}. Give one row per point.")
    if array.ndim == 2:
        check_columns(array.shape[1], where)
    if array.dtype == bool:
        array = array.astype(np.float64)
    return RawTable(numbered(pd.DataFrame(array, copy=False)))


def _from_sparse(values: Any) -> RawTable:
    from scipy.sparse import csr_array

    matrix = csr_array(values, dtype=np.float64, copy=True)
    matrix.sum_duplicates()
    # scikit-learn takes only 32-bit indices, which the limit on cells allows.
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    return RawTable(numbered(pd.DataFrame(index=range(matrix.shape[0]))), sparse=matrix)


def _from_pictures(stack: np.ndarray, where: object) -> RawTable:
    n_pictures, *sides = stack.shape
    table = from_matrix(stack.reshape(n_pictures, math.prod(sides)), where)
    table.declares_features = True
    table.notes.append(f"Read {n_pictures} pictures of {' × '.join(map(str, sides))} values.")
    if len(plane := [side for side in sides if side > 1]) == 2:  # not in colour
        table.image_shape = plane[0], plane[1]
    return table


def from_python(given: object, name: str) -> RawTable:
    """A DataFrame is read like a file. An array is all features, and (X, y) adds the classes."""
    X, y = given if isinstance(given, tuple) and len(given) == 2 else (given, None)
    if isinstance(X, pd.DataFrame):
        table = RawTable(numbered(X))
    else:
        table = from_matrix(X, name)
        table.declares_features = True
    if y is not None:
        if np.shape(y) != (len(table.frame),):
            raise ReplicateError(f"{name} has {len(table.frame)} rows, but y is {np.shape(y)}.")
        table.classes = pd.Series(np.asarray(y), name="class")
    return table


def read_npy(file: File, reading: Reading) -> RawTable:
    return from_matrix(np.load(io.BytesIO(file.content)), file.path)


def read_parquet(file: File, reading: Reading) -> RawTable:
    from pyarrow import parquet

    metadata = parquet.read_metadata(io.BytesIO(file.content))
    check_shape(metadata.num_rows, metadata.num_columns, file.path)
    return RawTable(numbered(pd.read_parquet(io.BytesIO(file.content))))
