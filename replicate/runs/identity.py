"""What, beside its data and parameters, decides the result of a run."""

import hashlib
import platform
import sys
import sysconfig
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path

from replicate.names import digest

Stamps = dict[str, str]  # by path: a digest of the file

_ROOT = Path(__file__).parents[2]
_LIBRARIES = ("numpy", "scipy", "scikit-learn", "numba", "llvmlite")
# Data counts by its bytes and a config by its values, so only this code can change a run.
_CODE_OF_A_RUN = (
    "algorithms/**/*.py",
    "replicate/names.py",
    "replicate/config/functions.py",
    "replicate/config/programs.py",
    "replicate/config/signatures.py",
    "replicate/config/user_code.py",
    "replicate/runs/batch.py",
    "replicate/runs/estimators.py",
    "replicate/runs/fit.py",
    "replicate/runs/kept.py",
    "replicate/runs/programs.py",
    "replicate/runs/returned.py",
    "replicate/runs/scoring.py",
    "replicate/runs/swept.py",
)
_COVERED_PACKAGES = {"algorithms", "replicate", "numpy", "scipy", "sklearn", "numba", "llvmlite"}
_EDITED_IN_USE = "edited while it was in use"


@cache
def versions() -> dict[str, str]:
    return {"python": platform.python_version(), **{name: version(name) for name in _LIBRARIES}}


@cache
def digest_of_sources(*patterns: str) -> str:
    paths = [path for pattern in patterns for path in sorted(_ROOT.glob(pattern))]
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in paths)).hexdigest()[:32]


def source_digest() -> str:
    return digest_of_sources(*_CODE_OF_A_RUN)


@cache
def code_digest() -> str:
    return digest(source_digest(), versions())


def file_stamp(path: str) -> str:
    try:
        return hashlib.sha256(Path(path).read_bytes()).hexdigest()[:16]
    except OSError:
        return ""


def stamps_of_modules(names: Iterable[str], imported_after: float) -> Stamps:
    """The files behind these modules. An installed package counts by its top file alone."""
    installed = sysconfig.get_path("purelib")
    stamps = {}
    for name in names:
        file = getattr(sys.modules.get(name), "__file__", None)
        package = name.partition(".")[0]
        is_covered = package in _COVERED_PACKAGES or package in sys.stdlib_module_names
        if is_covered or not isinstance(file, str) or not Path(file).is_file():
            continue
        if file.startswith(installed) and name != package:
            continue
        path = Path(file)
        shown = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
        is_edited = path.stat().st_mtime > imported_after
        stamps[str(shown)] = _EDITED_IN_USE if is_edited else file_stamp(file)
    return stamps
