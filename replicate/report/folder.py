"""The output folder: one command at a time, whole files only, and no file touched but our own."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout

from replicate.atomic import write_atomically
from replicate.errors import ReplicateError
from replicate.runs.store import FILE_NAME

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
_TOP_FILES = ("runs.csv", "claims.csv", "report.html", MANIFEST)
_SUBFOLDERS = ("tables", "figures", "labels")


def _is_ours(name: str) -> bool:
    parts = Path(name).parts
    return name in _TOP_FILES or (len(parts) == 2 and parts[0] in _SUBFOLDERS and parts[1] != "..")


class OutputFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.previous: dict[str, Any] = {}  # the last run's manifest
        self._lock = FileLock(path / ".lock", timeout=0)

    def __enter__(self) -> Self:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
        except Timeout:
            raise ReplicateError(
                f"Another command is using {self.path}. Wait for it, or choose another output=."
            ) from None
        except OSError as error:
            raise self._unwritable(error) from None
        try:
            self._read_manifest()
        except BaseException:
            self._lock.release()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    def _unwritable(self, error: OSError) -> ReplicateError:
        return ReplicateError(
            f"Cannot write to {self.path}: {error.strerror}. Mend that, or choose another output=."
        )

    def _read_manifest(self) -> None:
        with suppress(OSError, ValueError):
            content = json.loads((self.path / MANIFEST).read_bytes())
            if isinstance(content, dict) and "format_version" in content and "files" in content:
                self.previous = content
        if self.previous.get("format_version", 0) > FORMAT_VERSION:
            raise ReplicateError(
                f"{self.path} is from a newer release. Upgrade, or change output=."
            )
        self._is_new = not self.previous and not (self.path / FILE_NAME).exists()
        self._refuse_strangers(_TOP_FILES)

    def _refuse_strangers(self, names: Any) -> None:
        # Without a readable manifest, a store is the sign that the files beside it are ours.
        for name in names if self.previous or self._is_new else ():
            if name not in self.previous.get("files", ()) and (self.path / name).exists():
                raise ReplicateError(
                    f"{self.path / name} is not from this program and would be overwritten. "
                    "Move it, or choose another output=."
                )

    def commit(self, files: dict[str, bytes], manifest: dict[str, Any]) -> None:
        """Write these files, and remove those of the last run that this one does not have."""
        self._refuse_strangers(files)
        outdated = [n for n in self.previous.get("files", ()) if n not in files and _is_ours(n)]

        def write_manifest(names: list[str], **changes: Any) -> None:
            content = {"format_version": FORMAT_VERSION, **manifest, **changes}
            text = json.dumps(
                content | {"files": sorted({*names, MANIFEST})}, indent=1, default=str
            )
            write_atomically(self.path / MANIFEST, text.encode())

        try:
            # Listed first, so that a run that is killed half-way leaves no file unaccounted for.
            write_manifest([*files, *outdated], figures={}, complete=False)
            for name, content in files.items():
                write_atomically(self.path / name, content)
            for name in set(outdated) - {MANIFEST}:
                (self.path / name).unlink(missing_ok=True)
            write_manifest(list(files), complete=True)
        except OSError as error:
            raise self._unwritable(error) from None
