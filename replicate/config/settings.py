"""The typed settings that the entry points hand to the rest."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from replicate.config.datasets import SCALES
from replicate.config.library import Library
from replicate.config.reading import READING_KEYS
from replicate.config.sources import Sources
from replicate.config.values import as_list, check_keys
from replicate.errors import ReplicateError

_SWEEP_KEYS = ("datasets", "methods", "metrics", "repeats", "seed", "scale", "n_clusters")
TABLE_KEYS = (*_SWEEP_KEYS, *READING_KEYS, "initializer", "clusterer")
# These say where things are on one machine, and never change a result.
LOCAL_KEYS = ("output", "mirror", "cache", "scheduler")
LIST_KEYS = ("datasets", "methods", "metrics", "columns")


@dataclass(frozen=True)
class Config:
    library: Library
    experiment: str
    overrides: dict[str, Any]  # the keys in TABLE_KEYS that the user set
    sources: Sources
    output: Path
    published: Path | None
    strict: bool
    figures: bool | str
    jobs: int | None
    scheduler: str | None
    timeout: float | None
    command: str  # repeats the run


def _whole(value: Any, least: int) -> bool:
    return hasattr(value, "__index__") and not isinstance(value, bool) and value >= least


def _is_k(value: Any) -> bool:
    if isinstance(value, str):
        return value in ("auto", "labellings")
    return all(_whole(k, 1) for k in as_list(value) or [None])


def _one_of(*allowed: Any) -> tuple[Callable[[Any], bool], str]:
    return (lambda value: value in allowed), " or ".join(str(each).lower() for each in allowed)


_RULES: dict[str, tuple[Callable[[Any], bool], str]] = {
    "repeats": (lambda value: _whole(value, 1), "a whole number of at least 1"),
    "seed": (lambda value: _whole(value, 0), "a whole number of at least 0"),
    "n_clusters": (_is_k, "a whole number of at least 1, a list of them, or auto"),
    "jobs": (lambda value: _whole(value, 1) or value == -1, "a number of workers, or -1 for all"),
    "timeout": (lambda value: isinstance(value, int | float) and value > 0, "seconds above 0"),
    "scale": _one_of(*SCALES),
    "decimal": _one_of("point", "comma"),
    "figures": _one_of("auto", True, False),
    **dict.fromkeys(("strict", "offline", "drop_missing", "header"), _one_of(True, False)),
    **dict.fromkeys(LIST_KEYS, (lambda value: len(as_list(value)) > 0, "a list with a name in it")),
    **dict.fromkeys(
        ("initializer", "clusterer"),
        (
            lambda value: isinstance(value, dict) and all(type(v) is dict for v in value.values()),
            "set by method and parameter, as in clusterer.hc.n_neighbors=10",
        ),
    ),
}


def check_values(values: Mapping[str, Any], where: str = "") -> None:
    for key, value in values.items():
        if key in _RULES and value is not None and not _RULES[key][0](value):
            raise ReplicateError(f"{where}{key} must be {_RULES[key][1]}, not {value!r}.")


def merged(base: Mapping[str, Any], *changes: Mapping[str, Any]) -> dict[str, Any]:
    """Later values win; nested mappings are merged."""
    result = dict(base)
    for change in changes:
        for key, value in change.items():
            both = isinstance(value, dict) and isinstance(result.get(key), dict)
            result[key] = merged(result[key], value) if both else value
    return result


def _from_environment() -> dict[str, Any]:
    names = {field.name: f"REPLICATE_{field.name.upper()}" for field in fields(Sources)}
    found: dict[str, Any] = {key: os.environ[n] for key, n in names.items() if os.environ.get(n)}
    if "offline" in found:
        found["offline"] = found["offline"].lower() not in ("0", "false", "no", "off")
    return found


def make_config(library: Library, given: Mapping[str, Any], command: str) -> Config:
    """Check the user's keys and fill in the rest."""
    check_keys(given, [*library.defaults, *TABLE_KEYS], "key")
    check_values(given)
    values = library.defaults | _from_environment() | dict(given)
    free = any(values[key] is not None for key in ("datasets", "methods", "published"))
    experiment = str(values["experiment"] or ("compare" if free else "table2"))

    def path(key: str) -> Path | None:
        return Path(str(values[key])).expanduser() if values[key] is not None else None

    mirror, cache = path("mirror"), path("cache") or user_cache_path("cluster-replicate")
    return Config(
        library=library,
        experiment=experiment,
        overrides={key: given[key] for key in TABLE_KEYS if given.get(key) is not None},
        sources=Sources(mirror, cache, values["offline"], values["battery_url"], values["uci_url"]),
        output=path("output") or Path("results", experiment),
        published=path("published"),
        command=command,
        **{key: values[key] for key in ("strict", "figures", "jobs", "scheduler", "timeout")},
    )
