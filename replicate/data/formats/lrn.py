"""The .lrn files of Ultsch's FCPS, whose classes are in a .cls file of the same name.

Lines that start with % give the number of rows, the number of columns, each column's type and,
in most files, the columns' names. Lines that start with # are comments.
"""

import io
import re
from pathlib import Path

import pandas as pd

from replicate.data.table import RawTable, numbered
from replicate.errors import ReplicateError

_START = re.compile(r"(?:\s|#[^\r\n]*[\r\n])*%\s*\d+\s+%\s*\d+\s+%[ \t]*\d")
_DATA, _KEY = "1", "9"


def recognises(text: str) -> bool:
    return bool(_START.match(text))


def read(text: str, path: Path) -> RawTable:
    lines = [line.strip() for line in io.StringIO(text, newline=None)]
    header = [line.removeprefix("%").strip() for line in lines if line.startswith("%")]
    rows = [line for line in lines if line and not line.startswith(("%", "#"))]
    n_rows, types = int(header[0]), header[2].split()
    if len(rows) != n_rows:
        raise ReplicateError(f"{path} declares {n_rows} rows, but has {len(rows)}. Correct it.")
    frame = pd.read_csv(io.StringIO("\n".join(rows)), sep=r"\s+", header=None)
    if frame.shape[1] != len(types):
        raise ReplicateError(
            f"{path} gives the types of {len(types)} columns, but has {frame.shape[1]}. Correct it."
        )
    names = _names(header[3], len(types)) if len(header) > 3 else [""] * len(types)
    not_features = {
        position: "the key" if kind == _KEY else "not marked as data"
        for position, kind in enumerate(types, 1)
        if kind != _DATA
    }
    return RawTable(
        numbered(frame.set_axis(names, axis=1)),
        declares_features=True,
        not_features=not_features,
        labels_file=_classes_beside(path),
    )


def _names(line: str, n_columns: int) -> list[str]:
    for names in re.split(r"\t+", line), line.split():
        if len(names) == n_columns:
            return names
    return [""] * n_columns


def _classes_beside(path: Path) -> Path | None:
    """Hepta.cls for Hepta.lrn, and Hepta.cls.gz for Hepta.lrn.gz."""
    name = path.name.replace(".lrn", ".cls").replace(".LRN", ".CLS")
    beside = path.with_name(name)
    return beside if beside != path and beside.is_file() else None
