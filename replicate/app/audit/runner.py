"""Carry out steps of the search, and score each distinct partition once."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from algorithms.dbscan_sweep import DBSCANSweep
from replicate.analysis.audit.candidates import Outcome, Reading
from replicate.analysis.audit.trials import Trial
from replicate.analysis.comparing import grouped
from replicate.analysis.samples import Floats
from replicate.analysis.settings_for_data import settings_in
from replicate.app.audit.steps import Step, StepMaker
from replicate.app.audit.subjects import Subjects
from replicate.config.signatures import settable
from replicate.config.specs import Cell, Method, Table
from replicate.config.user_code import load
from replicate.data.dataset import NOISE
from replicate.errors import ReplicateError
from replicate.runs.batch import Labels, unpack_labels
from replicate.runs.scoring import Scorer, partition_digest
from replicate.runs.sweep import Sweep
from replicate.runs.workload import Workload

_LABELS_AT_ONCE = 4_000_000
# Past the first grid, a sweep scores only what someone tuning DBSCAN could have settled for.
_FIRST_TUNED_STAGE, _MOST_NOISE, _CLUSTERS_PER_CLASS, _SPARE_CLUSTERS = 2, 0.7, 4, 12


class Task(NamedTuple):
    step: Step
    readings: Sequence[Reading]  # all that its group has
    wanted: Sequence[Reading]  # those that a sweep is to compute
    seen: set[tuple[str, str, bytes]]  # the partitions that sweeps have given its group


class Done(NamedTuple):
    outcomes: list[Outcome]
    n_settings: int
    failure: str = ""


def with_stand_in(method: Method) -> Method:
    """The quicker code, unless the user has changed the method beyond what that takes."""
    stand_in = method.search.stand_in
    if (
        stand_in
        and not method.is_users
        and method.parameters.keys() <= set(settable(load(stand_in)))
    ):
        return replace(method, target=stand_in)
    return method


def cell_of(trial: Trial, subjects: Subjects) -> Cell:
    """Its seeds depend on no parameter, so a plain experiment with these has the same ones."""
    method = subjects.methods[trial.method]
    parameters = {**method.parameters, **dict(trial.parameters)}
    method = replace(method, parameters=parameters, shuffled=trial.shuffled, random=trial.random)
    data, seed = subjects.spec(trial.version, trial.scale), int(subjects.job.values["seed"] or 0)
    return Cell(data, with_stand_in(method), trial.n_clusters, seed, trial.runs)


def _as_fitted(trial: Trial, subjects: Subjects) -> Trial:
    """The two z-scores differ by one factor, which most methods do not notice."""
    is_blind = not subjects.methods[trial.meaning].search.units and "zscore" in subjects.scales
    return replace(trial, scale="zscore") if is_blind and trial.scale == "zscore_sample" else trial


class Runner:
    def __init__(self, subjects: Subjects, steps: StepMaker, sweep: Sweep) -> None:
        self._subjects, self._steps, self._sweep = subjects, steps, sweep
        self._scorers: dict[tuple[str, str, str], Scorer] = {}
        self._known: dict[tuple[str, str, bytes], dict[Reading, float]] = {}

    def _score(self, trial: Trial, reading: Reading, labels: Labels) -> float:
        metric, key = (
            self._subjects.metric(reading.name),
            (trial.version, trial.scale, reading.name),
        )
        if key not in self._scorers:
            self._scorers[key] = Scorer(self._subjects.data(*key[:2]), [metric])
        value = self._scorers[key].score(labels)[metric.key]
        if not isinstance(value, float):
            raise ReplicateError(f"The metric {metric.name} must give one number for an audit.")
        return value / 100 if metric.percent else value

    def _scores(self, trial: Trial, labels: Labels, digest: bytes, task: Task) -> Floats:
        known = self._known.setdefault((trial.version, trial.scale, digest), {})
        has_noise = labels.min() == NOISE
        scores = np.full(len(task.readings), np.nan)
        for column, reading in enumerate(task.readings):
            if reading in task.wanted:
                same = reading if has_noise else Reading(reading.metric)
                if same not in known:
                    known[same] = self._score(trial, same, labels)
                scores[column] = known[same]
        return scores

    def _fitted(self, tasks: Sequence[Task]) -> Iterator[Done]:
        subjects = self._subjects
        trials = [_as_fitted(task.step.trial, subjects) for task in tasks]
        cells = [cell_of(trial, subjects) for trial in trials]
        datasets = {
            cell.data.key: subjects.data(trial.version, trial.scale)
            for cell, trial in zip(cells, trials, strict=True)
        }
        # The longest go first, so that the workers end together.
        by_cost = sorted(zip(tasks, cells, strict=True), key=lambda each: -each[0].step.seconds)
        table = Table("search", (), tuple(cell for _, cell in by_cost), ())
        workload = Workload(datasets, ())
        workload.add(table)
        for each in workload.series:
            each.all_labels = {}
        self._sweep.run(workload)
        for task, cell in zip(tasks, cells, strict=True):
            series, trial = workload.of_cells(table).get(cell), task.step.trial
            if series is None:
                yield Done([], 0, f"{trial.method} takes at most {cell.method.max_rows:,} rows.")
                continue
            packed = series.all_labels or {}
            repeats = tuple(repeat for repeat in range(trial.runs) if repeat in packed)
            if not repeats:
                yield Done([], 1, f"{trial.method} failed: {series.failures[0]}")
                continue
            runs = (unpack_labels(packed[repeat]) for repeat in repeats)
            scores = [self._scores(trial, each, partition_digest(each), task) for each in runs]
            yield Done([Outcome(trial, np.array(scores), repeats)], 1)

    def _swept_labels(self, step: Step) -> Iterator[tuple[Mapping[str, float], Labels]]:
        trial = step.trial
        lengths = self._steps.lengths(trial.version, trial.scale)
        fixed = dict(trial.parameters)
        settings = [each for grid in step.swept for each in settings_in(grid, lengths, fixed)]
        if not settings:
            return
        X = self._subjects.data(trial.version, trial.scale).X
        by_samples = grouped(settings, lambda setting: int(setting["min_samples"]))
        sweep, at_once = DBSCANSweep(X, max(by_samples)), max(_LABELS_AT_ONCE // len(X), 1)
        for min_samples, own in by_samples.items():
            for start in range(0, len(own), at_once):
                part = own[start : start + at_once]
                labels = sweep.labels([setting["eps"] for setting in part], min_samples)
                yield from zip(part, labels, strict=True)

    def _swept(self, task: Task) -> Done:
        trial, outcomes, n_settings = task.step.trial, [], 0
        n_classes = len(self._subjects.data(trial.version).classes)
        most_clusters = _CLUSTERS_PER_CLASS * n_classes + _SPARE_CLUSTERS
        for setting, labels in self._swept_labels(task.step):
            n_settings += 1
            if trial.stage >= _FIRST_TUNED_STAGE and (
                labels.max() >= most_clusters
                or np.count_nonzero(labels == NOISE) > _MOST_NOISE * len(labels)
            ):
                continue
            # A sweep numbers its clusters in one way, so equal partitions have equal bytes.
            digest = hashlib.sha256(labels.astype(np.int32).tobytes()).digest()
            if (key := (trial.version, trial.scale, digest)) not in task.seen:
                task.seen.add(key)
                own = replace(trial, parameters=tuple(sorted(setting.items())))
                outcomes.append(Outcome(own, self._scores(own, labels, digest, task)[None]))
        return Done(outcomes, n_settings)

    def run(self, tasks: Sequence[Task]) -> list[Done]:
        fitted = self._fitted([task for task in tasks if not task.step.swept])
        return [self._swept(task) if task.step.swept else next(fitted) for task in tasks]
