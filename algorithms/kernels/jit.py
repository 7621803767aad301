"""How kernels are compiled: on first use, without fastmath, cached on disk."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_SOURCES = sorted(Path(__file__).parent.glob("*.py"))
_STAMP = hashlib.sha256(b"".join(path.read_bytes() for path in _SOURCES)).digest()


def kernel(function: F) -> F:
    """Compile a function that Python calls.

    It may return numbers or one array. If Ctrl-C is pending while numba hands back a tuple of
    arrays it raises SystemError, and with a named tuple it crashes. Fill the caller's instead.
    """
    return _cached(function)


def lean_kernel(function: F) -> F:
    """The same for one that cannot allocate, and so spends no time on counting references."""
    return _cached(function, _nrt=False)


def _cached(function: F, **options: bool) -> F:
    compiled = numba.njit(**_OPTIONS, **options)(function)
    # numba raises RuntimeError when no folder is writable; each process then compiles anew.
    with suppress(RuntimeError, AttributeError):
        compiled.enable_caching()
        # numba watches only the kernel's own file, but kernels inline code from other files.
        # As the version, the stamp is compared before types that may be gone are unpickled.
        compiled._cache._cache_file._version = numba.__version__, _STAMP
    return cast(F, compiled)


def inline(function: F) -> F:
    """Compile a function that only kernels call. It cannot allocate and counts no references."""
    options = {"forceinline": True, "no_cpython_wrapper": True, "_nrt": False}
    return cast(F, numba.njit(**_OPTIONS, **options)(function))


def helper(function: F) -> F:
    """The same for a long one, which is called and not copied into each caller."""
    return cast(F, numba.njit(**_OPTIONS, no_cpython_wrapper=True, _nrt=False)(function))
