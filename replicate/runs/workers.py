"""Places where batches run. Each does one at a time, so a crash or a hang has one culprit."""

import gc
import os
import signal
import sys
import time
from dataclasses import replace
from threading import Thread
from typing import Any, Protocol

from replicate.data.dataset import Dataset
from replicate.errors import one_line
from replicate.runs.batch import Batch, Outcome
from replicate.runs.progress import announce_compiling

_THREAD_SETTINGS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")

_received: dict[str, Dataset] = {}  # in a child process, by fingerprint


class Slot(Protocol):
    def run(self, batch: Batch, data: Dataset) -> list[Outcome]:
        """The outcomes of the batch's first few runs."""


def _start_child(parent: int, folder: str) -> None:
    from joblib.externals.loky import process_executor

    def leave_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    # The data that a worker keeps looks like a leak to loky, which would restart it empty.
    process_executor._MAX_MEMORY_LEAK_SIZE = sys.maxsize
    gc.set_threshold(200_000)  # the default makes the imports a fifth slower
    os.chdir(folder)
    sys.path.insert(0, folder)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    Thread(target=leave_with_parent, daemon=True).start()


def _receive(data: Dataset) -> None:
    _received[data.fingerprint] = data


def _warm_up(batch: Batch, fingerprint: str) -> None:
    from replicate.runs.fit import warm_up

    warm_up(batch, _received[fingerprint])


def _run(batch: Batch, fingerprint: str) -> list[Outcome]:
    from replicate.runs.fit import run_batch

    try:
        return run_batch(batch, _received[fingerprint], one_thread=True)
    finally:
        sys.stdout.flush()  # what the method printed, since this process ends by being killed


class Child:
    """One of joblib's worker processes, started on first use and again after a crash."""

    def __init__(self, timeout: float | None, folder: str) -> None:
        self._timeout, self._folder = timeout, folder
        self._executor: Any = None
        self._has: set[str] = set()  # data sets sent and methods warmed up
        self._is_wary = self._closed = False

    def _call(self, *call: Any, timeout: float | None = None) -> Any:
        from joblib.externals.loky import ProcessPoolExecutor

        if self._closed:
            raise RuntimeError("the sweep was stopped")
        if self._executor is None:
            self._executor = ProcessPoolExecutor(
                1,
                initializer=_start_child,
                initargs=(os.getpid(), self._folder),
                # An empty PYTHONFAULTHANDLER keeps a crash from printing a traceback.
                env=dict.fromkeys(_THREAD_SETTINGS, "1") | {"PYTHONFAULTHANDLER": ""},
            )
        return self._executor.submit(*call).result(timeout)

    def run(self, batch: Batch, data: Dataset) -> list[Outcome]:
        from joblib.externals.loky import BrokenProcessPool

        if self._timeout or self._is_wary:
            batch = replace(batch, runs=batch.runs[:1])
        try:
            if data.fingerprint not in self._has:
                self._call(_receive, data)
                self._has.add(data.fingerprint)
            if self._timeout and batch.method.family not in self._has:
                self._call(_warm_up, batch, data.fingerprint)
                self._has.add(batch.method.family)
            return list(self._call(_run, batch, data.fingerprint, timeout=self._timeout))
        except TimeoutError:
            self._kill()
            reason = f"It took longer than the timeout of {self._timeout:g} s."
        except BrokenProcessPool:
            self._kill()
            if len(batch.runs) > 1:  # any of the runs may be the cause
                self._is_wary = True
                return self.run(batch, data)
            reason = "It crashed its worker process, or ran out of memory."
        except Exception as error:
            reason = f"It could not be started in a worker process ({one_line(error)})."
        return [Outcome(batch.runs[0].repeat, note=reason)]

    def _kill(self) -> None:
        executor, self._executor, self._has = self._executor, None, set()
        if executor is not None:
            executor.shutdown(kill_workers=True)

    def close(self) -> None:
        self._closed = True
        self._kill()


class Here:
    """This process, with a child for whatever must not take it down."""

    def __init__(self, timeout: float | None, folder: str) -> None:
        self._child, self._timeout = Child(timeout, folder), timeout
        self.one_thread = False

    def run(self, batch: Batch, data: Dataset) -> list[Outcome]:
        if self._timeout or batch.needs_own_process:
            return self._child.run(batch, data)
        from replicate.runs.fit import run_batch

        announce_compiling()
        return run_batch(batch, data, self.one_thread)

    def close(self) -> None:
        self._child.close()
