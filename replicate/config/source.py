"""Show the library to Hydra as config groups.

Hydra cannot read the folders themselves. Each method's file must land under its own name, so
that several can be selected at once, and the catalogue has many data sets in one file.
"""

import json
import re
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self

import omegaconf
from hydra.conf import HydraConf
from hydra.core.object_type import ObjectType
from hydra.plugins.config_source import ConfigResult, ConfigSource
from omegaconf import OmegaConf, StringNode

from replicate.config.command import SELECTIONS, Command, key_of, with_chosen_options
from replicate.config.datasets import default_settings
from replicate.config.library import BUNDLED, METHOD_GROUPS, Library
from replicate.config.methods import DESCRIBING_KEYS
from replicate.config.sources import from_environment
from replicate.config.values import as_list
from replicate.config.yaml_files import Node
from replicate.errors import ReplicateError

PROVIDER = "cluster-replicate"
PRIMARY = "config"
_SCHEME = "replicate"
_BASE = "base"  # an experiment that another one builds on, and that so keeps its name to itself
_PARAMETERS = "parameters"  # of the method or data set that a dotted key belongs to
_SWEEPER = "hydra/sweeper/combining"
_PARAMETER_KEY = re.compile(r"\b(initializer|clusterer|dataset)\.([\w/+.-]+)")
_FREE_SWEEP_KEYS = ("datasets", "methods", "published", "dataset", *METHOD_GROUPS)


@dataclass(frozen=True)
class Address:
    """What the source must know of a command. Hydra can hand it only text, in any process."""

    folders: tuple[str, ...]
    keys: tuple[str, ...]  # that the command overrides
    parameter_keys: tuple[str, ...]  # that it overrides or interpolates
    lean: bool = False  # leave out Hydra's own config, which is two thirds of a composition's time

    @classmethod
    def of(cls, command: Command, lean: bool = False) -> Self:
        given = [
            each for each in command.overrides if each[0] != "~" and not each.endswith("=null")
        ]
        mentions = _PARAMETER_KEY.finditer(" ".join(command.overrides))
        return cls(
            tuple(map(str, command.folders)),
            tuple(map(key_of, given)),
            tuple(mention[0] for mention in mentions),
            lean,
        )

    @classmethod
    def parse(cls, path: str) -> Self:
        fields = json.loads(path)
        lean = fields.pop("lean")
        return cls(lean=lean, **{name: tuple(values) for name, values in fields.items()})

    @property
    def url(self) -> str:
        return f"{_SCHEME}://{json.dumps(asdict(self))}"


@cache
def library_in(folders: tuple[str, ...]) -> Library:
    """Shared by all compositions of a command, which clears this cache when it starts."""
    return Library([Path(folder).expanduser() for folder in folders])


@cache
def _lean_hydra_node() -> Node:
    """The parts of Hydra's own config that composing fills in."""
    whole: Any = OmegaConf.to_container(OmegaConf.structured(HydraConf))
    node = {key: whole[key] for key in ("overrides", "runtime", "job", "aliases") if key in whole}
    node["runtime"] = dict.fromkeys(node["runtime"])
    node["runtime"].update(choices={}, version_base=StringNode())
    return node


def _selected(key: str, *, _root_: Any) -> Any:
    return OmegaConf.create(list(_root_.selected[key]))


_register: Any = OmegaConf.register_resolver
if omegaconf.__version__.startswith("2.3"):  # where that name is still the old interface
    _register = OmegaConf.register_new_resolver
_register("selected", _selected, replace=True)


def _parameters(library: Library, group: str, name: str) -> Node:
    if group == "dataset":
        return default_settings(library.catalogue, name)
    content = library.get(group, name)
    hidden = (*DESCRIBING_KEYS, "defaults")
    return {key: value for key, value in content.items() if key not in hidden}


