"""Finished runs and their labels, in SQLite. docs/output.md gives the format."""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from replicate.errors import ReplicateError
from replicate.runs.batch import Outcome
from replicate.runs.kept import Kept, pack_kept, unpack_kept

FORMAT_VERSION = 2
FILE_NAME = "runs.sqlite"
# Format 1 had the first table alone, so this also migrates it.
_SCHEMA = f"""
BEGIN;
CREATE TABLE IF NOT EXISTS runs (
    job TEXT NOT NULL, repeat INTEGER NOT NULL, checksum INTEGER NOT NULL,
    scores TEXT NOT NULL, note TEXT NOT NULL, labels BLOB NOT NULL, PRIMARY KEY (job, repeat)
);
CREATE TABLE IF NOT EXISTS models (
    key TEXT PRIMARY KEY, checksum INTEGER NOT NULL, arrays BLOB NOT NULL
);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
_SIGN_OF_OUR_SCHEMA = b"job TEXT NOT NULL, repeat INTEGER NOT NULL, checksum INTEGER NOT NULL"
_SQLITE_HEADER = b"SQLite format 3\0"
_PAGE_BYTES = 4096
_SCHEMA_BYTES = 2**17  # the schema lies within the first pages
_COLUMNS = "job, repeat, checksum, scores, note, labels"
_IMPORTED = "imported"  # the entry of `scores` that holds the stamps of the user's modules
_BUSY_SECONDS = 1.0
_MOST_BAD_ROWS = 100_000  # in a row, after which a damaged store counts as ended


class DamagedStoreError(Exception):
    pass


class _Row(NamedTuple):
    series: Any  # in a damaged store, any field may hold anything
    repeat: Any
    checksum: Any
    scores: Any
    note: Any
    labels: Any

    @classmethod
    def of(cls, series: str, outcome: Outcome) -> "_Row":
        imported = {_IMPORTED: outcome.imported} if outcome.imported else {}
        scores = json.dumps({**outcome.scores, **imported})
        row = cls(series, outcome.repeat, 0, scores, outcome.note, outcome.labels)
        return row._replace(checksum=row.true_checksum())

    def true_checksum(self) -> int | None:
        if not isinstance(self.labels, bytes):
            return None
        text = f"{self.series}\0{self.repeat}\0{self.scores}\0{self.note}"
        return zlib.crc32(self.labels, zlib.crc32(text.encode(errors="replace")))

    def outcome(self) -> Outcome | None:
        """None if the row is garbled."""
        if self.checksum is None or self.checksum != self.true_checksum():
            return None
        scores = json.loads(self.scores)
        imported = scores.pop(_IMPORTED, {})
        return Outcome(self.repeat, self.labels, scores, self.note, imported=imported)


def _start_of(path: Path) -> bytes:
    with suppress(OSError), path.open("rb") as file:
        return file.read(_SCHEMA_BYTES)
    return b""


def is_our_store(folder: Path) -> bool:
    """By its bytes, since opening a database may change it."""
    files = folder / FILE_NAME, folder / f"{FILE_NAME}-wal"
    return any(_SIGN_OF_OUR_SCHEMA in _start_of(path) for path in files)


def is_blank(folder: Path) -> bool:
    """A database with nothing in it, as a command leaves that is killed while it makes one."""
    path = folder / FILE_NAME
    start = _start_of(path)
    is_database = path.is_file() and start[: len(_SQLITE_HEADER)] in (b"", _SQLITE_HEADER)
    in_use = start + _start_of(folder / f"{FILE_NAME}-wal")
    return is_database and len(start) <= _PAGE_BYTES and b"CREATE " not in in_use.upper()


def is_other_database(folder: Path) -> bool:
    start = _start_of(folder / FILE_NAME)
    has_tables = start.startswith(_SQLITE_HEADER) and b"CREATE " in start.upper()
    return has_tables and not is_our_store(folder)


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=_BUSY_SECONDS)
    connection.text_factory = lambda raw: raw.decode(errors="replace")
    return connection


class Store:
    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        with self._explained():
            self._db = _connect(self._path)
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise

    def _prepare(self) -> None:
        # With an exclusive lock, WAL needs no shared memory and so works on network disks.
        self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
        (found,) = self._db.execute("PRAGMA user_version").fetchone()
        if found > FORMAT_VERSION:
            raise ReplicateError(
                f"{self._path} is from a newer release. Upgrade, or change output=."
            )
        self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")
        if found < FORMAT_VERSION:
            self._db.executescript(_SCHEMA)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            name = getattr(error, "sqlite_errorname", "")
            if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
                raise DamagedStoreError from error
            if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
                raise ReplicateError(
                    f"Another program has {self._path} open. Close it there, or change output=."
                ) from None
            raise ReplicateError(
                f"Cannot write {self._path} ({error}). Free some disk space or check its "
                "permissions, then run the same command; finished runs are kept."
            ) from None

    def finished(self, series: str) -> Iterator[Outcome]:
        """The stored runs of a series. Garbled ones are left out."""
        with self._explained():
            for fields in self._db.execute(f"SELECT {_COLUMNS} FROM runs WHERE job = ?", [series]):
                if outcome := _Row(*fields).outcome():
                    yield outcome

    def outcome(self, series: str, repeat: int) -> Outcome:
        """A run that `finished` has given."""
        with self._explained():
            query = f"SELECT {_COLUMNS} FROM runs WHERE job = ? AND repeat = ?"
            fields = self._db.execute(query, [series, repeat]).fetchone()
        if not fields or not (outcome := _Row(*fields).outcome()):
            raise DamagedStoreError
        return outcome

    def save(self, series: str, outcomes: Iterable[Outcome]) -> None:
        rows = [_Row.of(series, outcome) for outcome in outcomes]
        with self._explained(), self._db:
            insert = f"INSERT OR REPLACE INTO runs ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)"
            self._db.executemany(insert, rows)

    def add_scores(self, series: str, outcomes: Iterable[Outcome]) -> None:
        merged = []
        for new in outcomes:
            stored = self.outcome(series, new.repeat)
            merged.append(replace(stored, scores=stored.scores | new.scores))
        self.save(series, merged)

    def kept(self, key: str) -> Kept | None:
        with self._explained():
            query = "SELECT checksum, arrays FROM models WHERE key = ?"
            checksum, arrays = self._db.execute(query, [key]).fetchone() or (None, None)
        if isinstance(arrays, bytes) and zlib.crc32(arrays) == checksum:
            return unpack_kept(arrays)
        return None

    def save_kept(self, key: str, kept: Kept) -> None:
        arrays = pack_kept(kept)
        with self._explained(), self._db:
            row = key, zlib.crc32(arrays), arrays
            self._db.execute("INSERT OR REPLACE INTO models VALUES (?, ?, ?)", row)

    def forget(self, series: Iterable[str]) -> None:
        keys = [[each] for each in series]
        with self._explained(), self._db:
            self._db.executemany("DELETE FROM runs WHERE job = ?", keys)
            self._db.executemany("DELETE FROM models WHERE key LIKE ? || '%'", keys)

    def close(self) -> None:
        self._db.close()


def _readable_rows(damaged: sqlite3.Connection) -> Iterator[_Row]:
    """Read on past each bad page."""
    query = f"SELECT rowid, {_COLUMNS} FROM runs WHERE rowid > ? ORDER BY rowid LIMIT 1"
    last_id = bad_rows = 0
    while bad_rows < _MOST_BAD_ROWS:
        try:
            found = damaged.execute(query, [last_id]).fetchone()
        except sqlite3.DatabaseError:
            last_id += 1
            bad_rows += 1
            continue
        if found is None:
            return
        row_id, *fields = found
        last_id, bad_rows = max(row_id, last_id + 1), 0
        yield _Row(*fields)


def salvage(folder: Path) -> str:
    """Set a damaged store aside, and copy every run that can be read into a new one."""
    names = (folder / f"damaged{number}.sqlite" for number in count(1))
    aside = next(path for path in names if not path.exists())
    for ending in "", "-wal":
        with suppress(FileNotFoundError):
            (folder / f"{FILE_NAME}{ending}").rename(f"{aside}{ending}")
    saved = 0
    with closing(Store(folder)) as store, closing(_connect(aside)) as damaged:
        with suppress(sqlite3.DatabaseError):
            damaged.execute("PRAGMA writable_schema = ON")  # lets SQLite read a file that was cut
        for row in _readable_rows(damaged):
            if outcome := row.outcome():
                store.save(row.series, [outcome])
                saved += 1
    return (
        f"The store of runs was damaged and is kept as {aside}. "
        f"{saved} runs were recovered from it, and the rest are computed again."
    )
