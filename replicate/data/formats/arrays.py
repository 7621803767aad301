"""Arrays and data frames, from Python or from a file."""

import io
import math

import numpy as np
import pandas as pd

from replicate.config.reading import Reading
from replicate.data.files import File, check_cells, check_columns, check_shape
from replicate.data.table import RawTable, numbered
from replicate.errors import ReplicateError


def dense(values: object, where: object) -> np.ndarray:
    if hasattr(values, "toarray") and hasattr(values, "shape"):  # SciPy is slow to import
        check_cells(math.prod(map(int, values.shape)), where)
        values = values.toarray()
    return np.asarray(values)


def from_matrix(values: object, where: object) -> RawTable:
    """A dense or sparse matrix with a row per point, or a vector."""
    array = dense(values, where)
    if array.ndim not in (1, 2):
        raise ReplicateError(f"{where} has the shape {array.shape}. Give one row per point.")
    if array.ndim == 2:
        check_columns(array.shape[1], where)
    if array.dtype == bool:
        array = array.astype(np.float64)
    return RawTable(numbered(pd.DataFrame(array, copy=False)))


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
