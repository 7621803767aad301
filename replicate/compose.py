"""Turn command-line overrides into plain values. No other module touches Hydra."""

import re
from collections.abc import Iterator
from itertools import product
from typing import Any

from hydra import compose, initialize
from hydra.core.config_store import ConfigStore
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Override
from hydra.errors import HydraException
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from replicate.config.library import Library
from replicate.config.settings import LIST_KEYS, merged
from replicate.errors import ReplicateError, one_line, unknown

_TEXT_KEYS = (
    *LIST_KEYS,
    "output",
    "published",
    "mirror",
    "cache",
    "label_column",
    "labels",
    "sheet",
)


def _quoted(text: str) -> str:
    text = text.strip()
    return (
        text
        if re.fullmatch(r"[\w./:+-]*", text, re.ASCII)
        else "'" + text.replace("'", r"\'") + "'"
    )


def _lenient(argument: str, multirun: bool) -> str:
    """Add the inner quotes that Hydra wants around accents, spaces and brackets in names."""
    key, equals, value = argument.partition("=")
    if not equals and not key.startswith("~"):
        raise ReplicateError(f"'{argument}' is not of the form key=value, as in experiment=table2.")
    if re.search(r"(^|[\[,])\s*['\"]", value) or (multirun and "," in value):
        return argument
    if key in LIST_KEYS and value != "null":
        items = value[1:-1] if value[:1] + value[-1:] == "[]" else value
        return f"{key}=[{','.join(map(_quoted, items.split(',')))}]"
    if key == "n_clusters" and re.fullmatch(r"[\d,]+,\d+", value):
        return f"{key}=[{value}]"
    return f"{key}={_quoted(value)}" if key in _TEXT_KEYS else argument


def _parse(arguments: list[str], multirun: bool) -> Iterator[Override]:
    parser = OverridesParser.create()
    for argument in arguments:
        try:
            override = parser.parse_override(_lenient(argument, multirun))
        except HydraException:
            raise ReplicateError(
                f"Cannot read '{argument}'. Write key=value or key=[a,b], with no spaces."
            ) from None
        if override.is_sweep_override() and not multirun:
            raise ReplicateError(f"'{argument}' gives several values. Add -m to run each in turn.")
        yield override


def _check_key(override: Override, root: dict[str, Any]) -> None:
    *parents, last = override.key_or_group.split(".")
    node: Any = root
    for depth, part in enumerate([*parents, last]):
        if not isinstance(node, dict) or not node:
            return
        if part not in node:
            if depth >= 2 and (override.is_add() or override.is_force_add()):
                return
            prefix = "".join(f"{parent}." for parent in parents[:depth])
            hint = "Put + in front to add a parameter." if depth >= 2 else ""
            raise unknown("key", prefix + part, [prefix + name for name in node], hint)
        node = node[part]


def _given(overrides: list[Override], lines: list[str]) -> dict[str, Any]:
    """The composed values of the overridden keys alone."""
    try:
        with initialize(version_base="1.3", config_path=None):
            values: Any = OmegaConf.to_container(compose("cluster_replicate", lines), resolve=True)
    except (HydraException, OmegaConfBaseException) as error:
        raise ReplicateError(one_line(error)) from None
    given: dict[str, Any] = {}
    for override in overrides:
        parts, value = override.key_or_group.split("."), values
        for part in parts:
            value = value.get(part) if isinstance(value, dict) else None
        for part in reversed(parts):
            value = {part: value}
        given = merged(given, value)
    return given


def compose_jobs(
    library: Library, arguments: list[str], multirun: bool
) -> list[tuple[dict[str, Any], list[str], str]]:
    """Per job: the values that the user gave, their override lines, and those that were swept."""
    root: dict[str, Any] = library.defaults | {"initializer": {}, "clusterer": {}}
    for name, kind in library.method_kinds.items():
        root[kind][name] = {k: v for k, v in library.get(kind, name).items() if k != "about"}
    overrides = list(_parse(arguments, multirun))
    for override in overrides:
        _check_key(override, root)
    ConfigStore.instance().store("cluster_replicate", root)
    choices = [
        [f"{each.get_key_element()}={value}" for value in each.sweep_string_iterator()]
        if each.is_sweep_override()
        else [str(each.input_line)]
        for each in overrides
    ]
    jobs = []
    for lines in map(list, product(*choices)):
        swept = [line for line, options in zip(lines, choices, strict=True) if len(options) > 1]
        jobs.append((_given(overrides, lines), lines, ",".join(swept)))
    return jobs
