"""What a method's config says to run: Python code, a command, or a folder of labels."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from replicate.config.functions import PARTITION
from replicate.config.label_folders import LabelFolder
from replicate.config.programs import Program, located, program_of
from replicate.config.specs import Kind
from replicate.config.user_code import Recipe, is_ours, nested_nodes, source_digest
from replicate.config.values import check_keys
from replicate.config.yaml_files import Node
from replicate.errors import ReplicateError

_HYDRA_KEYS = ("_args_", "_partial_", "_recursive_", "_convert_")


def names_a_target(content: Node) -> bool:
    return not content.keys().isdisjoint(("_target_", "command", "labels"))


def target_and_parameters(
    name: str, kind: Kind | None, content: Node, varied: Collection[str], file: Path | None
) -> tuple[Any, Node]:
    """`content` is without its grid and what describes it; `varied` are in the grid or search."""
    parameters = dict(content)
    if "_target_" in parameters:
        return _python_target(parameters.pop("_target_"), kind, parameters)
    if kind is Kind.INITIALIZER:
        raise ReplicateError(f"{name} gives labels, so it is a clusterer. Move it to clusterer/.")
    noise_label, beside = parameters.pop("noise_label", None), file.parent if file else None
    if not isinstance(noise_label, int | None):
        raise ReplicateError(f"The noise_label of {name} must be a whole number, such as 0.")
    if "command" in parameters:
        command = parameters.pop("command")
        passed = {k: v for k, v in (dict.fromkeys(varied) | parameters).items() if k != PARTITION}
        program = program_of(name, command, passed, noise_label, beside)
        return program, {key: value for key, value in parameters.items() if value is not None}
    check_keys([*parameters, *varied], ("labels", "column", "noise_label"), f"key of {name} called")
    folder = Path(located(str(parameters["labels"]), beside)).expanduser()
    if not folder.is_dir():
        raise ReplicateError(f"The labels of {name} are in no folder '{folder}'. Check the path.")
    return LabelFolder(folder, parameters.get("column"), noise_label), {}


def _python_target(target: Any, kind: Kind | None, parameters: Node) -> tuple[Any, Node]:
    """Hydra builds whatever is nested. The plain parameters stay apart, for a grid to change."""
    for_hydra = {
        key: value
        for key, value in parameters.items()
        if key in _HYDRA_KEYS or any("_target_" in node for node in nested_nodes(value))
    }
    if not for_hydra:
        return target, parameters
    if kind is Kind.CLUSTERER:  # its constructor may need them
        for_hydra = parameters
    recipe = Recipe({"_target_": target} | for_hydra, kind is Kind.CLUSTERER)
    return recipe, {key: value for key, value in parameters.items() if key not in for_hydra}


def source_of(target: Any) -> str | None:
    """A method's `source`."""
    if isinstance(target, Program):
        return target.source_digest()
    return None if is_ours(target) else source_digest(target)
