"""Open a user's file, compressed or not, within the limits on size."""

import bz2
import gzip
import io
import lzma
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath

from replicate.errors import ReplicateError, listing, one_line

MAX_FILE_BYTES = 2 * 1024**3
MAX_CELLS = MAX_FILE_BYTES // 8  # as 64-bit floats
MAX_COLUMNS = 200_000
_DECOMPRESSORS = {".gz": gzip.GzipFile, ".bz2": bz2.BZ2File, ".xz": lzma.LZMAFile}


@dataclass(frozen=True)
class File:
    path: Path
    suffix: str  # of what it holds, in lower case: ".csv" for points.CSV.gz
    content: bytes  # decompressed


@contextmanager
def reporting_damage(path: Path) -> Iterator[None]:
    """Each library has errors of its own for a damaged file. Make one line of them."""
    try:
        yield
    except ReplicateError:
        raise
    except Exception as error:
        raise ReplicateError(f"Cannot read {path} ({one_line(error)}). Check the file.") from None


def open_file(path: Path) -> File:
    if not path.is_file():
        raise ReplicateError(f"There is no file '{path}'. Check the path.")
    check_bytes(path.stat().st_size, path)
    suffix = path.suffix.lower()
    with reporting_damage(path):
        if suffix == ".zip":
            name, content = _unzip(path)
        elif suffix in _DECOMPRESSORS:
            name, content = path.stem, _decompress(path)
        else:
            name, content = path.name, path.read_bytes()
    if not content:
        raise ReplicateError(f"{path} is empty.")
    return File(path, PurePath(name).suffix.lower(), content)


def check_cells(n_cells: int, where: object) -> None:
    """Call this before expanding sparse or compressed data, which a small file can make huge."""
    if n_cells > MAX_CELLS:
        raise ReplicateError(
            f"{where} has {n_cells:,} cells with its zeros and gaps, which is over the limit of "
            f"{MAX_CELLS:,}. Take a sample, or fewer columns."
        )


def check_shape(rows: int, columns: int, where: object) -> None:
    check_cells(rows * columns, where)
    check_columns(columns, where)


def check_columns(columns: int, where: object) -> None:
    if columns > MAX_COLUMNS:
        raise ReplicateError(
            f"{where} has {columns:,} columns, which is over the limit of {MAX_COLUMNS:,}. "
            "Give one row per point, with fewer features."
        )


def check_archive(file: File) -> None:
    """For formats that are zip archives. No member is ever unpacked past its listed size."""
    with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
        check_bytes(sum(member.file_size for member in archive.infolist()), file.path)


def check_bytes(size: int, path: Path) -> None:
    if size > MAX_FILE_BYTES:
        raise ReplicateError(f"{path} holds data over the limit of 2 GiB. Take a sample of it.")


def _decompress(path: Path) -> bytes:
    with _DECOMPRESSORS[path.suffix.lower()](path) as stream:
        # Seeking stops at the end and keeps nothing, so it measures the content in little memory.
        check_bytes(stream.seek(MAX_FILE_BYTES + 1), path)
        stream.seek(0)
        return bytes(stream.read())


def _unzip(path: Path) -> tuple[str, bytes]:
    """The name and content of an archive's only file, apart from those that macOS adds."""
    with zipfile.ZipFile(path) as archive:
        members = [
            member
            for member in archive.infolist()
            if not member.is_dir() and not PurePath(member.filename).name.startswith(".")
        ]
        if len(members) != 1:
            names = listing(member.filename for member in members) or "no file"
            raise ReplicateError(f"{path} holds {names}. Unpack it, and name one file.")
        check_bytes(members[0].file_size, path)
        return members[0].filename, archive.read(members[0])
