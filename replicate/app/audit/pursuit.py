"""The search for one group: what is left to try, and what was found."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from replicate.analysis.audit.candidates import Candidate, Field, Reading, candidates_of
from replicate.analysis.audit.entries import Entry, Group
from replicate.analysis.audit.judging import distances
from replicate.analysis.audit.matching import (
    NOISE,
    SCALE,
    Match,
    allowed_rows,
    allows,
    choices_of,
    matches_in,
)
from replicate.analysis.audit.protocol import TableProtocol
from replicate.analysis.audit.trials import Trial
from replicate.app.audit.runner import Done
from replicate.app.audit.steps import Step, refinements

LAST_USUAL_STAGE = 2
_RUNS_GROWTH, _MOST_RUNS, _RUNS_TO_SEE_NO_SPREAD, _TRIALS_GIVEN_MORE = 6, 1000, 10, 2
_WORTH_MORE_RUNS = 2.0  # windows per cell, within which a trial's range could come to hold it


@dataclass(eq=False)
class Pursuit:
    entries: Sequence[Entry]
    readings: Sequence[Reading]
    n_rows: int
    waiting: list[Step]
    is_tuned: bool
    fixed: Collection[str]  # the parameters that the table or the user has set
    refined: dict[str, str | None]
    found: Field = field(init=False)
    matches: list[Match] = field(default_factory=list)
    candidates: list[Candidate] = field(default_factory=list)
    done: dict[Trial, Step] = field(default_factory=dict)
    steady: set[Trial] = field(default_factory=set)  # random trials whose runs all agree
    seen: set[tuple[str, str, bytes]] = field(default_factory=set)
    refined_under: set[tuple[str, ...]] = field(default_factory=set)  # protocols
    spent: float = 0.0
    n_settings: int = 0
    failure: str = ""

    def __post_init__(self) -> None:
        self.refresh()

    @property
    def group(self) -> Group:
        return self.entries[0].group

    def refresh(self) -> None:
        self.found = Field.of(self.entries, self.readings, tuple(self.candidates), self.n_rows)
        self.matches = list(matches_in(self.found))

    def record(self, step: Step, done: Done, usual_runs: int) -> None:
        if step in self.waiting:
            self.waiting.remove(step)
            self.n_settings += done.n_settings
        else:  # more runs of a trial, which supersede the fewer
            runs = step.trial.runs
            self.candidates = [
                each for each in self.candidates if replace(each.trial, runs=runs) != step.trial
            ]
        self.done[step.trial] = step
        self.spent += step.seconds
        self.failure = self.failure or done.failure
        for outcome in done.outcomes:
            self.candidates += candidates_of(outcome, self.entries, self.readings, usual_runs)
            has_many = len(outcome.scores) >= _RUNS_TO_SEE_NO_SPREAD
            if has_many and not np.ptp(np.nan_to_num(outcome.scores), axis=0).round(9).any():
                self.steady.add(outcome.trial)

    def _nearest_first(self, rows: NDArray[np.intp], protocol: TableProtocol) -> list[Trial]:
        in_order = rows[np.argsort(distances(self.found, protocol)[rows], kind="stable")]
        return list(dict.fromkeys(self.candidates[row].trial for row in in_order.tolist()))

    def refine(self, protocol: TableProtocol) -> None:
        """Once the usual grids are done, add fine steps around the settings that come nearest."""
        under = protocol.choices[SCALE], protocol.choices[NOISE]
        leading = (
            each.trial
            for each in self.waiting
            if allows(protocol.leading, choices_of(each.trial, self.group))
        )
        if under in self.refined_under or any(each.stage <= LAST_USUAL_STAGE for each in leading):
            return
        self.refined_under.add(under)
        rows = np.flatnonzero(allowed_rows(self.found, protocol.leading))
        nearest = self._nearest_first(rows, protocol)
        searched = (
            each for each in nearest if each.stage and self.refined[each.meaning] not in self.fixed
        )
        self.waiting += refinements(searched, self.done, self.n_rows, self.refined)

    def more_runs(self, protocol: TableProtocol) -> Iterator[Step]:
        """For the random trials that come nearest."""
        found = self.found
        is_random = np.array([each.trial.random for each in found.candidates], np.bool_)
        rows = np.flatnonzero(is_random & allowed_rows(found, protocol.open))
        gaps = distances(found, protocol)
        rows = rows[gaps[rows] <= _WORTH_MORE_RUNS * len(self.entries)]
        nearest = self._nearest_first(rows, protocol)
        growing = [each for each in nearest if each not in self.steady]
        for trial in growing[:_TRIALS_GIVEN_MORE]:
            more = replace(trial, runs=min(trial.runs * _RUNS_GROWTH, _MOST_RUNS))
            if more not in self.done:
                yield Step(more, self.done[trial].seconds * more.runs / trial.runs)
