"""The word lists in conf/reading."""

import re
from functools import cache

from replicate.config.library import BUNDLED
from replicate.config.yaml_files import Node, read_yaml


@cache
def word_list(name: str) -> Node:
    return read_yaml(BUNDLED / "conf" / "reading" / f"{name}.yaml", is_bundled=True)


def alternatives(name: str, *keys: str) -> str:
    """The regular expression for any item of the list under these keys."""
    items = word_list(name)
    for key in keys:
        items = items[key]
    return f"(?:{'|'.join(items)})"


@cache
def pattern(name: str, *keys: str) -> re.Pattern[str]:
    return re.compile(alternatives(name, *keys), re.IGNORECASE)


@cache
def whole_words(name: str, *keys: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z0-9]){alternatives(name, *keys)}(?![a-z0-9])", re.IGNORECASE)
