"""Find the files of catalogue data: in the mirror, then the cache, then by download.

The cache has the layout of a mirror, and a file enters it only after it has been checked.
"""

import hashlib
import io
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from replicate.atomic import write_atomically
from replicate.config.origins import (
    Battery,
    Fetched,
    KnownTable,
    OpenMlTable,
    OtherUciTable,
    Pinned,
    PinnedFile,
)
from replicate.config.sources import Sources
from replicate.data.dataset import CLASS_COLUMN
from replicate.errors import DataUnavailableError

if TYPE_CHECKING:
    from replicate.data.downloads import Downloader

_NOTES_SUFFIX = ".notes.txt"  # beside a table: what was odd about its download


def read_csv(content: bytes) -> pd.DataFrame:
    """A table of the mirror or the cache."""
    return pd.read_csv(io.BytesIO(content), na_values="?", low_memory=False)


def _has_checksum(checksum: str, content: bytes) -> bool:
    return hashlib.sha256(content).hexdigest() == checksum


def _has_rows(content: bytes) -> bool:
    return b"\n" in content.strip()


def _has_shape(table: KnownTable, content: bytes) -> bool:
    try:
        frame = read_csv(content)
    except ValueError:
        return False
    rows_with_gaps = frame.isna().any(axis=1).sum()
    classes = frame.pop(CLASS_COLUMN).nunique() if CLASS_COLUMN in frame else 0
    return bool(
        frame.shape == (table.rows, table.features)
        and frame.select_dtypes(exclude="number").columns.empty
        and classes == table.classes
        and rows_with_gaps <= table.rows_with_gaps
    )


class Finder:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources

    @cached_property
    def _downloader(self) -> "Downloader":
        from replicate.data.downloads import Downloader  # most commands need no network library

        return Downloader(self._sources)

    def files(self, origin: Fetched) -> dict[str, Path]:
        """The data set's files, by their path within a mirror. Its rows are in the first."""
        match origin:
            case Battery():
                return self._battery_files(origin)
            case KnownTable():
                return {origin.path: self._known_table(origin)}
            case OtherUciTable():
                return self._other_uci_files(origin)
            case OpenMlTable(id=number):
                relative = f"openml/{number}.txt"
                path = self._find(relative, _has_rows, lambda: self._downloader.openml(number))
                return {relative: path}
            case Pinned():
                return {file.path: self._pinned_file(file) for file in origin.files}

    def _find(
        self, relative: str, is_sound: Callable[[bytes], bool], download: Callable[[], bytes] | None
    ) -> Path:
        sources, trouble = self._sources, ""
        if sources.mirror and not sources.mirror.is_dir():
            trouble = f"the mirror {sources.mirror} is not a folder, and "
        for place, folder in ("mirror", sources.mirror), ("cache", sources.cache):
            try:
                if folder and (folder / relative).is_file():
                    if is_sound((folder / relative).read_bytes()):
                        return folder / relative
                    trouble = f"the {place}'s copy is damaged, and "
            except OSError:
                trouble = f"the {place}'s copy cannot be read, and "
        if download is None:
            only = f"no download is known, so it comes from a mirror only, as {relative}"
            raise DataUnavailableError(trouble + only)
        if sources.offline:
            raise DataUnavailableError(f"{trouble}downloads are off (offline)")
        try:
            write_atomically(sources.cache / relative, download())
        except DataUnavailableError as error:
            raise DataUnavailableError(f"{trouble}{error}") from None
        except OSError as error:
            unwritable = f"the cache {sources.cache} cannot be written: {error.strerror}"
            raise DataUnavailableError(trouble + unwritable) from None
        return sources.cache / relative

    def _battery_files(self, origin: Battery) -> dict[str, Path]:
        checksums = {f"{origin.name}.data.gz": origin.points_sha256}
        for number, checksum in enumerate(origin.labellings_sha256):
            checksums[f"{origin.name}.labels{number}.gz"] = checksum
        return dict(self._battery_file(name, checksum) for name, checksum in checksums.items())

    def _battery_file(self, name: str, checksum: str) -> tuple[str, Path]:
        relative, is_sound = f"clustering-data-v1/{name}", partial(_has_checksum, checksum)
        path = self._find(relative, is_sound, lambda: self._downloader.battery_file(name, is_sound))
        return relative, path

    def _pinned_file(self, file: PinnedFile) -> Path:
        is_sound = partial(_has_checksum, file.sha256)
        return self._find(file.path, is_sound, lambda: self._downloader.pinned(file.url, is_sound))

    def _known_table(self, table: KnownTable) -> Path:
        address, is_sound = table.address, partial(_has_shape, table)
        if address is None:
            return self._find(table.path, is_sound, download=None)
        return self._find(
            table.path, is_sound, lambda: self._downloader.known_table(table, address, is_sound)
        )

    def _other_uci_files(self, origin: OtherUciTable) -> dict[str, Path]:
        relative, relative_notes = f"uci/{origin.id}.csv", f"uci/{origin.id}{_NOTES_SUFFIX}"

        def download() -> bytes:
            table = self._downloader.other_uci_table(origin.id)
            is_miscounted = table.listed_rows not in (None, table.rows)
            note = f"UCI lists {table.listed_rows} rows, but its table has {table.rows}."
            # Written even if empty, so that it replaces the notes of an earlier download.
            write_atomically(
                self._sources.cache / relative_notes, note.encode() if is_miscounted else b""
            )
            return table.content

        path = self._find(relative, _has_rows, download)
        notes = path.with_suffix(_NOTES_SUFFIX)
        return {relative: path, relative_notes: notes} if notes.is_file() else {relative: path}
