"""How much a file of published tables may cost.

A small file can make a parser take any amount of memory or time. So it is read in a process of its
own, which is watched and stopped. That process runs this module.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import TypeVar

from replicate.errors import ReplicateError

Result = TypeVar("Result")
MAX_CELLS = 50_000  # in one file, with each spanning cell counted for all that it covers
_REMEDY = "Pass only the part with the results tables."
_SECONDS_BETWEEN_LOOKS = 0.02


@dataclass(frozen=True)
class Cap:
    mebibytes: int = 1024
    seconds: int = 20  # of the processor, so that a busy machine refuses nothing


class UnreadableError(ReplicateError):
    """Its message follows the file's name."""


def check_cells(count: int) -> None:
    """This bounds what comes after the reading."""
    if count > MAX_CELLS:
        raise UnreadableError(f"is over the limit of {MAX_CELLS:,} cells. {_REMEDY}")


def _watch(child: subprocess.Popen[bytes], cap: Cap) -> None:
    import psutil

    with suppress(psutil.NoSuchProcess):
        started = psutil.Process(child.pid)
        while child.poll() is None:
            # On Windows, a virtual environment's Python only launches the real one.
            family = [started, *(started.children() if os.name == "nt" else ())]
            if sum(member.memory_info().rss for member in family) > cap.mebibytes * 1024**2:
                raise UnreadableError(f"takes over {cap.mebibytes:,} MiB to read. {_REMEDY}")
            if sum(sum(member.cpu_times()[:2]) for member in family) > cap.seconds:
                raise UnreadableError(f"takes over {cap.seconds} seconds to read. {_REMEDY}")
            with suppress(subprocess.TimeoutExpired):
                child.wait(_SECONDS_BETWEEN_LOOKS)


def capped(task: Callable[[], Result], cap: Cap) -> Result:
    """The result of a task that can be pickled. Unlike multiprocessing, this imports no script."""
    command = [sys.executable, "-P", "-m", __name__]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    with TemporaryFile() as request, TemporaryFile() as answer, TemporaryFile() as errors:
        pickle.dump((task, cap.seconds), request)
        request.seek(0)
        child = subprocess.Popen(
            command, stdin=request, stdout=answer, stderr=errors, env=environment
        )
        try:
            _watch(child, cap)
            child.wait()
        finally:
            child.kill()
            child.wait()
        if child.returncode:
            errors.seek(0)
            last_line = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
            cause = last_line[:200] or f"status {child.returncode}"
            raise UnreadableError(f"made the reader fail ({cause}). {_REMEDY}")
        answer.seek(0)
        outcome: Result | ReplicateError = pickle.load(answer)
    if isinstance(outcome, ReplicateError):
        raise outcome
    return outcome


def _serve() -> None:
    task, seconds = pickle.load(sys.stdin.buffer)
    if sys.platform != "win32":  # so that it ends even if the watching process is killed
        import resource

        with suppress(ValueError):  # the user's own limit is lower
            resource.setrlimit(resource.RLIMIT_CPU, (2 * seconds, 2 * seconds))
    with os.fdopen(os.dup(sys.stdout.fileno()), "wb") as answer:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # libraries may print
        try:
            pickle.dump(task(), answer)
        except ReplicateError as error:
            pickle.dump(error, answer)


if __name__ == "__main__":
    _serve()
