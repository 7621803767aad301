"""IDX, the format of MNIST: two zero bytes, the type, the dimensions, then big-endian values."""

import math
import re
from pathlib import Path

import numpy as np

from replicate.config.reading import Reading
from replicate.data.files import File
from replicate.data.formats.arrays import from_matrix
from replicate.data.table import RawTable
from replicate.errors import ReplicateError

_TYPES = {0x08: "u1", 0x09: "i1", 0x0B: ">i2", 0x0C: ">i4", 0x0D: ">f4", 0x0E: ">f8"}
_WORD_BYTES = 4  # of the start, and of each dimension


def recognises(content: bytes) -> bool:
    return bool(re.match(rb"\x00\x00[\x08\x09\x0b-\x0e][\x01-\x04]", content))


def read(file: File, reading: Reading) -> RawTable:
    content = file.content
    dtype, n_dimensions = np.dtype(_TYPES[content[2]]), content[3]
    shape = np.frombuffer(content, ">u4", n_dimensions, _WORD_BYTES).tolist()
    start = _WORD_BYTES * (1 + n_dimensions)
    if len(content) != start + math.prod(shape) * dtype.itemsize:
        raise ReplicateError(f"{file.path} does not hold the {shape} values that it declares.")
    values = np.frombuffer(content, dtype, offset=start).astype(dtype.newbyteorder("="))
    table = from_matrix(values.reshape(shape), file.path)
    table.labels_file = _labels_beside(file.path)
    return table


def _labels_beside(path: Path) -> Path | None:
    """train-labels-idx1-ubyte for train-images-idx3-ubyte."""
    beside = path.with_name(re.sub(r"images(.)idx3", r"labels\1idx1", path.name))
    return beside if beside != path and beside.is_file() else None
