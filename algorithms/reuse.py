"""Let fits on the same data share a neighbour graph or an eigendecomposition.

It is off unless asked for, since a fit that is being timed must do all of its own work.
"""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from threading import Lock
from typing import Any, ParamSpec, TypeVar

import numpy as np

P = ParamSpec("P")
T = TypeVar("T")

_MOST_BYTES = 64_000_000
_MOST_RESULTS = 128

_is_on = ContextVar("reusing", default=False)
_kept: dict[tuple[Any, ...], Any] = {}  # the most recently used last
_lock = Lock()


@contextmanager
def reusing(on: bool = True) -> Iterator[None]:
    """Inside this block, fits take up work that earlier ones did in such a block.

    No result changes. At most 64 MB are kept, for the life of the process.
    """
    token = _is_on.set(on)
    try:
        yield
    finally:
        _is_on.reset(token)


def is_reusing() -> bool:
    return _is_on.get()


def _key(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.shape, value.dtype, hashlib.sha256(np.ascontiguousarray(value).data).digest()
    return value


def _bytes_of(result: Any) -> int:
    return sum(map(_bytes_of, result)) if isinstance(result, tuple) else int(result.nbytes)


def _make_room() -> None:
    while len(_kept) > _MOST_RESULTS or _bytes_of(tuple(_kept.values())) > _MOST_BYTES:
        del _kept[next(iter(_kept))]


def reused(function: Callable[P, T]) -> Callable[P, T]:
    """For a pure function that returns an array or a tuple of them, which nobody writes to."""

    @wraps(function)
    def remembering(*arguments: P.args, **keywords: P.kwargs) -> T:
        if not is_reusing():
            return function(*arguments, **keywords)
        key = (function, *keywords, *map(_key, [*arguments, *keywords.values()]))
        with _lock:
            known: T | None = _kept.pop(key, None)
        result = function(*arguments, **keywords) if known is None else known
        with _lock:
            _kept[key] = result
            if known is None:
                _make_room()
        return result

    return remembering
