"""Search in rounds: ask for cells, join their runs with the printed values, choose the protocol."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import pandas as pd

from replicate.audit.explanations import Status, nearest_first, statuses
from replicate.audit.matching import hits_in, pairs_of, updated
from replicate.audit.protocol import allows, best_protocol
from replicate.audit.schedule import Budget, next_round, wanted
from replicate.audit.space import Space, trials_frame
from replicate.audit.trials import LAST_GRID_STAGE, STAGE, Trial
from replicate.config.specs import Metric, Table
from replicate.runs.frame import failed_runs
from replicate.runs.swept import FINE_GRID

Run = Callable[[Sequence[Table], float], pd.DataFrame]  # tables and rough seconds, to their runs

_MOST_REFINED = 60  # of a group's nearest cells
# A random cell gets more runs if it is among the nearest two, and within two windows per value.
_CELLS_GIVEN_MORE, _WORTH_MORE_RUNS = 2, 2.0
_RUNS_GROWTH, _MOST_RUNS, _RUNS_TO_SEE_NO_SPREAD = 6, 1000, 10
_MOST_SECONDS = 3.0  # of one cell's runs


class Search:
    """Once it is carried out, it has the `pairs`, the `hits` and the `protocol`."""

    def __init__(self, space: Space, baselines: Collection[int]) -> None:
        """The groups that are `baselines` are tuned as well."""
        self.space, self._waiting = space, space.trials
        self.pairs = self.hits = pd.DataFrame()
        self.protocol = best_protocol(self.hits, space.values, space.starts)
        self.groups = pd.DataFrame(index=list(space.groups)).assign(
            status=Status.UNEXPLAINED, last_stage=0, spent=0.0, n_settings=0, is_cut_short=False
        )
        self.groups["is_baseline"] = self.groups.index.isin(baselines)
        self.failures: dict[int, str] = {}  # by group
        self._done: dict[tuple[int, str], Trial] = {}  # by group and cell
        self._trial_keys: dict[str, str] = {}  # a cell keeps one key, however often it is run
        self._grown: set[tuple[int, str, int]] = set()  # groups, cells and the runs asked for
        self._refined: set[tuple[int, str]] = set()  # groups, and under which scaling

    def carry_out(self, run: Run, budget: Budget) -> None:
        while True:
            trials = wanted(self._waiting, self.groups, self.protocol)
            chosen = next_round(trials, self.groups, budget)
            if chosen.empty:
                break
            self._waiting = self._waiting.drop(chosen.index)
            self._record(chosen, run(list(self._tables(chosen)), chosen["seconds"].sum()))
            if len(self.pairs):
                self._review(set(chosen["group"]))
        unfinished = trials.loc[trials["is_to_explain"] & ~trials["is_ruled_out"], "group"]
        self.groups["is_cut_short"] = self.groups.index.isin(unfinished)

    @cached_property
    def is_firm(self) -> pd.DataFrame:
        """Printed values × axes: whether our partitions alone settle the leading option.

        The ranges of random methods guide the search, but are too weak to assert a protocol.
        """
        exact = self.hits[self.hits["is_exact"]] if len(self.hits) else self.hits
        protocol = best_protocol(exact, self.space.values, self.space.starts)
        return protocol.is_firm & (protocol.choices == self.protocol.choices)

    def trial_of(self, pair: Any) -> Trial:
        """The one that a row of `pairs` comes from, at that setting alone."""
        trial = self._done[pair.group, pair.cell]
        method = trial.cell.method
        if method.settings:
            parameters = {**method.parameters, **method.settings[pair.point]}
            method = replace(method, parameters=parameters, settings=())
        return trial._replace(cell=replace(trial.cell, method=method, repeats=trial.runs))

    def _tables(self, trials: pd.DataFrame) -> Iterator[Table]:
        """The longest go first, so that the workers end together."""
        readings = self.space.readings
        still_open = readings[allows(self.protocol.open, readings)]
        all_metrics, open_metrics = self._metrics(readings), self._metrics(still_open)
        for trial in trials.sort_values("seconds", ascending=False, kind="stable").itertuples():
            is_fine = len(trial.cell.method.settings) >= FINE_GRID  # so scoring takes most time
            cell = replace(trial.cell, repeats=trial.runs)
            self._trial_keys[cell.key] = key = trial.cell.key
            self._done[trial.group, key] = Trial(*(getattr(trial, name) for name in Trial._fields))
            metrics = open_metrics if is_fine else all_metrics
            yield Table(str(trial.group), (cell.data,), (cell,), metrics[trial.group])

    def _metrics(self, readings: pd.DataFrame) -> dict[int, tuple[Metric, ...]]:
        """By group."""
        return {
            group: tuple(map(self.space.subjects.metric, own["variant"], own["noise"]))
            for group, own in readings.drop_duplicates(["group", "reading"]).groupby("group")
        }

    def _record(self, trials: pd.DataFrame, runs: pd.DataFrame) -> None:
        n_settings = [len(cell.method.settings) or 1 for cell in trials["cell"]]
        work = trials.assign(spent=trials["seconds"], n_settings=n_settings)
        for column in "spent", "n_settings":
            added = work.groupby("group")[column].sum()
            self.groups[column] += added.reindex(self.groups.index, fill_value=0)
        for run in failed_runs(runs).drop_duplicates("table").itertuples():
            self.failures.setdefault(int(run.table), f"{run.method} failed: {run.note}")
        if len(runs) > len(failed_runs(runs)):
            runs = runs.astype(self.space.categories).assign(
                cell=runs["cell"].map(self._trial_keys)
            )
            self.pairs = updated(self.pairs, pairs_of(runs, self.space.readings))

    def _review(self, changed: set[int]) -> None:
        """Choose the protocol anew, and add the trials that the nearest misses suggest."""
        self.hits = hits_in(self.pairs, self.space.intervals)
        self.protocol = best_protocol(self.hits, self.space.values, self.space.starts)
        found = statuses(self.hits, self.protocol).reindex(self.groups.index)
        self.groups["status"] = found["status"].fillna(Status.UNEXPLAINED)
        self.groups["last_stage"] = found["last_stage"]
        unexplained = self.groups.index[self.groups["status"] == Status.UNEXPLAINED]
        pairs = self.pairs[self.pairs["group"].isin(unexplained)]
        added = [*self._refinements(pairs), *self._more_runs(pairs, changed)]
        if added:
            frames = [self._waiting, trials_frame(added).astype(self._waiting.dtypes)]
            self._waiting = pd.concat(frames, ignore_index=True)

    def _refinements(self, pairs: pd.DataFrame) -> Iterator[Trial]:
        """Once a group's grids are done under the leading protocol."""
        waiting, scales = self._waiting, self.protocol.choices["scale"]
        is_leading = allows(self.protocol.leading, waiting, key="group") & waiting["is_usual"]
        busy = set(waiting.loc[is_leading & (waiting[STAGE] <= LAST_GRID_STAGE), "group"])
        ready = {(group, scales[group]) for group in set(pairs["group"].unique()) - busy}
        ready, self._refined = ready - self._refined, self._refined | ready
        pairs = pairs[pairs["group"].isin([group for group, _ in ready]) & (pairs["rank"] >= 1)]
        nearest = nearest_first(pairs, self.protocol.leading)
        nearest = nearest.drop_duplicates(["group", "cell", "point"])
        for group, own in nearest.groupby("group"):
            cells = [self.trial_of(pair).cell for pair in own.head(_MOST_REFINED).itertuples()]
            yield from self.space.maker.refinements(self.space.groups[group], cells)

    def _more_runs(self, pairs: pd.DataFrame, changed: set[int]) -> Iterator[Trial]:
        """For the random cells that come nearest."""
        ranges = pairs[~pairs["is_exact"] & pairs["group"].isin(changed)]
        is_steady = (ranges["runs"] >= _RUNS_TO_SEE_NO_SPREAD) & (ranges["deviation"] < 1e-9)
        nearest = nearest_first(ranges[~is_steady], self.protocol.open)
        nearest = nearest[nearest["distance"] <= _WORTH_MORE_RUNS * nearest["n_values"]]
        nearest = (
            nearest.drop_duplicates(["group", "cell"]).groupby("group").head(_CELLS_GIVEN_MORE)
        )
        for pair in nearest.itertuples():
            trial = self._done[pair.group, pair.cell]
            runs = min(trial.runs * _RUNS_GROWTH, _MOST_RUNS)
            seconds, asked = trial.seconds * runs / trial.runs, (pair.group, pair.cell, runs)
            if runs > trial.runs and seconds <= _MOST_SECONDS and asked not in self._grown:
                self._grown.add(asked)
                yield trial._replace(seconds=seconds, runs=runs, delay=trial.delay + 1)
