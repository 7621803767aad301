"""What AutoCluster keeps of why it chose its clusters."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from algorithms._distinct import renumbered
from algorithms._types import Floats, Ints
from algorithms.auto.rulers import Ruler


class Sign(StrEnum):
    BORDER = "border"
    REPEATS = "repeats"


class Splits(NamedTuple):
    """Each split that was made adds a cluster. The strongest comes first."""

    strengths: Floats  # over what was needed, so that those from 1 on were made
    signs: NDArray[np.str_]
    runner_up: int  # the next best number of clusters

    @property
    def n_clusters(self) -> int:
        return 1 + int((self.strengths >= 1).sum())


def splits_of(strengths: Floats, sign: Sign, runner_up: int) -> Splits:
    return Splits(strengths, np.full(len(strengths), sign.value), runner_up)


class Scores(NamedTuple):
    """Partitions of data with many columns competed, and the highest score won."""

    counts: Ints  # rising numbers of clusters
    scores: Floats
    structure: float  # the strength of the case against one cluster
    runner_up: int


def scores_of(by_count: dict[int, float], structure: float) -> Scores:
    counts = sorted(by_count)
    ranked = sorted(counts, key=lambda count: -by_count[count])
    scores = np.array([by_count[count] for count in counts])
    return Scores(np.array(counts), scores, structure, ranked[1] if len(ranked) > 1 else 1)


class Candidates(NamedTuple):
    """The partitions that competed for a given number of clusters."""

    cuts: dict[str, float]
    chosen: str
    reason: str


Evidence = Splits | Scores | Candidates


class Clustering(NamedTuple):
    labels: Ints
    evidence: Evidence
    ruler: Ruler | None = None  # that suits the clusters best, if it rescales the columns

    def of(self, points: Ints) -> "Clustering":
        """Only these points, with their clusters numbered anew."""
        return self._replace(labels=renumbered(self.labels[points]))
