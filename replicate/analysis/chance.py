"""Could a paper's runs of a random method have given its printed value?

The paper's runs and ours are draws from one distribution, so its protocol is played out many times
on our runs. Two things could make a true value fall outside what that gives: it is one of the
rare results, or the paper met an outcome that none of our runs did. Each gets half of the risk
that a table of true values may have, shared among the table's values.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from replicate.analysis.samples import Floats
from replicate.published.cells import Statistic

TABLE_RISK = 0.05  # that a table whose values are all true shows a `differs`
FIRST_RUNS = 100  # enough to accept a value that is plainly typical
MANY_RUNS = 1_000  # the fewest that an accusation may rest on
MOST_RUNS = 50_000

_TYPICAL_RISK = 0.1  # a value is plainly typical within the middle 90% of results
_RESULTS_PER_TAIL = 25
_FEWEST_RESULTS = 2_000
_MOST_DRAWS = 40_000_000
_DRAWS_AT_ONCE = 1_000_000
_REDUCERS = {
    Statistic.MEAN: np.mean,
    Statistic.SINGLE: np.mean,
    Statistic.MEDIAN: np.median,
    Statistic.MIN: np.min,
    Statistic.MAX: np.max,
}


class Interval(NamedTuple):
    low: float
    high: float

    def meets(self, other: "Interval") -> bool:
        return self.low <= other.high and other.low <= self.high


@dataclass(frozen=True)
class Protocol:
    """How a paper came by one value, and how many such values its table has."""

    statistic: Statistic  # never BEST, which depends on the metric
    runs: int  # per cell
    n_values: int = 1

    @property
    def risk(self) -> float:
        """This value's share of either half of the table's risk."""
        return TABLE_RISK / 2 / self.n_values

    @property
    def runs_to_accuse(self) -> int:
        """How many runs of ours make it unlikely enough that the paper met an outcome we did not.

        With n runs of ours, each of the paper's m lies beyond all of them with a chance of 2 / n,
        and one such run decides a minimum, a maximum or a single value. A mean of many is moved
        only by an outcome far from the rest. If that has a chance p, the paper meets it and we
        do not with a chance of m p exp(-n p), which is at most m / (e n).
        """
        is_middle = self.statistic in (Statistic.MEAN, Statistic.MEDIAN)
        exposure = max(self.runs / math.e, 2) if is_middle else 2 * self.runs
        return min(max(math.ceil(exposure / self.risk), MANY_RUNS), MOST_RUNS)


def reduced(statistic: Statistic, values: Floats) -> Floats:
    """The statistic along the last axis."""
    result: Floats = _REDUCERS[statistic](values, axis=-1)  # type: ignore[operator]
    return result


def _results(samples: Sequence[Floats], protocol: Protocol, count: int) -> Floats:
    """Play the protocol out `count` times. It takes its statistic per cell, then over the cells."""
    rng = np.random.default_rng(0)
    at_once = max(_DRAWS_AT_ONCE // protocol.runs, 1)
    sizes = [min(at_once, count - start) for start in range(0, count, at_once)]
    per_cell = []
    for sample in samples:
        draws = (rng.choice(sample, (size, protocol.runs)) for size in sizes)
        per_cell.append(np.concatenate([reduced(protocol.statistic, each) for each in draws]))
    return reduced(protocol.statistic, np.column_stack(per_cell))


def likely_range(samples: Sequence[Floats], protocol: Protocol, risk: float) -> Interval:
    """Where all but a share `risk` of the protocol's results lie. It never passes our own runs."""
    wanted = max(math.ceil(2 * _RESULTS_PER_TAIL / risk), _FEWEST_RESULTS)
    affordable = max(_MOST_DRAWS // (protocol.runs * len(samples)), _FEWEST_RESULTS)
    results = np.sort(_results(samples, protocol, min(wanted, affordable)))
    in_each_tail = int(len(results) * risk / 2)
    return Interval(float(results[in_each_tail]), float(results[-1 - in_each_tail]))


def reachable(samples: Sequence[Floats], protocol: Protocol) -> Interval:
    """What the protocol gives if every run is our lowest, and if every run is our highest."""
    lowest = np.array([sample.min() for sample in samples])
    highest = np.array([sample.max() for sample in samples])
    return Interval(*(float(reduced(protocol.statistic, each)) for each in (lowest, highest)))


def runs_wanted(
    samples: Sequence[Floats], protocol: Protocol, printed: Interval, lower_is_better: bool | None
) -> int:
    """How many runs per cell the verdict needs. With no more than there are, it is settled."""
    have = min(map(len, samples))
    if have < FIRST_RUNS:
        return FIRST_RUNS
    if likely_range(samples, protocol, _TYPICAL_RISK).meets(printed):
        return have
    if have < MANY_RUNS:
        return MANY_RUNS
    if likely_range(samples, protocol, protocol.risk).meets(printed):
        return have
    # Rare outcomes are bad optima. No rare good one lifts a mean above a great many runs.
    reach = reachable(samples, protocol)
    is_too_good = printed.high < reach.low if lower_is_better else printed.low > reach.high
    is_mean_of_several = protocol.statistic is Statistic.MEAN and protocol.runs > 1
    if lower_is_better is not None and is_mean_of_several and is_too_good:
        return have
    return protocol.runs_to_accuse
