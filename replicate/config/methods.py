"""Tell what a method's name stands for."""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from replicate.config.grids import grid_points
from replicate.config.label_folders import LabelFolder
from replicate.config.library import BUNDLED, LLOYD_DEFAULTS, Library
from replicate.config.method_code import inspect_code
from replicate.config.programs import Program
from replicate.config.search import Search, SearchGrid, search_of
from replicate.config.signatures import K_NAMES, is_function
from replicate.config.specs import DISTANCES, Kind, KUse, Method
from replicate.config.targets import names_a_target, source_of, target_and_parameters
from replicate.config.user_code import is_ours, load_fresh, nested_nodes
from replicate.config.values import as_list, check_keys
from replicate.config.yaml_files import Node
from replicate.errors import ReplicateError, unknown
from replicate.names import digest

DESCRIBING_KEYS = ("about", "search")  # of a method's YAML; the others say how it runs
_ABOUT_KEYS = (
    *("title", "aliases", "cite", "note", "family", "random", "k", "distances"),
    *("reconstruction", "tuned", "varies_by_processor", "max_rows"),
)
_SECONDS_TO_START_A_PROGRAM = 0.3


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

    def resolve(
        self,
        name: str,
        item: Any,
        kind: Kind | None,
        content: Node,
        fixed: Collection[str],
        timeout: float | None = None,
    ) -> list[Method]:
        """The method at each point of its grid. `content` is its config, where it has one.

        `fixed` are the parameters that the command or the experiment has set.
        """
        file = self._library.paths[kind].get(item) if kind and isinstance(item, str) else None
        if file is None and "_target_" not in content and _is_code(item):
            if not is_function(load_fresh(item)):  # whose kind the user may need to say
                kind = None
            content = self._with_code(item, content)
        elif not names_a_target(content):
            content = content | {"labels": self._folder_called(name, item, kind)}
        identity = None if isinstance(item, str) else id(item)
        key = digest(name, kind, content, sorted(fixed), identity)
        if key not in self._resolved:
            method = _method(name, kind, content, frozenset(fixed), file, timeout)
            self._resolved[key] = [
                replace(method, parameters={**method.parameters, **point}, point=point)
                for point in grid_points(name, method.grid)
            ]
        return self._resolved[key]

    def _with_code(self, item: Any, content: Node) -> Node:
        if isinstance(item, str) and is_ours(item) and item in self._searches_by_target:
            content = {"search": self._searches_by_target[item]} | content
        return content | {"_target_": item}

    def _folder_called(self, name: str, item: str, kind: Kind | None) -> str:
        """What is neither code nor has a config that says what to run can only be a folder."""
        if _is_folder(item):
            return item
        if kind is not None and item in self._library.paths[kind]:
            raise ReplicateError(
                f"The method {name} needs a line such as '_target_: mymodule.my_init', "
                "or a 'command:', or a folder of 'labels:'."
            )
        if Path(f"{item}.py").is_file():
            raise ReplicateError(f"Name the method in {item}.py, as in {item}.my_init.")
        hint = "--help lists them; your own needs its module, as in mymodule.my_init."
        raise unknown("method", item, self._library.method_kinds, hint)


def _is_folder(item: str) -> bool:
    """With a slash, so that a mistyped name is never taken for one."""
    return "/" in item and Path(item).expanduser().is_dir()


def _is_code(item: Any) -> bool:
    return not isinstance(item, str) or ("." in item and not _is_folder(item))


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


def _with_cost_of_a_program(search: Search) -> Search:
    def slower(grid: SearchGrid) -> SearchGrid:
        per_fit = max(grid.cost.fit, _SECONDS_TO_START_A_PROGRAM)
        return replace(grid, cost=grid.cost._replace(fit=per_fit))

    return replace(search, stages=tuple(tuple(map(slower, stage)) for stage in search.stages))


def _method(
    name: str,
    kind: Kind | None,
    content: Node,
    fixed: frozenset[str],
    file: Path | None,
    timeout: float | None,
) -> Method:
    is_bundled = file is not None and file.is_relative_to(BUNDLED / "conf")
    grid, about = content.get("grid") or {}, _about(name, kind, content)
    search = search_of(name, content.get("search", {}), is_bundled)
    how_it_runs = {k: v for k, v in content.items() if k not in ("grid", *DESCRIBING_KEYS)}
    varied = [*grid, *search.parameters]
    target, parameters = target_and_parameters(name, kind, how_it_runs, varied, file)
    points = grid_points(name, grid)
    middle = points[len(points) // 2]  # stands in for a parameter that has no value as given
    as_given = parameters
    has_own_k = any("n_clusters" in node for node in nested_nodes([how_it_runs, grid]))
    # Bundled methods describe themselves, which spares the import until they run.
    describes_itself = kind is not None and is_ours(target) and {"random", "k"} <= set(about)
    if kind is None or not describes_itself or not fixed.isdisjoint(K_NAMES):
        code = inspect_code(name, target, kind, {**middle, **parameters}, varied, timeout)
        kind, has_own_k = code.kind, has_own_k or code.has_own_k
        about = {"random": code.random, "k": code.k} | about
        as_given = {key: middle[key] for key in grid if key in code.required} | parameters
        if not is_bundled:
            about.setdefault("distances", DISTANCES if code.takes_distance else ())
            fixed |= code.changed - set(varied)
    if has_own_k:
        if kind is Kind.INITIALIZER:
            raise ReplicateError(f"{name} is told its number of clusters. Set n_clusters= instead.")
        about["k"] = KUse.FOUND  # so the table's number is not passed
    if isinstance(target, Program):
        search = _with_cost_of_a_program(search)
    if isinstance(target, LabelFolder):
        about["random"] = False  # its files say how many runs there are
    lloyd = LLOYD_DEFAULTS if kind is Kind.INITIALIZER else {}
    return Method(
        name,
        kind,
        target,
        lloyd | parameters,
        source=source_of(target),
        grid=grid,
        off_grid=lloyd | as_given if grid else None,
        search=search,
        fixed=fixed,
        is_bundled=is_bundled,
        **about,
    )
