"""Find the YAML files: the bundled ones, and those in the user's config folders."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from replicate.config.yaml_files import Node, read_yaml
from replicate.errors import ReplicateError, unknown

_PACKAGE = Path(__file__).parents[1]
BUNDLED = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent
METHOD_GROUPS = ("initializer", "clusterer")
GROUPS = ("experiment", *METHOD_GROUPS, "metric", "paper", "dataset")
LLOYD_DEFAULTS = {"n_init": 1, "max_iter": 300, "tol": 0.0}


class Library:
    """Every experiment, method, metric, paper and data set that has a name."""

    def __init__(self, folders: Sequence[Path] = ()) -> None:
        self.folders = tuple(folders)
        self.paths: dict[str, dict[str, Path]] = {group: {} for group in GROUPS}
        self.method_kinds: dict[str, str] = {}
        self.replaced: dict[str, Path] = {}  # bundled names that a user's file stands in for
        self._contents: dict[Path, Node] = {}
        self._add(BUNDLED / "conf")
        for folder in folders:
            added = self._add(folder)
            if not added and not (folder / "hydra").is_dir():
                raise ReplicateError(
                    f"The config folder {folder} has no YAML in a subfolder named "
                    f"{', '.join(GROUPS)}. Check the path, or move the files there."
                )
            self._contents |= {path: read_yaml(path) for path in added}

    def _add(self, folder: Path) -> list[Path]:
        """A user's file stands in for a bundled one, so that new releases can add names freely."""
        added = []
        for group in GROUPS:
            for path in sorted((folder / group).rglob("*.y*ml")):
                name = path.relative_to(folder / group).with_suffix("").as_posix()
                earlier = self.paths[group].get(name)
                is_other_kind = (
                    group in METHOD_GROUPS and self.method_kinds.get(name, group) != group
                )
                if is_other_kind or (earlier and not earlier.is_relative_to(BUNDLED / "conf")):
                    raise ReplicateError(f"The name '{name}' is already taken. Rename {path}.")
                if earlier:
                    self.replaced[name] = path
                self.paths[group][name] = path
                if group in METHOD_GROUPS:
                    self.method_kinds[name] = group
                added.append(path)
        return added

    def _content(self, path: Path) -> Node:
        if path not in self._contents:
            self._contents[path] = read_yaml(path, is_bundled=True)
        return self._contents[path]

    @property
    def primary(self) -> Node:
        return self._content(BUNDLED / "conf" / "config.yaml")

    @cached_property
    def defaults(self) -> Node:
        """Every key of the command line, with its default."""
        return {k: v for k, v in self.primary.items() if k not in ("defaults", "hydra")}

    @cached_property
    def catalogue(self) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        for path in sorted((BUNDLED / "datasets").glob("*.yaml")):
            entries |= self._content(path)
        for name, entry in list(entries.items()):
            if "uci" in entry:
                entries.setdefault(f"uci:{entry['uci']}", {"same_as": name})
        for name, path in self.paths["dataset"].items():
            if name in entries:
                self.replaced[name] = path
            entries[name] = entry = dict(self._content(path))
            for key in {"path", "labels"} & set(entry):
                entry[key] = str(path.parent / entry[key])
            if "path" in entry:
                entry["source"] = "file"
        return entries

    def get(self, group: str, name: str) -> Node:
        """The content of one file. Callers must not change it."""
        if name not in self.paths[group]:
            raise unknown(group, name, self.paths[group], "--help lists them.")
        content = self._content(self.paths[group][name])
        return LLOYD_DEFAULTS | content if group == "initializer" else content
