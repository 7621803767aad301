"""Names and digests that stand for things in files and seeds."""

import hashlib
import json
import re
from typing import Any


def digest(*parts: Any) -> str:
    """A stable fingerprint of plain values."""
    text = json.dumps(parts, sort_keys=True, default=repr)
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def run_seed(seed: int, dataset: str, method: str, repeat: int) -> int:
    """A run's seed depends on names, never on what else is in the sweep."""
    text = f"{seed}\0{dataset}\0{method}\0{repeat}"
    return int.from_bytes(hashlib.sha256(text.encode(errors="replace")).digest()[:4]) >> 1


def file_name(name: str) -> str:
    """A name that is safe as a file's, and differs wherever the original does."""
    safe = re.sub(r"[^\w=,.+-]+", "_", name).strip("._")[:80]
    return safe if safe == name and name == name.lower() else f"{safe}_{digest(name)[:6]}"


def table_file_name(table: str) -> str:
    return file_name(table.replace("/", "_"))


def sheet_name(dataset: str, number: int) -> str:
    """For the figures of one data set, counted from 1, where one would be too tall."""
    return dataset if number == 1 else f"{dataset}_part{number}"
