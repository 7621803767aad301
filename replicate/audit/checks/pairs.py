"""Whether whole pair counts exist that give several printed indices at once.

Of the T pairs of rows, A lie within a class. A partition puts B pairs within a cluster, and C of
those are also within a class. The classes fix T and A, so each index below is a function of the
two whole numbers B and C. Solved for C, each is monotone in B and rises with the index.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from replicate.published.numbers import Interval

Counts = NDArray[np.float64]

_MOST_OPEN_RANGES = 200_000  # beyond this the search gives up, and so proves nothing
_SLACK = 1e-12  # of all pairs: far more than the rounding of the formulas


class ClassPairs(NamedTuple):
    total: int  # T
    within: int  # A
    fewest_split: int  # a partition that splits any class parts at least this many of the A

    @classmethod
    def of(cls, class_sizes: Sequence[int]) -> "ClassPairs":
        n_rows = sum(class_sizes)
        return cls(
            total=n_rows * (n_rows - 1) // 2,
            within=sum(size * (size - 1) // 2 for size in class_sizes),
            fewest_split=min((size - 1 for size in class_sizes if size > 1), default=0),
        )


def _by_rand(index: float, classes: ClassPairs, together: Counts) -> Counts:
    return (classes.within + together - (1 - index) * classes.total) / 2


def _by_ari(index: float, classes: ClassPairs, together: Counts) -> Counts:
    by_chance = classes.within * together / classes.total
    return by_chance + index * ((classes.within + together) / 2 - by_chance)


def _by_fowlkes_mallows(index: float, classes: ClassPairs, together: Counts) -> Counts:
    return index * np.sqrt(classes.within * together)


def _by_f_measure(index: float, classes: ClassPairs, together: Counts) -> Counts:
    return index * (classes.within + together) / 2


# Per metric: C, given the metric's value and B.
SHARED_PAIRS: dict[str, Callable[[float, ClassPairs, Counts], Counts]] = {
    "rand": _by_rand,
    "ari": _by_ari,
    "fowlkes_mallows": _by_fowlkes_mallows,
    "f_pairs": _by_f_measure,
}


def _may_hold(
    classes: ClassPairs, spans: Mapping[str, Interval], first: Counts, last: Counts
) -> NDArray[np.bool_]:
    """Per range of B: False if no whole C fits any B in it. Exact where first equals last."""
    least = np.maximum(classes.within + first - classes.total, 0)
    most = np.minimum(last, classes.within)
    slack = _SLACK * classes.total
    for metric, span in spans.items():
        shared = SHARED_PAIRS[metric]
        lows = shared(span.low, classes, first), shared(span.low, classes, last)
        highs = shared(span.high, classes, first), shared(span.high, classes, last)
        least = np.maximum(least, np.ceil(np.minimum(*lows) - slack))
        most = np.minimum(most, np.floor(np.maximum(*highs) + slack))
    keeps_classes_whole = most == classes.within
    splits_a_class = least <= classes.within - classes.fewest_split
    return np.asarray((least <= most) & (keeps_classes_whole | splits_a_class))


def fewest_together(n_rows: int, n_clusters: int) -> int:
    """The least B of a partition with at most so many clusters: that of equal sizes."""
    size, n_larger = divmod(n_rows, n_clusters)
    return n_clusters * size * (size - 1) // 2 + n_larger * size


def counts_exist(
    classes: ClassPairs, spans: Mapping[str, Interval], least_together: int = 0
) -> bool:
    """False only if no whole B and C put every index within its span. It bisects the range of B."""
    if classes.within in (0, classes.total):
        return True  # some indices are 0/0 here, and libraries differ on those
    first, last = np.full(1, float(least_together)), np.full(1, float(classes.total))
    while 0 < len(first) <= _MOST_OPEN_RANGES:
        middle = np.floor((first + last) / 2)
        if _may_hold(classes, spans, middle, middle).any():
            return True
        first, last = np.append(first, middle + 1), np.append(middle - 1, last)
        is_open = first <= last
        first, last = first[is_open], last[is_open]
        is_open = _may_hold(classes, spans, first, last)
        first, last = first[is_open], last[is_open]
    return len(first) > 0
