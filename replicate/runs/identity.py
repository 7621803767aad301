"""What, beside its data and parameters, decides the result of a run."""

import hashlib
import platform
from functools import cache
from importlib.metadata import version
from pathlib import Path

from replicate.names import digest

_ROOT = Path(__file__).parents[2]
_LIBRARIES = ("numpy", "scipy", "scikit-learn", "numba", "llvmlite")


@cache
def versions() -> dict[str, str]:
    return {"python": platform.python_version(), **{name: version(name) for name in _LIBRARIES}}


@cache
def source_digest() -> str:
    paths = [
        p for name in ("algorithms", "replicate") for p in sorted((_ROOT / name).rglob("*.py"))
    ]
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in paths)).hexdigest()[:32]


def code_digest() -> str:
    return digest(source_digest(), versions())
