"""The values that a paper could have printed, had it run one of our trials."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from replicate.analysis.audit.entries import Entry
from replicate.analysis.audit.trials import Trial
from replicate.analysis.chance import Protocol, likely_range, reduced
from replicate.analysis.samples import Floats
from replicate.published.paper import Statistic

_RISK = 0.01  # that a true value lies outside the range of its statistic
_FURTHER_RUN = 0.5  # of a stage: one run among many is a less natural thing to print
_UNSTATED = (Statistic.MEAN, Statistic.BEST, Statistic.SINGLE)


class Reading(NamedTuple):
    """One way to compute a printed metric."""

    metric: str
    noise: str = ""  # how rows labelled -1 count; "" is the metric's own way

    @property
    def name(self) -> str:
        return f"{self.metric}+{self.noise}" if self.noise else self.metric


class Outcome(NamedTuple):
    trial: Trial
    scores: Floats  # runs × readings; NaN where undefined or not computed
    repeats: tuple[int, ...] = (0,)  # of those runs


class Candidate(NamedTuple):
    """One partition's scores, or the range of a statistic of runs. Arrays are by reading."""

    trial: Trial
    rank: float  # how far down the search it lies
    value: Floats
    low: Floats
    high: Floats
    statistic: Statistic | None = None  # set for a range
    repeat: int | None = None  # set for one run of a random method


def _exact(trial: Trial, rank: float, value: Floats, repeat: int | None = None) -> Candidate:
    return Candidate(trial, rank, value, value, value, repeat=repeat)


def _range(
    outcome: Outcome, statistic: Statistic, runs: int, higher_is_better: Sequence[bool | None]
) -> Candidate:
    ends = np.full((3, outcome.scores.shape[1]), np.nan)
    known: dict[tuple[bytes, Statistic], tuple[float, float, float]] = {}
    for column, scores in enumerate(outcome.scores.T):
        sample, own = scores[~np.isnan(scores)], statistic
        if statistic is Statistic.BEST:
            own = Statistic.MAX if higher_is_better[column] else Statistic.MIN
        if len(sample) and (key := (sample.tobytes(), own)) not in known:
            low, high = float(sample.min()), float(sample.max())
            if own is not Statistic.SINGLE and low < high:
                low, high = likely_range([sample], Protocol(own, runs), _RISK)
            known[key] = float(reduced(own, sample)), low, high
        if len(sample):
            ends[:, column] = known[key]
    value, lows, highs = ends
    return Candidate(outcome.trial, outcome.trial.stage, value, lows, highs, statistic)


def _statistics(entries: Sequence[Entry]) -> tuple[Statistic, ...]:
    stated = entries[0].group.statistic
    if stated is Statistic.BEST:  # perhaps by SSE, which leaves the other scores to chance
        return stated, Statistic.SINGLE
    if stated:
        return (stated,)
    return (Statistic.MEAN,) if any(entry.varies for entry in entries) else _UNSTATED


def candidates_of(
    outcome: Outcome, entries: Sequence[Entry], readings: Sequence[Reading], usual_runs: int
) -> list[Candidate]:
    trial, scores = outcome.trial, outcome.scores
    if not trial.random:
        return [_exact(trial, trial.stage, scores[0])]
    statistics = _statistics(entries)
    better = {
        metric: entry.scoring.higher_is_better
        for entry in entries
        for metric in entry.scoring.readings
    }
    directions = [better[reading.metric] for reading in readings]
    runs = entries[0].cell.runs or usual_runs
    found = [_range(outcome, statistic, runs, directions) for statistic in statistics]
    if any(entry.varies for entry in entries):
        return found
    comparable = np.nan_to_num(scores).round(12)
    _, firsts, counts = np.unique(comparable, axis=0, return_index=True, return_counts=True)
    if len(firsts) == 1:
        return [_exact(trial, trial.stage, scores[0], outcome.repeats[0])]
    is_only_average = set(statistics) <= {Statistic.MEAN, Statistic.MEDIAN}
    for first, count in zip(firsts, counts, strict=True):
        is_typical = 2 * count > len(scores)  # so all of a paper's runs may have ended here
        if is_typical or not is_only_average or Statistic.MEDIAN in statistics:
            rank = trial.stage + (0 if is_typical else _FURTHER_RUN)
            found.append(_exact(trial, rank, scores[first], outcome.repeats[first]))
    return found


@dataclass(frozen=True, eq=False)
class Field:
    """All candidates for one group, with their numbers as arrays of candidates × readings."""

    entries: Sequence[Entry]
    readings: Sequence[Reading]
    candidates: Sequence[Candidate]
    n_rows: int
    values: Floats
    lows: Floats
    highs: Floats
    ranks: Floats
    is_exact: NDArray[np.bool_]

    @classmethod
    def of(
        cls,
        entries: Sequence[Entry],
        readings: Sequence[Reading],
        candidates: Sequence[Candidate],
        n_rows: int,
    ) -> "Field":
        shape = len(candidates), len(readings)
        values = np.reshape([each.value for each in candidates], shape)
        lows = np.reshape([each.low for each in candidates], shape)
        highs = np.reshape([each.high for each in candidates], shape)
        ranks = np.array([each.rank for each in candidates], np.float64)
        is_exact = np.array([each.statistic is None for each in candidates], np.bool_)
        return cls(entries, readings, candidates, n_rows, values, lows, highs, ranks, is_exact)

    def column(self, metric: str, noise: str) -> int:
        """A method that marks no noise has only the plain readings."""
        reading = Reading(metric, noise)
        return self.readings.index(reading if reading in self.readings else Reading(metric))

    @property
    def noises(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(reading.noise for reading in self.readings))
