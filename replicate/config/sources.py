"""Where catalogue data comes from."""

import os
from dataclasses import dataclass, fields
from pathlib import Path

GITHUB_URL = "https://raw.githubusercontent.com"


@dataclass(frozen=True)
class Sources:
    mirror: Path | None
    cache: Path
    offline: bool
    battery_url: str
    uci_url: str
    github_url: str = GITHUB_URL


def from_environment() -> dict[str, str | bool]:
    """The keys that REPLICATE_<KEY> sets."""
    found: dict[str, str | bool] = {}
    for field in fields(Sources):
        if text := os.environ.get(f"REPLICATE_{field.name.upper()}"):
            is_on = text.lower() not in ("0", "false", "no", "off")
            found[field.name] = is_on if field.name == "offline" else text
    return found
