"""What AutoCluster keeps of why it chose its clusters."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from algorithms._distinct import renumbered
from algorithms._types import Floats, Ints
from algorithms.auto.rulers import Ruler

_REFUSED_KEPT = 5  # the strongest of the splits that were not made
_JUST_SHORT = 0.99  # the strength of a split that passed its test but failed another condition


class Sign(StrEnum):
    """What speaks for a split."""

    GAP = "gap"
    VALLEY = "valley"
    MODEL = "dip in the mixture"
    CROSSING = "crossing"
    NECK = "neck"
    STEP = "density step"
    GROUPS = "near neighbours"
    REPEATS = "repeats"


class Split(NamedTuple):
    sign: Sign
    strength: float  # over what its test asks for, so that it is made from 1 on


def made(sign: Sign, strength: float) -> Split:
    return Split(sign, max(float(strength), 1.0))


def refused(sign: Sign, strength: float) -> Split:
    return Split(sign, min(max(float(strength), 0.0), _JUST_SHORT))


class Partition(NamedTuple):
    labels: Ints
    splits: list[Split]  # one that was made per cluster beyond the first, and some refused


class Splits(NamedTuple):
    """Each split that was made adds a cluster. The strongest comes first."""

    strengths: Floats  # those from 1 on were made
    signs: NDArray[np.str_]
    runner_up: int  # the number of clusters if the closest decision had gone the other way


def splits_of(splits: list[Split]) -> Splits:
    n_made = sum(split.strength >= 1 for split in splits)
    ordered = sorted(splits, key=lambda split: -split.strength)[: n_made + _REFUSED_KEPT]
    strengths = np.array([split.strength for split in ordered])
    strongest_refused = strengths[n_made] if len(ordered) > n_made else 0.0
    fewer_is_closer = n_made > 0 and strengths[n_made - 1] * strongest_refused <= 1
    signs = np.array([split.sign.value for split in ordered], str)
    return Splits(strengths, signs, runner_up=n_made if fewer_is_closer else n_made + 2)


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
