"""The messages between the scheduler and whatever does the runs."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from replicate.config.programs import Program
from replicate.config.specs import Method, Metric
from replicate.config.user_code import import_paths
from replicate.runs.identity import Stamps
from replicate.runs.kept import Kept

# A metric with several values has them by column suffix. A swept cell has a list, by partition.
Value = float | dict[str, float] | list[Any] | None
Scores = dict[str, Value]  # by the metric's key
Labels = NDArray[np.int64]

NOISE_SHARE = "noise_share"  # scored for every run: the percent of its rows labelled -1
POINTS = "points"  # among a swept cell's scores: the first setting that gives each partition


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
    keep: tuple[str, ...] = ()  # the attributes of the first repeat's model that figures read

    @property
    def has_users_files(self) -> bool:
        """Such code may crash. Objects from a notebook are different: they run where they live."""
        parts: list[Method | Metric] = [self.method, *self.metrics]
        has_modules = any(part.is_users and import_paths(part.target) for part in parts)
        return has_modules or isinstance(self.method.target, Program)


@dataclass(frozen=True)
class Outcome:
    repeat: int
    labels: bytes | None = None
    scores: Scores = field(default_factory=dict)
    note: str = ""  # why it failed, or what it warned of
    kept: Kept | None = None
    imported: Stamps = field(default_factory=dict)  # the user's modules that it may have used

    @property
    def failed(self) -> bool:
        return self.labels is None


def pack_labels(labels: Any) -> bytes:
    """Labels in the narrowest type that holds them, after one byte for its width."""
    largest = max(int(labels.max(initial=0)), -int(labels.min(initial=0)))
    width = next(width for width in (1, 2, 4, 8) if largest < 2 ** (8 * width - 1))
    return bytes([width]) + bytes(labels.astype(f"<i{width}"))


def unpack_labels(packed: bytes) -> Labels:
    return np.frombuffer(packed, f"<i{packed[0]}", offset=1).astype(np.int64)
