"""The messages between the scheduler and whatever does the runs."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from replicate.plan.specs import Method, Metric

Scores = dict[str, Any]  # per metric key: a number, None, or numbers by column suffix


class Run(NamedTuple):
    repeat: int
    seed: int
    labels: bytes | None = None  # from the store, when only the scores are missing


@dataclass(frozen=True)
class Batch:
    """Runs of one method on one data set."""

    method: Method
    n_clusters: int | None
    metrics: list[Metric]
    runs: list[Run]
    timed: bool = False

    @property
    def needs_own_process(self) -> bool:
        """Code from the user's files may crash. Objects from a notebook run where they live."""
        parts: list[Method | Metric] = [self.method, *self.metrics]
        return any(part.is_users and isinstance(part.target, str) for part in parts)


@dataclass
class Outcome:
    repeat: int
    labels: bytes | None = None  # None if the run failed
    scores: Scores = field(default_factory=dict)
    note: str = ""  # why it failed, or what it warned of


def pack_labels(labels: Any) -> bytes:
    """Labels in the narrowest type that holds them, after one byte for its width."""
    top = max(int(labels.max()), -int(labels.min()))
    width = next(width for width in (1, 2, 4, 8) if top < 2 ** (8 * width - 1))
    return bytes([width]) + bytes(labels.astype(f"<i{width}"))


def unpack_labels(packed: bytes) -> Any:
    return np.frombuffer(packed, f"<i{packed[0]}", offset=1).astype(np.int64)
