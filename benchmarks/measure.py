"""Interleaved timing, peak memory and data for the benchmarks. Memory figures need Linux."""

import ctypes
import statistics
import time
from pathlib import Path
from typing import Any, NamedTuple

from replicate.config.datasets import data_spec
from replicate.config.library import Library
from replicate.config.preparation import Preparation
from replicate.config.reading import Reading
from replicate.config.settings import settings_of
from replicate.config.sources import from_environment
from replicate.data.load import load
from replicate.data.sources import Finder


class Measured(NamedTuple):
    seconds: float
    megabytes: float
    answer: Any


def dataset(name):
    library = Library()
    finder = Finder(settings_of(library.defaults | from_environment() | {"experiment": ""}).sources)
    return load(data_spec(library.catalogue, name, name, Preparation(), Reading()), finder)


def _status(field):
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


def _peak(call):
    """How far resident memory rises during the call, and its answer."""
    if not Path("/proc/self/clear_refs").exists():
        return float("nan"), call()
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")
    before, answer = _status("VmRSS"), call()
    return _status("VmHWM") - before, answer


def _sample(call):
    time.sleep(0.1)  # the previous contender's threads may still be spinning
    times = []
    while sum(times) < 0.05:
        started = time.perf_counter()
        call()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def race(contenders, rounds=5):
    """Warm each contender up, then time them in turn. Gives the median of the rounds."""
    for call in contenders.values():
        call()
    peaks = {name: _peak(call) for name, call in contenders.items()}
    times = [{name: _sample(call) for name, call in contenders.items()} for _ in range(rounds)]
    return {
        name: Measured(statistics.median(each[name] for each in times), *peaks[name])
        for name in contenders
    }


def race_briefly(contenders, seconds=0.7, rounds=3):
    """Like `race`, but a contender drops out once it has been timed for `seconds`.

    The first contender is warmed up, as it may compile. For the others, the run that measures
    memory is the warm-up, or the only timed one if it takes that long.
    """
    next(iter(contenders.values()))()
    peaks, times = {}, {name: [] for name in contenders}
    for name, call in contenders.items():
        time.sleep(0.1)
        started = time.perf_counter()
        peaks[name] = _peak(call)
        if (taken := time.perf_counter() - started) > seconds:
            times[name].append(taken)
    for _ in range(rounds):
        for name, call in contenders.items():
            if sum(times[name]) < seconds:
                times[name].append(_sample(call))
    return {name: Measured(statistics.median(times[name]), *peaks[name]) for name in contenders}


def agree(condition, what):
    if not condition:
        raise SystemExit(f"The answers differ: {what}.")


def header(*names):
    print(f"\n| {' | '.join(names)} |\n|---|{'--:|' * (len(names) - 1)}")


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def ms(seconds):
    return f"{seconds * 1000:.3g}" if seconds < 1 else f"{seconds * 1000:.0f}"


def ratio(peer, ours):
    return f"{peer.seconds / ours.seconds:.1f}x"


def memory(*measured):
    return " / ".join(f"{max(each.megabytes, 0):.0f}" for each in measured)
