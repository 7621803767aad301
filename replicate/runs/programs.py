"""Run a method's command. It stays in the worker's process group, and so ends with the worker."""

import os
import signal
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import IO, Any

import numpy as np

from replicate.config.programs import Program
from replicate.config.specs import Parameters
from replicate.data.labellings import read_labellings
from replicate.errors import ReplicateError, one_line
from replicate.runs.batch import Labels
from replicate.runs.returned import chosen, with_noise

_LAST_BYTES = 300  # of what it wrote to stderr; a note holds little more
_REMOVE_AT_END_OF_INPUT = "import shutil, sys; sys.stdin.read(); shutil.rmtree(sys.argv[1])"


@cache
def _scratch() -> tuple[str, subprocess.Popen[bytes]]:
    """A folder, and a process that removes it after us, since a worker ends by being killed."""
    folder = tempfile.mkdtemp(prefix="cluster-replicate-")
    remover = subprocess.Popen(
        [sys.executable, "-I", "-S", "-c", _REMOVE_AT_END_OF_INPUT, folder],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    return folder, remover


def _last_words(stderr: IO[bytes]) -> str:
    start = max(stderr.seek(0, os.SEEK_END) - _LAST_BYTES, 0)
    stderr.seek(start)
    words = " ".join(stderr.read().decode(errors="replace").split())
    return f" It said: {'…' if start else ''}{words}" if words else ""


def _ending(status: int) -> str:
    if status < 0:
        return f"was ended by a signal ({signal.strsignal(-status)})"
    return f"ended with status {status}" if status else "wrote no labels to {labels}"


class ProgramModel:
    def __init__(
        self, program: Program, values: Parameters, n_clusters: int | None, partition: int | None
    ) -> None:
        self._program, self._values = program, values
        self._n_clusters, self._partition = n_clusters, partition

    def fit_predict(self, X: Any) -> Labels:
        program = self._program
        scratch, _ = _scratch()
        with tempfile.TemporaryDirectory(dir=scratch) as folder:
            data_file, labels_file = Path(folder, "data.csv"), Path(folder, "labels.txt")
            arguments = program.filled(self._values, data_file, labels_file)
            np.savetxt(data_file, X, fmt="%.17g", delimiter=",")  # enough digits to be exact
            _run(arguments, labels_file)
            labellings = read_labellings(labels_file, len(X), shown="The command's {labels}")
        labels = chosen(labellings, self._partition)
        return with_noise(labels, program.noise_label, program.counts_from_one, self._n_clusters)


def _run(arguments: list[str], labels_file: Path) -> None:
    # A pipe would keep us waiting for any process that the command leaves behind.
    with tempfile.TemporaryFile() as stderr:
        try:
            quiet = subprocess.DEVNULL
            status = subprocess.call(arguments, stdin=quiet, stdout=quiet, stderr=stderr)
        except OSError as error:
            raise ReplicateError(
                f"Cannot start {arguments[0]} ({one_line(error)}). Install it, or give its path."
            ) from None
        if status or not labels_file.is_file() or not labels_file.stat().st_size:
            raise ReplicateError(f"Its command {_ending(status)}.{_last_words(stderr)}")
