"""Hold BLAS and OpenMP to one thread, since their results can depend on the number."""

import sys
from functools import lru_cache
from typing import Any

from threadpoolctl import ThreadpoolController


@lru_cache(1)
def _pools(modules_loaded: int) -> Any:
    """Finding the libraries is slow, and only an import can add one."""
    return ThreadpoolController()


def one_native_thread() -> Any:
    """A context manager. It leaves our own kernels' threads alone."""
    return _pools(len(sys.modules)).limit(limits=1)
