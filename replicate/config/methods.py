"""Tell what a method's name stands for."""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from inspect import Parameter
from pathlib import Path
from typing import Any

from replicate.config.grids import grid_points
from replicate.config.library import BUNDLED, LLOYD_DEFAULTS, Library
from replicate.config.search import search_of
from replicate.config.signatures import (
    K_NAMES,
    changed_from_defaults,
    describe_method,
    k_parameter,
    settable,
    takes_any_keyword,
)
from replicate.config.specs import DISTANCES, Kind, KUse, Method
from replicate.config.user_code import Recipe, is_ours, load_fresh, nested_nodes, source_digest
from replicate.config.values import as_list, check_keys
from replicate.config.yaml_files import Node
from replicate.errors import ReplicateError, unknown
from replicate.names import digest

DESCRIBING_KEYS = ("about", "search")  # of a method's YAML; the others say how it runs
_ABOUT_KEYS = (
    *("title", "aliases", "cite", "note", "family", "random", "k", "distances"),
    *("reconstruction", "tuned", "varies_by_processor", "max_rows"),
)
_HYDRA_KEYS = ("_args_", "_partial_", "_recursive_", "_convert_")


class MethodResolver:
    """Imports each of the user's methods once, and expands each grid once."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._resolved: dict[str, list[Method]] = {}

    @cached_property
    def _searches_by_target(self) -> dict[str, Node]:
        """Of the classes that just one named method runs, such as sklearn.cluster.DBSCAN."""
        files = [self._library.get("clusterer", name) for name in self._library.paths["clusterer"]]
        targets = [file.get("_target_") for file in files]
        return {
            file["_target_"]: file["search"]
            for file in files
            if "search" in file and targets.count(file.get("_target_")) == 1
        }

    def _is_bundled(self, kind: Kind | None, item: Any) -> bool:
        path = self._library.paths[kind].get(item) if kind and isinstance(item, str) else None
        return path is not None and path.is_relative_to(BUNDLED / "conf")

    def resolve(
        self, name: str, item: Any, kind: Kind | None, content: Node, fixed: Collection[str]
    ) -> list[Method]:
        """The method at each point of its grid. `content` is its config, where it has one.

        `fixed` are the parameters that the command or the experiment has set.
        """
        is_bundled = self._is_bundled(kind, item)
        if "_target_" not in content:
            if kind is not None and isinstance(item, str) and "." not in item:
                raise ReplicateError(
                    f"The method {name} needs a line such as '_target_: mymodule.my_init'."
                )
            if isinstance(item, str) and "." not in item:
                if Path(f"{item}.py").is_file():
                    raise ReplicateError(f"Name the method in {item}.py, as in {item}.my_init.")
                hint = "--help lists them; your own needs its module, as in mymodule.my_init."
                raise unknown("method", item, self._library.method_kinds, hint)
            kind, content = None, content | {"_target_": item}
            if isinstance(item, str) and is_ours(item) and item in self._searches_by_target:
                content = {"search": self._searches_by_target[item]} | content
        key = digest(name, content, sorted(fixed), None if isinstance(item, str) else id(item))
        if key not in self._resolved:
            method = _method(name, kind, content, frozenset(fixed), is_bundled)
            self._resolved[key] = [
                replace(method, parameters={**method.parameters, **point}, point=point)
                for point in grid_points(name, method.grid)
            ]
        return self._resolved[key]


def _target_and_parameters(kind: Kind | None, content: Node) -> tuple[Any, Node]:
    """Hydra builds whatever is nested. The plain parameters stay apart, for a grid to change."""
    not_parameters = ("_target_", "grid", *DESCRIBING_KEYS)
    parameters = {key: value for key, value in content.items() if key not in not_parameters}
    for_hydra = {
        key: value
        for key, value in parameters.items()
        if key in _HYDRA_KEYS or any("_target_" in node for node in nested_nodes(value))
    }
    if not for_hydra:
        return content["_target_"], parameters
    if kind is Kind.CLUSTERER:  # its constructor may need them
        for_hydra = parameters
    recipe = Recipe({"_target_": content["_target_"]} | for_hydra, kind is Kind.CLUSTERER)
    return recipe, {key: value for key, value in parameters.items() if key not in for_hydra}


def _about(name: str, kind: Kind | None, content: Node) -> Node:
    """The fields of a `Method` that its config gives."""
    about: Node = {"k": KUse.GIVEN} if kind is Kind.INITIALIZER else {}
    about |= content.get("about", {})
    check_keys(about, _ABOUT_KEYS, f"key under 'about' of {name} called")
    check_keys([about.get("k", KUse.GIVEN)], list(KUse), f"value of k in {name} called")
    check_keys(as_list(about.get("distances", ())), DISTANCES, f"distance in {name} called")
    about.pop("aliases", None)
    for key in about.keys() & {"cite", "distances"}:
        about[key] = tuple(as_list(about[key]))
    if "k" in about:
        about["k"] = KUse(about["k"])
    return about


def _method(
    name: str, kind: Kind | None, content: Node, fixed: frozenset[str], is_bundled: bool
) -> Method:
    target, parameters = _target_and_parameters(kind, content)
    grid, about = content.get("grid") or {}, _about(name, kind, content)
    search = search_of(name, content.get("search", {}), is_bundled)
    configured = {*parameters, *grid}
    has_own_k = any("n_clusters" in node for node in nested_nodes(content | {"search": None}))
    # Bundled methods describe themselves, which spares the import until they run.
    describes_itself = kind is not None and is_ours(target) and {"random", "k"} <= set(about)
    defaults: Node = {}
    if kind is None or not describes_itself or not fixed.isdisjoint(K_NAMES):
        code = load_fresh(target)
        description = describe_method(name, code, kind)
        kind, defaults = description.kind, dict(settable(code))
        about = {"random": description.random, "k": description.k} | about
        if not is_bundled:
            about.setdefault("distances", DISTANCES if description.takes_distance else ())
            changed = changed_from_defaults(code, parameters)
            fixed |= changed - set(search.parameters)
            has_own_k |= "k" in changed and k_parameter(defaults) == "k"
        has_own_k |= k_parameter(defaults) in configured
        if not takes_any_keyword(code):
            known = [*defaults, *(LLOYD_DEFAULTS if kind is Kind.INITIALIZER else ())]
            check_keys([*configured, *search.parameters], known, f"parameter of {name} called")
    if has_own_k:
        if kind is Kind.INITIALIZER:
            raise ReplicateError(f"{name} is told its number of clusters. Set n_clusters= instead.")
        about["k"] = KUse.FOUND  # so the table's number is not passed
    if kind is Kind.INITIALIZER:
        parameters = LLOYD_DEFAULTS | parameters
    source = None if is_ours(target) else source_digest(target)
    about |= {"source": source, "search": search, "fixed": fixed, "is_bundled": is_bundled}
    method = Method(name, kind, target, parameters, **about)
    if not grid:
        return method
    # A parameter with no default has no value as given, so its grid's middle stands in.
    points = grid_points(name, grid)
    middle = points[len(points) // 2]
    required = {key: middle[key] for key in grid if defaults.get(key) is Parameter.empty}
    return replace(method, grid=grid, off_grid=required | parameters)
