"""The sparse format of LIBSVM and SVMlight: a label, then pairs of index:value."""

import io
import re
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd

from replicate.data.formats.arrays import from_matrix
from replicate.data.table import RawTable
from replicate.data.text import SAMPLE_CHARACTERS, SAMPLE_ROWS
from replicate.errors import ReplicateError

_LABEL_AND_PAIR = re.compile(r"[-+]?[\d.,eE+-]+\s+(qid:\d+\s+)?\d+:[-+.\deE]+(\s+\d+:|$)")


def recognises(text: str) -> bool:
    """A point that is all zeros has no pair, so only half of the rows need one."""
    lines = islice(io.StringIO(text[:SAMPLE_CHARACTERS], newline=None), SAMPLE_ROWS)
    rows = [row for line in lines if (row := line.partition("#")[0].strip())]
    with_pairs = [row for row in rows if _LABEL_AND_PAIR.match(row)]
    return bool(with_pairs) and 2 * len(with_pairs) >= sum(len(row.split()) > 1 for row in rows)


def read(text: str, path: Path) -> RawTable:
    from sklearn.datasets import load_svmlight_file

    lines = "".join(io.StringIO(text, newline=None))
    try:
        # Indices count from 1, or from 0 if a 0 occurs.
        X, y = load_svmlight_file(io.BytesIO(lines.encode()))
    except ValueError as error:
        raise ReplicateError(
            f"Cannot read {path} as libsvm ({error}). Each row needs one number for its label, "
            "then index:value in rising order."
        ) from None
    table = from_matrix(X, path)
    table.declares_features = True
    if not np.array_equal(y, np.floor(y)):
        table.notes.append("The labels are not whole numbers, so they are not taken for classes.")
    elif len(np.unique(y)) > 1:  # the format needs a label, so data without any has a constant
        table.classes = pd.Series(y, name="label")
    return table
