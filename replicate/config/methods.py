"""Tell what a method's name stands for."""

from dataclasses import replace
from inspect import Parameter
from pathlib import Path
from typing import Any

from replicate.config.grids import grid_points
from replicate.config.library import LLOYD_DEFAULTS, Library
from replicate.config.signatures import describe_method, settable, takes_any_keyword
from replicate.config.specs import Kind, KUse, Method
from replicate.config.user_code import Recipe, is_ours, load_fresh, nested_nodes, source_digest
from replicate.config.values import check_keys
from replicate.config.yaml_files import Node
from replicate.errors import ReplicateError, unknown
from replicate.names import digest

_ABOUT_KEYS = (
    *("title", "aliases", "cite", "note", "random", "k"),
    *("reconstruction", "tuned", "varies_by_processor", "max_rows"),
)
_HYDRA_KEYS = ("_args_", "_partial_", "_recursive_", "_convert_")


class MethodResolver:
    """Imports each of the user's methods once, and expands each grid once."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._resolved: dict[str, list[Method]] = {}

    def resolve(self, name: str, item: Any, kind: Kind | None, content: Node) -> list[Method]:
        """The method at each point of its grid. `content` is its config, where it has one."""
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
        key = digest(name, content, None if isinstance(item, str) else id(item))
        if key not in self._resolved:
            self._resolved[key] = _expand(name, kind, content)
        return self._resolved[key]


def _target_and_parameters(kind: Kind | None, content: Node) -> tuple[Any, Node]:
    """Hydra builds whatever is nested. The plain parameters stay apart, for a grid to change."""
    parameters = {k: v for k, v in content.items() if k not in ("_target_", "grid", "about")}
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


def _expand(name: str, kind: Kind | None, content: Node) -> list[Method]:
    target, parameters = _target_and_parameters(kind, content)
    grid = content.get("grid") or {}
    about: Node = {"k": KUse.GIVEN} if kind is Kind.INITIALIZER else {}
    about |= content.get("about", {})
    check_keys(about, _ABOUT_KEYS, f"key under 'about' of {name} called")
    check_keys([about.get("k", KUse.GIVEN)], list(KUse), f"value of k in {name} called")
    source, defaults = None, Node()
    # Bundled methods describe themselves, which spares the import until they run.
    if kind is None or not is_ours(target) or not {"random", "k"} <= set(about):
        code = load_fresh(target)
        kind, random, k = describe_method(name, code, kind)
        about = {"random": random, "k": k} | about
        source = None if is_ours(target) else source_digest(target)
        defaults = dict(settable(code))
        if not takes_any_keyword(code):
            lloyd = LLOYD_DEFAULTS if kind is Kind.INITIALIZER else {}
            known = [*defaults, *lloyd]
            check_keys([*parameters, *grid], known, f"parameter of {name} called")
    if any("n_clusters" in node for node in nested_nodes(content)):
        about["k"] = KUse.FOUND  # its config fixes the number, so the table's is not passed
    if kind is Kind.INITIALIZER:
        parameters = LLOYD_DEFAULTS | parameters
    about.pop("aliases", None)
    about.update(k=KUse(about["k"]), cite=tuple(about.get("cite", ())))
    method = Method(name, kind, target, parameters, source=source, **about)
    points = grid_points(name, grid)
    if grid:
        # A parameter with no default has no value as given, so its grid's middle stands in.
        middle = points[len(points) // 2]
        required = {key: middle[key] for key in grid if defaults.get(key) is Parameter.empty}
        method = replace(method, grid=grid, off_grid=required | parameters)
    return [replace(method, parameters={**parameters, **point}, point=point) for point in points]
