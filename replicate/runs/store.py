"""Finished runs and their labels, in SQLite. docs/output.md gives the format."""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from replicate.errors import ReplicateError
from replicate.runs.batch import Outcome, Scores

FORMAT_VERSION = 1
FILE_NAME = "runs.sqlite"
_SCHEMA = f"""
BEGIN;
CREATE TABLE IF NOT EXISTS runs (
    job TEXT NOT NULL, repeat INTEGER NOT NULL, checksum INTEGER NOT NULL,
    scores TEXT NOT NULL, note TEXT NOT NULL, labels BLOB NOT NULL, PRIMARY KEY (job, repeat)
);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
_COLUMNS = "job, repeat, checksum, scores, note, labels"
_INSERT = f"INSERT OR REPLACE INTO runs ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)"


class DamagedStoreError(Exception):
    pass


def _checksum(job: Any, repeat: Any, scores: Any, note: Any, labels: Any) -> int:
    text = f"{job}\0{repeat}\0{scores}\0{note}".encode(errors="replace")
    return zlib.crc32(labels, zlib.crc32(text)) if isinstance(labels, bytes) else -1


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path)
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
            raise ReplicateError(
                f"Cannot write {self._path} ({error}). Free some disk space or check its "
                "permissions, then run the same command; finished runs are kept."
            ) from None

    def finished(self, job: str) -> Iterator[tuple[int, Scores, str, bytes]]:
        """Repeat, scores, note and labels of the job's stored runs. Garbled ones are left out."""
        with self._explained():
            rows = self._db.execute(f"SELECT {_COLUMNS} FROM runs WHERE job = ?", [job])
            for _, repeat, checksum, scores, note, labels in rows:
                if checksum == _checksum(job, repeat, scores, note, labels):
                    yield repeat, json.loads(scores), note, labels

    def _fields(self, columns: str, job: str, repeat: int) -> Any:
        with self._explained():
            query = f"SELECT {columns} FROM runs WHERE job = ? AND repeat = ?"
            return self._db.execute(query, [job, repeat]).fetchone()

    def labels(self, job: str, repeat: int) -> bytes:
        return bytes(self._fields("labels", job, repeat)[0])

    def save(self, job: str, outcomes: Iterable[Outcome], merge: bool = False) -> None:
        """With `merge`, add the outcomes' scores to the runs that are already stored."""
        rows = []
        for each in outcomes:
            if merge:
                scores, note = self._fields("scores, note", job, each.repeat)
                each = Outcome(each.repeat, each.labels, json.loads(scores) | each.scores, note)
            content = json.dumps(each.scores), each.note, each.labels
            rows.append((job, each.repeat, _checksum(job, each.repeat, *content), *content))
        with self._explained(), self._db:
            self._db.executemany(_INSERT, rows)

    def forget(self, jobs: Iterable[str]) -> None:
        with self._explained(), self._db:
            self._db.executemany("DELETE FROM runs WHERE job = ?", [[job] for job in jobs])

    def close(self) -> None:
        self._db.close()


def _readable_rows(damaged: sqlite3.Connection) -> Iterator[Any]:
    """Read on past each bad page."""
    last = misses = 0
    while misses < 100_000:
        try:
            query = f"SELECT rowid, {_COLUMNS} FROM runs WHERE rowid > ? ORDER BY rowid LIMIT 1"
            if (row := damaged.execute(query, [last]).fetchone()) is None:
                return
            last, misses = max(row[0], last + 1), 0
            yield row[1:]
        except sqlite3.DatabaseError:
            last, misses = last + 1, misses + 1


def salvage(folder: Path) -> str:
    """Set a damaged store aside, and copy every run that can be read into a new one."""
    aside = next(p for n in count(1) if not (p := folder / f"damaged{n}.sqlite").exists())
    for ending in "", "-wal":
        with suppress(FileNotFoundError):
            (folder / f"{FILE_NAME}{ending}").rename(f"{aside}{ending}")
    saved = 0
    with closing(Store(folder)) as store, closing(_connect(aside)) as damaged:
        with suppress(sqlite3.DatabaseError):
            damaged.execute("PRAGMA writable_schema = ON")  # lets SQLite read a file that was cut
        for job, repeat, checksum, scores, note, labels in _readable_rows(damaged):
            if checksum == _checksum(job, repeat, scores, note, labels):
                store.save(job, [Outcome(repeat, labels, json.loads(scores), note)])
                saved += 1
    return (
        f"The store of runs was damaged and is kept as {aside}. "
        f"{saved} runs were recovered from it, and the rest are computed again."
    )
