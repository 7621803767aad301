"""Run batches on the workers of a Dask cluster. They need this package, and no shared disk."""

import logging
import multiprocessing
import tempfile
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from replicate.config.programs import Program
from replicate.config.user_code import local_sources
from replicate.data.dataset import Dataset
from replicate.errors import ReplicateError, one_line
from replicate.runs.batch import Batch, Outcome
from replicate.runs.identity import code_digest, versions
from replicate.runs.workers import Slot, Worker

_CONNECT_SECONDS = 8
_WAIT_FOR_WORKERS = 30
_ATTEMPTS = 3


class _Workspace:
    """One command's share of a Dask worker: the user's code, and a process per thread."""

    def __init__(self, sources: dict[str, bytes], timeout: float | None) -> None:
        self.folder = tempfile.TemporaryDirectory()
        self.timeout = timeout
        self.workers: dict[int, Worker] = {}
        self._written: set[str] = set()
        self._lock = threading.Lock()
        self._write(sources)

    def _write(self, files: dict[str, bytes]) -> None:
        with self._lock:
            for name in files.keys() - self._written:
                path = Path(self.folder.name, name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(files[name])
                path.chmod(0o700)  # it may be a command's program
                self._written.add(name)

    def run(self, batch: Batch, data: Dataset, files: dict[str, bytes]) -> list[Outcome]:
        self._write(files)
        thread = threading.get_ident()
        if thread not in self.workers:
            self.workers[thread] = Worker(self.timeout, self.folder.name)
        return self.workers[thread].run(batch, data)

    def close(self) -> None:
        for worker in self.workers.values():
            worker.close()
        self.folder.cleanup()


class _Lease:
    """Held in a worker's memory as a task result. Dask drops it when the client leaves or dies."""

    def __init__(self, sources: dict[str, bytes], timeout: float | None) -> None:
        self.arguments = sources, timeout
        self.workspace: _Workspace | None = None
        self.lock = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return _Lease, self.arguments  # a copy on another worker starts its own workspace

    def __del__(self) -> None:
        if self.workspace:
            threading.Thread(target=self.workspace.close).start()


def _run_on_worker(
    lease: _Lease, code: str, batch: Batch, data: Dataset, files: dict[str, bytes]
) -> list[Outcome]:
    if code_digest() != code:
        raise ReplicateError(
            f"A Dask worker has other code or libraries ({versions()}). "
            "Install the same cluster-replicate and constraints everywhere."
        )
    with lease.lock:
        if lease.workspace is None:
            multiprocessing.current_process().daemon = False  # else it may not have children
            lease.workspace = _Workspace(*lease.arguments)
    return lease.workspace.run(batch, data, files)


def _files_of(batch: Batch) -> dict[str, bytes]:
    """Those of a command's files that lie in the working folder, by relative path."""
    program = batch.method.target
    files = program.files() if isinstance(program, Program) else []
    local = (file for file in files if not file.is_absolute() and ".." not in file.parts)
    return {file.as_posix(): file.read_bytes() for file in local}


class _Remote:
    """Shared by all slots; Dask moves a data set to a worker once, when it first needs it."""

    def __init__(self, client: Any, timeout: float | None) -> None:
        self._client, self._lock = client, threading.Lock()
        self._lease = client.submit(_Lease, local_sources(), timeout, pure=False)
        self._data: dict[str, Any] = {}

    def _sent(self, data: Dataset) -> Any:
        with self._lock:
            sent = self._data.get(data.fingerprint)
            if sent is None or sent.status != "finished":
                key = f"data-{uuid.uuid4().hex}"
                sent = self._data[data.fingerprint] = self._client.scatter({key: data})[key]
            return sent

    def run(self, worker: str, batch: Batch, data: Dataset) -> list[Outcome]:
        for _ in range(_ATTEMPTS):  # a worker that is lost takes its copy of the data with it
            try:
                arguments = self._lease, code_digest(), batch, self._sent(data), _files_of(batch)
                options = {"workers": [worker], "allow_other_workers": True, "pure": False}
                return list(self._client.submit(_run_on_worker, *arguments, **options).result())
            except ReplicateError:
                raise
            except Exception as error:
                reason = one_line(error)
        raise ReplicateError(f"The Dask cluster failed ({reason}). Run the command again.")


class _RemoteSlot:
    def __init__(self, remote: _Remote, worker: str) -> None:
        self._remote, self._worker = remote, worker

    def run(self, batch: Batch, data: Dataset) -> list[Outcome]:
        return self._remote.run(self._worker, batch, data)


@contextmanager
def cluster_slots(address: str, timeout: float | None) -> Iterator[list[Slot]]:
    """One slot per thread of every worker."""
    try:
        from distributed import Client
    except ImportError:
        raise ReplicateError(
            "scheduler= needs Dask. Install the extra: pip install '.[dask]'."
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise ReplicateError(f"No Dask scheduler answers at {address}. Start one.") from None
    with client:
        with suppress(TimeoutError):
            client.wait_for_workers(1, _WAIT_FOR_WORKERS)
        remote, threads = _Remote(client, timeout), client.nthreads()
        if not threads:
            raise ReplicateError(f"The scheduler has no workers. Start some: dask worker {address}")
        yield [
            _RemoteSlot(remote, worker) for worker, count in threads.items() for _ in range(count)
        ]
