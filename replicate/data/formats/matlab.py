"""MATLAB's .mat files, up to format 7."""

import io
import struct
import zlib
from collections.abc import Iterator, Mapping

import numpy as np

from replicate.config.reading import Reading
from replicate.data.files import File, check_bytes
from replicate.data.formats.arrays import dense
from replicate.data.formats.variables import Variables, as_table
from replicate.data.table import RawTable
from replicate.errors import ReplicateError

# SciPy's numbers for the formats 5 to 7, which are one, and for 7.3, which is HDF5.
_VERSION_5, _VERSION_HDF5 = 1, 2
_HEADER_BYTES = 128
_COMPRESSED = 15  # the type of an element that holds a variable packed by zlib
_CHUNK_BYTES = 2**16  # which zlib can unpack to about a thousand times as many


def read(file: File, reading: Reading) -> RawTable:
    from scipy.io import matlab

    stream = io.BytesIO(file.content)
    version, _ = matlab.matfile_version(stream)
    if version == _VERSION_HDF5:
        raise ReplicateError(
            f"{file.path} is in MATLAB's format 7.3, which is not read. "
            "Load it in MATLAB, and save it again with save('name.mat', '-v7')."
        )
    if version == _VERSION_5:
        _check_unpacked_size(file)
    variables = _arrays(matlab.loadmat(stream, simplify_cells=True), file)
    return as_table(variables, reading, file.path, usual_stack_axis=-1)


def _arrays(fields: Mapping[str, object], file: File, prefix: str = "") -> Variables:
    """The variables that are arrays, with those inside structures."""
    from scipy.sparse import issparse

    arrays: Variables = {}
    for name, value in fields.items():
        if name.startswith("__"):  # about the file
            continue
        if isinstance(value, dict):
            arrays |= _arrays(value, file, f"{prefix}{name}.")
        elif issparse(value) and 1 in getattr(value, "shape", ()):
            arrays[prefix + name] = dense(value, file.path).ravel()
        elif issparse(value) or isinstance(value, np.ndarray):
            arrays[prefix + name] = value
    return arrays


def _check_unpacked_size(file: File) -> None:
    """SciPy has no limit, and the file does not list its sizes. So unpack it once, and count."""
    size = 0
    for packed in _compressed_elements(memoryview(file.content)):
        unpacker = zlib.decompressobj()
        for start in range(0, len(packed), _CHUNK_BYTES):
            size += len(unpacker.decompress(packed[start : start + _CHUNK_BYTES]))
            check_bytes(size, file.path)


def _compressed_elements(content: memoryview) -> Iterator[memoryview]:
    """After the header, each variable is an element: its type, its length, and its bytes."""
    is_little_endian = bytes(content[:_HEADER_BYTES]).endswith(b"IM")
    tag = struct.Struct("<II" if is_little_endian else ">II")
    start = _HEADER_BYTES
    while start + tag.size <= len(content):
        kind, length = tag.unpack_from(content, start)
        start += tag.size
        if kind == _COMPRESSED:
            yield content[start : start + length]
        start += length
