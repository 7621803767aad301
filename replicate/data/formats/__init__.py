"""Read a user's file into a table, by the reader for its format."""

from collections.abc import Callable
from pathlib import Path

from replicate.config.reading import Reading
from replicate.data.decoding import decoded
from replicate.data.files import File, open_file, reporting_damage
from replicate.data.formats import (
    arff,
    arrays,
    delimited,
    idx,
    libsvm,
    lists,
    lrn,
    matlab,
    variables,
    workbook,
)
from replicate.data.table import RawTable
from replicate.errors import ReplicateError

_WORKBOOKS = (".xlsx", ".xlsm")
_BINARY_READERS: dict[str, Callable[[File, Reading], RawTable]] = {
    **dict.fromkeys(_WORKBOOKS, workbook.read),
    ".parquet": arrays.read_parquet,
    ".npy": arrays.read_npy,
    ".npz": variables.read_npz,
    ".mat": matlab.read,
}
_LABEL_SUFFIXES = (".pa", ".cls")
_UNREAD = (".xls", ".ods", ".json", ".pkl", ".h5", ".hdf5", ".tar", ".tgz", ".pdf", ".xml", ".html")


def read_table(path: Path, reading: Reading) -> RawTable:
    file = _open(path)
    if file.suffix in _LABEL_SUFFIXES:
        raise ReplicateError(f"{path} holds classes. Name the points' file, with labels={path}.")
    with reporting_damage(path):
        if read_binary := _binary_reader(file):
            return read_binary(file, reading)
        content = decoded(file, reading.encoding)
        table = _read_text(content.text, path, reading)
    table.notes += content.notes
    return table


def _read_text(text: str, path: Path, reading: Reading) -> RawTable:
    """Text formats are told by their content, since they go by many suffixes or none."""
    for text_format in arff, lrn, libsvm:
        if text_format.recognises(text):
            table: RawTable = text_format.read(text, path)
            return table
    return delimited.read(text, path, reading)


def read_labels_table(path: Path, reading: Reading, n_rows: int) -> RawTable:
    """A file of classes for `n_rows` points. Unlike a table of points, it may have no numbers."""
    file = _open(path)
    with reporting_damage(path):
        if file.suffix in _WORKBOOKS:
            sheet, _ = workbook.read_sheet(file, None)
            return lists.from_rows(list(workbook.as_rows(sheet).values()), n_rows)
        if read_binary := _binary_reader(file):
            return read_binary(file, reading)
        content = decoded(file, reading.encoding)
        table = lists.read(content.text, n_rows)
    table.notes += content.notes
    return table


def _binary_reader(file: File) -> Callable[[File, Reading], RawTable] | None:
    return idx.read if idx.recognises(file.content) else _BINARY_READERS.get(file.suffix)


def _open(path: Path) -> File:
    file = open_file(path)
    if file.suffix in _UNREAD:
        others = ", ".join(_BINARY_READERS)
        raise ReplicateError(f"{file.suffix} is not read. Save {path} as CSV, {others}.")
    return file
