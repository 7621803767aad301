"""Find and read the YAML files: the bundled ones, and those in the user's config folders."""

import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from replicate.errors import ReplicateError, one_line, unknown

_PACKAGE = Path(__file__).parents[1]
BUNDLED = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent
GROUPS = ("experiment", "initializer", "clusterer", "metric", "paper", "dataset")
LLOYD_DEFAULTS = {"n_init": 1, "max_iter": 300, "tol": 0.0}


class _Loader(yaml.CSafeLoader):
    """Reads 1e-6 as a number, as Hydra does."""


_Loader.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"^[-+]?\d+\.?\d*[eE][-+]?\d+$"), list("-+0123456789")
)


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        content = yaml.load(path.read_bytes(), _Loader)
    except yaml.YAMLError as error:
        raise ReplicateError(f"{path} is not valid YAML. {one_line(error)}") from None
    if not isinstance(content, dict):
        raise ReplicateError(f"{path} must hold lines of the form 'key: value'.")
    return content


class Library:
    """Every experiment, method, metric, paper and data set that has a name."""

    def __init__(self, folders: Sequence[Path] = ()) -> None:
        self.paths: dict[str, dict[str, Path]] = {group: {} for group in GROUPS}
        self._read: dict[Path, dict[str, Any]] = {}
        for folder in BUNDLED / "conf", *folders:
            found = [(g, path) for g in GROUPS for path in sorted((folder / g).rglob("*.y*ml"))]
            if not found:
                raise ReplicateError(
                    f"The config folder {folder} has no YAML in a subfolder named "
                    f"{', '.join(GROUPS)}. Check the path, or move the files there."
                )
            for group, path in found:
                name = path.relative_to(folder / group).with_suffix("").as_posix()
                is_method = group in ("initializer", "clusterer")
                if name in (self.method_kinds if is_method else self.paths[group]):
                    raise _taken(path, name)
                self.paths[group][name] = path

    @property
    def method_kinds(self) -> dict[str, str]:
        return {name: kind for kind in ("initializer", "clusterer") for name in self.paths[kind]}

    @cached_property
    def defaults(self) -> dict[str, Any]:
        return read_yaml(BUNDLED / "conf" / "config.yaml")

    @cached_property
    def catalogue(self) -> dict[str, dict[str, Any]]:
        entries: dict[str, dict[str, Any]] = {}
        for path in sorted((BUNDLED / "datasets").glob("*.yaml")):
            entries |= read_yaml(path)
        for name, entry in list(entries.items()):
            if "uci" in entry:
                entries[f"uci:{entry['uci']}"] = {"same_as": name}
        for name, path in self.paths["dataset"].items():
            if name in entries:
                raise _taken(path, name)
            entries[name] = entry = read_yaml(path)
            if "path" in entry:
                entry |= {"source": "file", "path": str(path.parent / entry["path"])}
        return entries

    def get(self, group: str, name: str) -> dict[str, Any]:
        """The content of one file. Callers must not change it."""
        if name not in self.paths[group]:
            raise unknown(group, name, self.paths[group], "--help lists them.")
        path = self.paths[group][name]
        if path not in self._read:
            self._read[path] = (LLOYD_DEFAULTS if group == "initializer" else {}) | read_yaml(path)
        return self._read[path]


def _taken(path: Path, name: str) -> ReplicateError:
    return ReplicateError(f"The name '{name}' is already taken. Rename {path}.")
