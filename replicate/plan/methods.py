"""Tell what a method's name stands for, and expand its parameter grid."""

import math
from itertools import product
from typing import Any

from replicate.config.library import LLOYD_DEFAULTS, Library
from replicate.config.settings import merged
from replicate.config.values import as_list, check_keys
from replicate.errors import ReplicateError, unknown
from replicate.names import digest
from replicate.plan.specs import Method
from replicate.user_code import describe_method, is_ours, load_fresh, source_digest

MAX_GRID_POINTS = 100_000
_ABOUT = (
    "note",
    "random",
    "k",
    "reconstruction",
    "tuned",
    "max_rows",
    "title",
    "aliases",
    "cite",
    "varies_by_processor",
)


def _axis(values: Any) -> list[Any]:
    if not isinstance(values, dict):
        return as_list(values)
    if set(values) != {"from", "to", "step"} or not values["step"] > 0:
        raise ReplicateError(f"A grid takes a list or {{from, to, step}}, not {values}.")
    count = math.floor((values["to"] - values["from"]) / values["step"] + 1e-9) + 1
    steps = range(min(count, MAX_GRID_POINTS + 1))
    return [round(values["from"] + step * values["step"], 12) for step in steps]


class MethodResolver:
    """Imports each of the user's methods once, and expands each grid once."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._resolved: dict[str, list[Method]] = {}

    def resolve(
        self, name: str, item: Any, table: dict[str, Any], overrides: dict[str, Any]
    ) -> list[Method]:
        kinds = self._library.method_kinds
        for layer, group in product((table, overrides), ("initializer", "clusterer")):
            check_keys(layer.get(group, {}), self._library.paths[group], group)
        kind, content = None, {"_target_": item}
        if isinstance(item, str) and item in kinds:
            kind = kinds[item]
            chosen = overrides.get(kind, {}).get(item, {})
            content = merged(self._library.get(kind, item), table.get(kind, {}).get(item, {}))
            # A value given by the user takes that parameter out of the grid.
            content["grid"] = {k: v for k, v in content.get("grid", {}).items() if k not in chosen}
            content = merged(content, chosen)
        elif isinstance(item, str) and "." not in item:
            hint = "--help lists them; your own needs its module, as in mymodule.my_init."
            raise unknown("method", item, kinds, hint)
        key = digest(name, content, None if isinstance(item, str) else id(item))
        if key not in self._resolved:
            self._resolved[key] = _expand(name, kind, content)
        return self._resolved[key]


def _expand(name: str, kind: str | None, content: dict[str, Any]) -> list[Method]:
    if "_target_" not in content:
        raise ReplicateError(
            f"The method {name} needs a line such as '_target_: mymodule.my_init'."
        )
    parameters = dict(content)
    target, grid = parameters.pop("_target_"), parameters.pop("grid", {})
    about = {"k": "given"} if kind == "initializer" else {}
    about |= parameters.pop("about", {})
    check_keys(about, _ABOUT, f"key under 'about' of {name} called")
    source = None
    if not (is_ours(target) and {"random", "k"} <= set(about)):
        code = load_fresh(target)
        kind, found = describe_method(name, code, kind)
        about = found | about
        source = None if is_ours(target) else source_digest(target, code)
    if "n_clusters" in parameters or "n_clusters" in grid:
        about["k"] = "found"
    if kind == "initializer":
        parameters = LLOYD_DEFAULTS | parameters
    axes = {parameter: _axis(values) for parameter, values in grid.items()}
    if not 0 < math.prod(map(len, axes.values())) <= MAX_GRID_POINTS:
        raise ReplicateError(f"The grid of {name} must have 1 to {MAX_GRID_POINTS:,} points.")
    methods = []
    for values in product(*axes.values()):
        point = dict(zip(axes, values, strict=True))
        label = f"{name}[{','.join(f'{k}={v}' for k, v in point.items())}]" if point else name
        fields: dict[str, Any] = {"source": source, "point": point, **about}
        methods.append(Method(label, name, str(kind), target, parameters | point, **fields))
    return methods
