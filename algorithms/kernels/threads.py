"""Run serial kernels in short pieces, side by side on a thread pool.

Python acts on Ctrl-C only between calls of compiled code, so no piece may be long. Unlike
`prange`, the pool survives a fork and calls from several threads. Kernels write disjoint
outputs, so results do not depend on how the work is split.

`work` is always a rough count of arithmetic steps.
"""

import math
import os
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from functools import cache
from threading import Event, Thread
from typing import Any, TypeVar

import joblib

T = TypeVar("T")

LONGEST_CALL = 100_000_000  # steps; about a tenth of a second without vector instructions
_WORTH_A_THREAD = 2_000_000  # below this many steps, waking a thread costs more than it saves

_limit: ContextVar[int | None] = ContextVar("thread_limit", default=None)
_abandoned: ContextVar[Event | None] = ContextVar("abandoned", default=None)


@cache
def _cores() -> int:
    return int(joblib.cpu_count())


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(_cores(), thread_name_prefix="algorithms")


if hasattr(os, "register_at_fork"):  # Windows cannot fork
    os.register_at_fork(after_in_child=_pool.cache_clear)


@contextmanager
def thread_limit(threads: int) -> Iterator[None]:
    """Use at most this many threads inside the block. The default is `OMP_NUM_THREADS`, or all."""
    token = _limit.set(threads)
    try:
        yield
    finally:
        _limit.reset(token)


def threads_for(work: float) -> int:
    """How many threads a job should use."""
    if work < 2 * _WORTH_A_THREAD:
        return 1
    setting = os.environ.get("OMP_NUM_THREADS", "")
    from_environment = int(setting) if setting.isdigit() else None
    allowed = _limit.get() or from_environment or _cores()
    return min(allowed, int(work // _WORTH_A_THREAD))


def stop_if_abandoned() -> None:
    """Only the main thread hears Ctrl-C. A long loop on a pool thread calls this to follow it."""
    abandoned = _abandoned.get()
    if abandoned is not None and abandoned.is_set():
        raise CancelledError


def _cut(count: int, pieces: int) -> list[tuple[int, int]]:
    step = math.ceil(count / pieces)
    return [(start, min(start + step, count)) for start in range(0, count, step)]


def short_ranges(count: int, work: float) -> list[tuple[int, int]]:
    """`range(count)` as (start, stop) pairs of bounded work, for a job that must go in order."""
    if work <= LONGEST_CALL:
        return [(0, count)]
    return _cut(count, math.ceil(work / LONGEST_CALL))


def in_ranges(
    function: Callable[..., T], count: int, work: float, *arguments: Any, pieces: int = 8
) -> list[T]:
    """Call `function(*arguments, start, stop)` on ranges that cover `range(count)`.

    Each thread gets `pieces` ranges, or more if they would be long. Returns the results in the
    order of the ranges.
    """
    if work < 2 * _WORTH_A_THREAD:
        return [function(*arguments, 0, count)]
    threads = min(threads_for(work), count)
    if threads > 1:
        per_thread = max(pieces, math.ceil(work / threads / LONGEST_CALL))
        return _on_threads(threads, function, arguments, _cut(count, threads * per_thread))
    results = []
    for start, stop in short_ranges(count, work):
        stop_if_abandoned()
        results.append(function(*arguments, start, stop))
    return results


def _on_threads(
    threads: int,
    function: Callable[..., T],
    arguments: tuple[Any, ...],
    ranges: list[tuple[int, int]],
) -> list[T]:
    pending = iter(ranges)
    results: dict[int, T] = {}
    abandoned = Event()

    def take_ranges() -> None:
        # Each thread runs this in its own copy of the context, so nothing needs resetting.
        _limit.set(1)
        _abandoned.set(abandoned)
        for start, stop in pending:
            stop_if_abandoned()
            results[start] = function(*arguments, start, stop)

    try:
        others = [_pool().submit(copy_context().run, take_ranges) for _ in range(threads - 1)]
        copy_context().run(take_ranges)
        for other in others:
            never_started = other.cancel()
            if not never_started:
                other.result()
    finally:
        abandoned.set()
    return [results[start] for start, _ in ranges]


def interruptibly(work: float, function: Callable[..., T], *arguments: Any) -> T:
    """Make a library call that cannot be cut into pieces, but releases the GIL.

    A long one runs on a thread of its own. After Ctrl-C it runs on unheeded, and does not keep
    the process from ending.
    """
    if work <= LONGEST_CALL:
        return function(*arguments)
    outcome: Future[T] = Future()

    def call() -> None:
        try:
            outcome.set_result(function(*arguments))
        except BaseException as error:
            outcome.set_exception(error)

    Thread(target=call, daemon=True).start()
    while not outcome.done():
        wait([outcome], timeout=0.1)  # on Windows, Ctrl-C cannot end a wait with no timeout
    return outcome.result()