class LibrarySource(ConfigSource):
    def __init__(self, provider: str, path: str) -> None:
        super().__init__(provider, path)
        self._address = Address.parse(self.path)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        return f"provider={self.provider}, path={self.full_path()}"

    def full_path(self) -> str:
        return ", ".join([str(BUNDLED / "conf"), *self._address.folders])

    @property
    def _library(self) -> Library:
        return library_in(self._address.folders)

    @staticmethod
    def scheme() -> str:
        return _SCHEME

    def available(self) -> bool:
        return True

    def is_group(self, config_path: str) -> bool:
        return config_path in ("", "experiment", *SELECTIONS, "hydra/sweeper")

    def is_config(self, config_path: str) -> bool:
        path = config_path.removesuffix(".yaml")
        group, _, name = path.partition("/")
        if path == "hydra/config":
            return self._address.lean
        # Files and import paths are options too, so the planner is the one to refuse a name.
        is_option = group in ("experiment", _BASE, _PARAMETERS, *SELECTIONS) and bool(name)
        return is_option or path in (PRIMARY, _SWEEPER)

    def load_config(self, config_path: str) -> ConfigResult:
        path = config_path.removesuffix(".yaml")
        group, _, name = path.partition("/")
        if path == PRIMARY:
            content = self._primary()
        elif path == "hydra/config":
            content = {"hydra": _lean_hydra_node()}
        elif path == _SWEEPER:
            target = "hydra_plugins.cluster_replicate.CombiningSweeper"
            sweeper = {"_target_": target, "max_batch_size": None, "params": None}
            content = {"hydra": {"sweeper": sweeper}}
        elif group == _PARAMETERS:
            content = self._mentioned((name,))
        elif group in SELECTIONS:
            content = self._option(group, name)
        else:
            content = self._experiment(name, is_chosen=group == "experiment")
        if self._address.lean and "defaults" in content:
            entries = [each for each in content["defaults"] if "hydra/" not in str(each)]
            content = content | {"defaults": entries}
        header: dict[str, str | None] = {"package": "_global_"}
        return ConfigResult(self.provider, self.full_path(), OmegaConf.create(content), header)

    def _primary(self) -> Node:
        content: Node = {**self._library.primary, **from_environment()}
        if any(key in _FREE_SWEEP_KEYS for key in self._address.keys):
            content["defaults"] = [
                {"experiment": "compare"} if "experiment" in entry else entry
                for entry in content["defaults"]
            ]
        if self._address.lean:
            del content["hydra"]
        return content | self._mentioned(self._address.parameter_keys)

    def _mentioned(self, parameter_keys: tuple[str, ...]) -> Node:
        """The parameters of whatever the keys speak of. All of them would bury a printed config."""
        library = self._library
        found: Node = {}
        for key in parameter_keys:
            group, name, *rest = key.split(".")
            node = found.setdefault(group, {})
            if name in (library.catalogue if group == "dataset" else library.paths[group]):
                node.setdefault(name, _parameters(library, group, name))
                if len(rest) == 2 and rest[0] == "grid":  # which so needs no + in front
                    grid = node[name].get("grid") or {}
                    node[name]["grid"] = grid | {rest[1]: grid.get(rest[1])}
            elif len(rest) > 1:  # a parameter of an import path, which has no file to list it
                for part in name, *rest[:-1]:
                    node[part] = node.get(part) or {}
                    node = node[part]
                node.setdefault(rest[-1], None)
        return found

    def _option(self, group: str, name: str) -> Node:
        content: Node = {"selected": {SELECTIONS[group]: {name: group}}}
        library = self._library
        # A lean config is never printed, and the planner reads the files anyway.
        if not self._address.lean and name in library.paths[group] and group in METHOD_GROUPS:
            content[group] = {name: _parameters(library, group, name)}
        return content

    def _flattened(self, name: str, within: tuple[str, ...] = ()) -> Node:
        """An experiment, with `extends` replaced by the keys that it stands for."""
        if name in within:
            raise ReplicateError(f"The experiment {name} extends itself. Remove one 'extends'.")
        content = dict(self._library.get("experiment", name))
        if "defaults" in content:
            entries = as_list(content["defaults"])
            content["defaults"] = [self._absolute(entry, name) for entry in entries]
        for group, key in SELECTIONS.items():  # `dataset: iris` selects, as on the command line
            if isinstance(content.get(group), str | list):
                content[key] = [*as_list(content.get(key, [])), *as_list(content.pop(group))]
        base = content.pop("extends", None)
        return (self._flattened(base, (*within, name)) if base else {}) | content

    def _absolute(self, entry: object, experiment: str) -> object:
        """Point a defaults entry at the experiment that it names, in full or as a sibling."""
        if not isinstance(entry, str) or entry == "_self_":
            return entry
        name = entry.removeprefix("/experiment/").removesuffix(".yaml")
        if name.startswith("/"):
            return entry
        sibling = f"{experiment.rpartition('/')[0]}/{name}"
        is_sibling = sibling != experiment and sibling in self._library.paths["experiment"]
        return f"/{_BASE}/{sibling if is_sibling else name}"

    def _ready_to_interpolate(self, content: Node) -> Node:
        """With the parameters that it speaks of, ahead of anything that could change them."""
        interpolated = re.findall(r"\$\{([^${}]*)\}", str(content))
        keys = [key for key in interpolated if _PARAMETER_KEY.fullmatch(key)]
        entries = [f"/{_PARAMETERS}/{key}" for key in dict.fromkeys(keys)]
        entries += content.get("defaults", ["_self_"])
        return {**with_chosen_options(content), "defaults": entries}

    def _experiment(self, name: str, is_chosen: bool) -> Node:
        content = self._flattened(name)
        if "${" in str(content):
            content = self._ready_to_interpolate(content)
        if not is_chosen:
            return content
        if not self._address.lean:  # so that a printed config shows what will run
            for group in set(SELECTIONS) & set(self._address.keys):
                key = SELECTIONS[group]
                content[key] = f"${{selected:{key}}}"
        return content | {"experiment": name}

    def list(self, config_path: str, results_filter: ObjectType | None) -> list[str]:
        if config_path == "":
            groups = sorted(["experiment", *SELECTIONS])
            return [] if results_filter is ObjectType.CONFIG else groups
        if results_filter is ObjectType.GROUP:
            return []
        if config_path == "dataset":
            return sorted(name for name in self._library.catalogue if not name.startswith("uci:"))
        if config_path == "hydra/sweeper":
            return [_SWEEPER.rpartition("/")[2]]
        return sorted(self._library.paths[config_path])
