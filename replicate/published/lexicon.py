"""The word lists in conf/reading."""

from functools import cache

from replicate.config.library import BUNDLED
from replicate.config.yaml_files import Node, read_yaml


@cache
def word_list(name: str) -> Node:
    return read_yaml(BUNDLED / "conf" / "reading" / f"{name}.yaml", is_bundled=True)
