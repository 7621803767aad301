"""Expand an experiment into its tables, and a table into its cells."""

from collections import Counter
from collections.abc import Iterator
from fnmatch import fnmatchcase
from os import PathLike
from typing import Any

from replicate.config.datasets import DataSpec, data_spec
from replicate.config.library import Library
from replicate.config.reading import READING_KEYS, Reading
from replicate.config.settings import TABLE_KEYS, check_values, merged
from replicate.config.values import as_list, check_keys
from replicate.errors import ReplicateError, unknown
from replicate.plan.methods import MethodResolver
from replicate.plan.metrics import metric_spec
from replicate.plan.specs import Cell, Table

_DISPLAY_KEYS = ["title", "paper", "note", "layout", "mean_row", "draw"]
_DISPLAY_KEYS += ["repeat_deterministic", "write_labels"]
_LAYOUTS = ("methods", "metrics", "range", "datasets")


def table_names(library: Library, experiment: str, within: tuple[str, ...] = ()) -> list[str]:
    """The tables that an experiment includes, in order, each once."""
    content = library.get("experiment", experiment)
    if "include" not in content:
        return [experiment]
    check_keys(content, ("title", "include"), f"key beside 'include' in {experiment}")
    names: list[str] = []
    for pattern in as_list(content["include"]):
        matches = [name for name in library.paths["experiment"] if fnmatchcase(name, pattern)]
        if not matches:
            raise unknown("experiment", pattern, library.paths["experiment"])
        for name in matches:
            if name not in (*within, experiment):
                names += table_names(library, name, (*within, experiment))
    return list(dict.fromkeys(names))


def _named(items: Any, unnamed: str) -> dict[str, Any]:
    """Give each item a name: its key, the text itself, or a function's or class's name."""
    if isinstance(items, dict):
        return {str(name): item for name, item in items.items()}
    is_pair = isinstance(items, tuple) and len(items) == 2 and hasattr(items[0], "shape")
    named, seen = {}, Counter[str]()
    for item in [items] if is_pair else as_list(items):
        if isinstance(item, str | int | PathLike):
            named[str(item)] = str(item)
        else:
            name = unnamed or getattr(item, "__name__", type(item).__name__).strip("<>")
            seen[name] += 1
            named[name if seen[name] == 1 else f"{name}_{seen[name]}"] = item
    return named


class Planner:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._methods = MethodResolver(library)

    def _content(self, name: str, within: tuple[str, ...] = ()) -> dict[str, Any]:
        if name in within:
            raise ReplicateError(f"The experiment {name} extends itself. Remove one 'extends'.")
        content = dict(self._library.get("experiment", name))
        known = (*TABLE_KEYS, *_DISPLAY_KEYS, "extends", "per_dataset")
        check_keys(content, known, f"key in the experiment {name} called")
        check_values(content, f"In the experiment {name}, ")
        base = content.pop("extends", None)
        return (self._content(base, (*within, name)) if base else {}) | content

    def table(self, name: str, overrides: dict[str, Any]) -> Table:
        content = self._library.defaults | self._content(name)
        values = content | overrides
        layout = values.get("layout", "methods")
        if layout not in _LAYOUTS:
            raise unknown("layout", layout, _LAYOUTS)
        if layout == "datasets":
            values |= {"methods": [], "metrics": []}
        for key in "datasets", "methods", "metrics":
            if values[key] is None:
                raise ReplicateError(f"The experiment {name} names no {key}. Add {key}: [...].")
        datasets, cells = [], list[Cell]()
        named = _named(values["datasets"], "data")
        check_keys(content.get("per_dataset", {}), _named(content["datasets"], ""), "data set")
        for label, item in named.items():
            own = merged(content, content.get("per_dataset", {}).get(label, {}))
            options = own | overrides
            reading = Reading(**{key: options[key] for key in READING_KEYS})
            datasets.append(
                data_spec(self._library.catalogue, label, item, options["scale"], reading)
            )
            cells += self._cells(datasets[-1], values["methods"], own, overrides)
        metrics = _named(values["metrics"], "")
        return Table(
            name=name,
            datasets=datasets,
            cells=cells,
            metrics=[metric_spec(self._library, *each) for each in metrics.items()],
            repeats=int(values["repeats"]),
            seed=int(values["seed"]),
            n_clusters=as_list(k) if isinstance(k := values["n_clusters"], range | tuple) else k,
            overridden=frozenset(overrides),
            **{key: values[key] for key in _DISPLAY_KEYS if key in values},
        )

    def _cells(
        self, data: DataSpec, methods: Any, own: dict[str, Any], overrides: dict[str, Any]
    ) -> Iterator[Cell]:
        asked = (own | overrides)["n_clusters"]
        if asked == "labellings":
            asked = data.labelling_sizes or None
        counts = [k if k in (None, "auto") else int(k) for k in dict.fromkeys(as_list(asked))]
        resolved = [
            method
            for name, item in _named(methods, "").items()
            for method in self._methods.resolve(name, item, own, overrides)
        ]
        for k in counts:
            yield from (Cell(data, method, k) for method in resolved)
