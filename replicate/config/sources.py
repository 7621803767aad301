"""Where catalogue data comes from."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Sources:
    mirror: Path | None
    cache: Path
    offline: bool
    battery_url: str
    uci_url: str
