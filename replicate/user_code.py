"""Import the user's functions and classes, and find out how to call them."""

import hashlib
import importlib
import inspect
import pkgutil
import sys
from pathlib import Path
from typing import Any

from replicate.errors import ReplicateError, one_line

SEED_NAMES = ("random_state", "seed", "rng")
K_NAMES = ("n_clusters", "k", "n_components")
_INPUT_NAMES = {
    "X": ("x", "data", "points"),
    "truth": ("truth", "labels_true", "y_true", "y", "classes"),
    "labels": ("labels", "labels_pred", "y_pred"),
}

_local_modules: dict[str, bytes] = {}  # imported from the working folder, with their source


def is_ours(target: Any) -> bool:
    """Whether our source digest and the library versions already cover this code."""
    return isinstance(target, str) and target.startswith(("algorithms.", "sklearn."))


def load(target: Any) -> Any:
    """What an import path names, looking in the working folder first."""
    if not isinstance(target, str):
        return target
    if is_ours(target):
        return pkgutil.resolve_name(target)
    if (folder := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, folder)
    # Bytecode is matched to its source by size and whole seconds, so it can miss a quick edit.
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        return pkgutil.resolve_name(target)
    finally:
        sys.dont_write_bytecode = before


def _local_file(name: str) -> Path | None:
    """The module's file, if its package lies directly in the working folder."""
    file, top = getattr(sys.modules.get(name), "__file__", None), name.partition(".")[0]
    if not isinstance(file, str) or top in ("algorithms", "replicate", "__main__"):
        return None
    path, home = Path(file), Path.cwd() / top
    inside = path == home.with_suffix(".py") or path.is_relative_to(home)
    return path if inside and path.suffix == ".py" and path.is_file() else None


def local_sources() -> dict[str, bytes]:
    """The source of every module imported from the working folder, by relative path."""
    paths = filter(None, map(_local_file, list(sys.modules)))
    return {path.relative_to(Path.cwd()).as_posix(): path.read_bytes() for path in paths}


def load_fresh(target: Any) -> Any:
    """`load`, with a clear error, and with files that were edited since read again."""
    if not isinstance(target, str):
        return target
    files = {name: _local_file(name) for name in _local_modules}
    if any(not file or file.read_bytes() != _local_modules[n] for n, file in files.items()):
        for name in files:
            sys.modules.pop(name, None)
        _local_modules.clear()
    importlib.invalidate_caches()
    try:
        code = load(target)
    except (Exception, SystemExit) as error:
        raise ReplicateError(
            f"Cannot import {target} ({one_line(error)}). Write module.name, for a module that "
            "is installed or a .py file in the working folder."
        ) from None
    if not is_ours(target):
        for name in list(sys.modules):
            if file := _local_file(name):
                _local_modules.setdefault(name, file.read_bytes())
    return code


def source_digest(target: Any, code: Any) -> str:
    """A digest of the file behind an import path and of its local imports; "" if there is none."""
    module = inspect.getmodule(code) if isinstance(target, str) else None
    file = getattr(module, "__file__", None)
    if not file:
        return ""
    sources = [Path(file).read_bytes(), *(text for _, text in sorted(local_sources().items()))]
    return hashlib.sha256(b"\0".join(sources)).hexdigest()


def _is_clusterer(code: Any) -> bool:
    return hasattr(code, "fit") or hasattr(code, "fit_predict")


def settable(code: Any) -> dict[str, Any]:
    """The parameters of a function, class or estimator, with their defaults or values."""
    if _is_clusterer(code) and not isinstance(code, type):
        return dict(code.get_params()) if hasattr(code, "get_params") else {}
    return {name: p.default for name, p in inspect.signature(code).parameters.items()}


def parameters_named(names: tuple[str, ...], accepted: dict[str, Any]) -> list[str]:
    """The parameters, a pipeline's included, that go by the first of `names` that any does."""
    for name in names:
        if found := [each for each in accepted if each.rpartition("__")[2] == name]:
            return found
    return []


def k_parameter(accepted: dict[str, Any]) -> str | None:
    """The parameter for the number of clusters. In a pipeline, only the last step has it."""
    steps = accepted.get("steps")
    prefix = f"{steps[-1][0]}__" if isinstance(steps, list) else ""
    return next((prefix + name for name in K_NAMES if prefix + name in accepted), None)


def describe_method(name: str, code: Any, kind: str | None) -> tuple[str, dict[str, Any]]:
    """Whether this is an initializer or a clusterer, whether it is random, and if it needs k."""
    is_clusterer = _is_clusterer(code)
    found = "clusterer" if is_clusterer else "initializer"
    if not (is_clusterer or callable(code)) or kind not in (None, found):
        raise ReplicateError(
            f"{name} is no {kind or 'method'}. An initializer is a function "
            "f(X, n_clusters, random_state=None); a clusterer is a class with fit or fit_predict."
        )
    accepted, k = settable(code), "given"
    if is_clusterer:
        parameter = k_parameter(accepted)
        if parameter is None or accepted[parameter] is None:
            k = "optional" if parameter and isinstance(code, type) else "found"
    return found, {"random": bool(parameters_named(SEED_NAMES, accepted)), "k": k}


def metric_inputs(name: str, code: Any) -> list[str]:
    """Which of X, truth and labels a metric takes, by the names of its parameters."""
    roles = {alias: role for role, aliases in _INPUT_NAMES.items() for alias in aliases}
    defaults = settable(code) if callable(code) else {"": inspect.Parameter.empty}
    needed = [p for p, default in defaults.items() if default is inspect.Parameter.empty]
    needed = [p.lower() for p in needed if p not in ("args", "kwargs", "kwds")]
    if not needed or not set(needed) <= set(roles):
        raise ReplicateError(
            f"The metric {name} must be a function whose parameters are named X, truth or labels."
        )
    return [roles[parameter] for parameter in needed]
