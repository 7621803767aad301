"""Have Hydra compose a config, and say in one line why it could not."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from hydra._internal.config_loader_impl import ConfigLoaderImpl
from hydra._internal.config_search_path_impl import ConfigSearchPathImpl
from hydra.core.config_search_path import ConfigSearchPath
from hydra.core.hydra_config import HydraConfig
from hydra.core.plugins import Plugins
from hydra.core.utils import setup_globals
from hydra.errors import HydraException, OverrideParseException
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from replicate.config.command import SELECTIONS, Command, key_of, leaves
from replicate.config.library import Library
from replicate.config.source import PRIMARY, PROVIDER, Address, LibrarySource, library_in
from replicate.config.values import as_list
from replicate.config.yaml_files import Node
from replicate.errors import ReplicateError, shortened, unknown


@dataclass(frozen=True)
class Composed:
    """A composed config as plain values, with every interpolation resolved."""

    values: Node
    overrides: tuple[str, ...]

    @property
    def overridden(self) -> frozenset[str]:
        """The keys that the overrides set. A group that selects counts as its list."""
        return frozenset(SELECTIONS.get(key, key) for key in map(key_of, self.overrides))

    def keys_with(self, sign: str) -> list[str]:
        """The keys that were added with + or removed with ~."""
        return [key_of(each) for each in self.overrides if each.startswith(sign)]


def add_to_search_path(search_path: ConfigSearchPath, address: Address) -> None:
    search_path.prepend(PROVIDER, address.url)
    library = library_in(address.folders)
    keys = library.defaults.keys() - SELECTIONS.keys()
    for folder in library.folders:  # for groups of the user's own, and hydra/launcher
        if not any((folder / key).is_dir() for key in keys):  # Hydra would take it for a group
            search_path.append("command-line", f"file://{folder.resolve()}")


class _LeanLoader(ConfigLoaderImpl):
    """Hydra's public `compose` builds its own config anew, which adds seconds to a multirun."""

    def _load_single_config(self, default: Any, repo: Any) -> Any:
        # Or Hydra 1.3 would hold the lean hydra/config against the whole one of that name.
        repo.load_config(default.config_path).is_schema_source = True
        return super()._load_single_config(default, repo)


class Composer:
    """Composes the configs of one command: its jobs, and the tables that they include."""

    def __init__(self, command: Command, first: DictConfig | None = None) -> None:
        """`first` is a config of the same command, whose ${now:…} the others share."""
        self.command, self._first = command, first
        address = Address.of(command, lean=True)
        self.library: Library = library_in(address.folders)
        Plugins.instance().register(LibrarySource)
        setup_globals()
        search_path = ConfigSearchPathImpl()
        add_to_search_path(search_path, address)
        search_path.append("schema", "structured://")
        self.loader = _LeanLoader(search_path)

    def compose(self, overrides: Sequence[str], job_number: int | None = None) -> Composed:
        """With a `job_number`, ${hydra:…} speaks of this config and not of the running job's."""
        own = [each for each in overrides if not re.match(r"hydra[./]", key_of(each))]
        with explained(self.command):
            config = self.loader.load_configuration(PRIMARY, own, RunMode.RUN)
            if self._first is not None:
                OmegaConf.copy_cache(self._first, config)
            current: Any = HydraConfig.instance()
            running = current.cfg
            if job_number is not None:
                config.hydra.job.num = config.hydra.job.id = job_number
                current.cfg = config
            try:
                return self.resolved(config, own)
            finally:
                current.cfg = running

    def primary(self) -> Node:
        """The config before any experiment or override."""
        source = LibrarySource(PROVIDER, Address.of(self.command, lean=True).url)
        values: Any = OmegaConf.to_container(source.load_config(PRIMARY).config)
        return dict(values)

    def resolved(self, config: DictConfig, overrides: Sequence[str]) -> Composed:
        keys = [str(key) for key in config if key != "hydra"]
        values: Node = {}
        for key in keys:
            value = config[key]
            is_container = OmegaConf.is_config(value)
            plain = OmegaConf.to_container(value, resolve=True) if is_container else value
            values[key] = self._with_objects(plain)
        _apply_selections(values, set(map(key_of, overrides)), self.library)
        return Composed(values, tuple(overrides))

    def _with_objects(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._with_objects(each) for key, each in value.items()}
        return self.command.objects.get(value, value) if isinstance(value, str) else value


def _apply_selections(values: Node, overridden: set[str], library: Library) -> None:
    """The options that groups select replace the experiment's list, and add to the user's."""
    for key, options in values.pop("selected", {}).items():
        for name, group in options.items():
            if (kind := library.method_kinds.get(name, group)) != group and key == "methods":
                raise ReplicateError(f"{name} is no {group}. Write {kind}={name}.")
        if key not in overridden:
            values[key] = list(options)
        elif overridden & set(options.values()):
            values[key] = [*as_list(values.get(key) or []), *options]


def _unknown_key(key: str, command: Command) -> ReplicateError:
    library = library_in(Address.of(command).folders)
    group, *below = key.split(".")
    if group not in ("initializer", "clusterer", "dataset") or not below:
        return unknown("key", key, [*library.defaults, "experiment", *SELECTIONS])
    primary = Composer(command).primary()
    names = library.catalogue if group == "dataset" else library.paths[group]
    if below[0] not in names:
        return unknown(group, below[0], names)
    known = [name for name, _ in leaves(primary) if name.startswith(f"{group}.{below[0]}.")]
    return unknown("key", key, known, "Put + in front to add a parameter.")


def _explanation(error: BaseException, command: Command) -> ReplicateError:
    text = " ".join(str(error).split())
    if isinstance(error, OverrideParseException):
        return ReplicateError(
            f"Cannot read '{error.override}'. Write key=value or key=[a,b], with no spaces."
        )
    if match := re.match(r"(?:Ambiguous value for argument|Sweep parameters) '(.*?)'( |$)", text):
        return ReplicateError(f"'{match[1]}' gives several values. Add -m to run each in turn.")
    if match := re.match(r"Could not override '([^'/]*)'\. To append", text):
        return _unknown_key(match[1], command)
    if match := re.search(r"Could not find 'hydra/launcher/(joblib|submitit)", text):
        return ReplicateError(
            f"That launcher is not installed. Install the extra: pip install '.[{match[1]}]'."
        )
    if error.__cause__ is not None and str(error.__cause__) not in str(error):
        text = f"{text}: {' '.join(str(error.__cause__).split())}".removeprefix(": ")
    text = re.sub(r" full_key: (\S+)", r", in \1.", text)
    details = r" (Config search path:|Available options in|object_type=).*"
    return ReplicateError(shortened(re.sub(details, "", text)))


@contextmanager
def explained(command: Command) -> Iterator[None]:
    """Turn what Hydra and OmegaConf raise into one line."""
    try:
        yield
    except (HydraException, OmegaConfBaseException) as error:
        raise _explanation(error, command) from None
    except RecursionError:
        raise ReplicateError("A defaults list leads back to itself. Remove one entry.") from None
