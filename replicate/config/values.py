"""Checks on the plain values that configs are made of."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from replicate.errors import unknown


def as_list(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple | range) else [value]


def check_keys(keys: Iterable[str], known: Iterable[str] | type, where: str) -> None:
    """Refuse keys that are not in `known`, a collection of names or a dataclass."""
    names = [field.name for field in fields(known)] if isinstance(known, type) else list(known)
    for key in keys:
        if key not in names:
            raise unknown(where, key, names)
