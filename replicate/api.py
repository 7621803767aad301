"""The Python entry point."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from replicate.config.library import Library
from replicate.config.settings import LOCAL_KEYS, make_config, merged
from replicate.config.values import as_list
from replicate.errors import ReplicateError
from replicate.plan import make_plan

if TYPE_CHECKING:
    from replicate.result import Result


def _shown(value: Any) -> str:
    """A value as the repeating call shows it, with objects named and not printed."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {_shown(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_shown, value))}]"
    if hasattr(value, "shape") and value.shape:
        return f"<{type(value).__name__} {value.shape}>"
    return str(getattr(value, "__name__", None) or repr(value))


def run(
    experiment: str | None = None,
    *,
    config_dir: str | PathLike[str] | list[str] | None = None,
    **overrides: Any,
) -> "Result":
    """Run an experiment, write its output folder, and return its results.

    The keywords are the command line's keys. Beside names, `datasets` takes arrays, DataFrames
    and `(X, y)` pairs, `methods` takes initializer functions and clusterers, and `metrics` takes
    functions. A dict names them. Parameters go in as `clusterer={"hc": {"n_neighbors": 10}}`.

    Bad input raises `ReplicateError`. Failed runs do not: `result.problems` lists them. With
    `strict=True`, any problem raises once the files are written.
    """
    given: dict[str, Any] = {"experiment": experiment}
    for key, value in overrides.items():
        for part in reversed(key.split(".")):
            value = {part: value}
        given = merged(given, value)
    folders = [] if config_dir is None else [Path(folder) for folder in as_list(config_dir)]
    shown = [f"{k}={_shown(v)}" for k, v in given.items() if v is not None and k not in LOCAL_KEYS]
    shown += [f"config_dir={list(map(str, folders))}"] if folders else []
    plan = make_plan(make_config(Library(folders), given, f"replicate.run({', '.join(shown)})"))

    from replicate.pipeline import carry_out

    result = carry_out(plan)
    if plan.config.strict and result.problems:
        raise ReplicateError(" ".join(result.problems))
    return result
