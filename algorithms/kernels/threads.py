"""Run serial kernels side by side on a thread pool.

Unlike `prange`, this survives a fork and calls from several threads. Kernels write disjoint
outputs, so results do not depend on how the work is split.
"""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any

import joblib

# Below this many arithmetic steps, waking a thread costs more than it saves.
_WORTH_A_THREAD = 2_000_000

_limit: ContextVar[int | None] = ContextVar("thread_limit", default=None)


@cache
def _cores() -> int:
    return int(joblib.cpu_count())


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(_cores(), thread_name_prefix="algorithms")


if hasattr(os, "register_at_fork"):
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
    """How many threads a job of about `work` arithmetic steps should use."""
    if work < 2 * _WORTH_A_THREAD:
        return 1
    setting = os.environ.get("OMP_NUM_THREADS", "")
    allowed = _limit.get() or (int(setting) if setting.isdigit() else 0) or _cores()
    return min(allowed, int(work // _WORTH_A_THREAD))


def in_ranges(
    function: Callable[..., Any], count: int, work: float, *arguments: Any, pieces: int = 8
) -> list[Any]:
    """Call `function(*arguments, start, stop)` on ranges that cover `range(count)`.

    Each thread gets about `pieces` ranges. Returns the results in the order of the ranges.
    """
    threads = min(threads_for(work), count)
    if threads <= 1:
        return [function(*arguments, 0, count)]
    step = -(-count // (threads * pieces))
    starts = range(0, count, step)
    pending, results = iter(starts), {}

    def drain() -> None:
        with thread_limit(1):
            for start in pending:
                results[start] = function(*arguments, start, min(start + step, count))

    helpers = [_pool().submit(drain) for _ in range(threads - 1)]
    try:
        drain()
    finally:
        list(pending)  # after an error or Ctrl-C, leave the helpers nothing more to start
        for helper in helpers:
            if not helper.cancel():
                helper.result()
    return [results[start] for start in starts]
