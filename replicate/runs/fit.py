"""Do the runs of a batch in this process."""

import random
import statistics
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from typing import Any

import numpy as np

from algorithms import KMeans, thread_limit
from algorithms.native import one_native_thread
from replicate.data.dataset import Dataset
from replicate.errors import one_line, shortened
from replicate.runs.batch import Batch, Outcome, Run, pack_labels, unpack_labels
from replicate.runs.models import Builder, checked_labels, fit_labels
from replicate.runs.scoring import Scorer, from_model

_BUDGET = 0.2  # seconds of finished runs that a batch may hold before it reports them
_TIMINGS, _TIMING_BUDGET = 5, 0.05  # slow runs are timed three times, very slow ones once
_UNSEEDED = "It draws global random numbers, so it ran once. Give it a random_state parameter."


def _median_seconds(call: Callable[..., Any], arguments: Callable[[], tuple[Any, ...]]) -> float:
    times: list[float] = []
    while len(times) < _TIMINGS:
        fresh = arguments()
        started = time.perf_counter()
        call(*fresh)
        times.append(time.perf_counter() - started)
        if times[0] > 2 or (len(times) == 3 and sum(times) > _TIMING_BUDGET):
            break
    return statistics.median(times)


@contextmanager
def _seeded_globals(seed: int, is_random: bool) -> Iterator[None]:
    """Make even code that uses the global generators repeatable, and leave those as they were."""
    before = random.getstate(), np.random.get_state()
    random.seed(seed)
    np.random.seed(seed)
    try:
        yield
        if not is_random and (random.random(), np.random.random()) != (
            random.Random(seed).random(),
            np.random.RandomState(seed).random(),
        ):
            warnings.warn(_UNSEEDED, stacklevel=1)
    finally:
        random.setstate(before[0])
        np.random.set_state(before[1])


def _fit(batch: Batch, builder: Builder, data: Dataset, run: Run) -> tuple[Any, dict[str, Any]]:
    method, scores = batch.method, {}
    is_foreign = method.kind == "clusterer" and not str(method.target).startswith("algorithms.")

    def points() -> Any:
        return data.X.copy() if is_foreign else data.X

    with _seeded_globals(run.seed, method.random) if method.is_users else nullcontext():
        model = builder.build(run.seed)
        labels = checked_labels(fit_labels(model, points()), len(data.X))
        for metric in batch.metrics:  # the fit above was the warm-up
            if metric.attribute:
                scores[metric.key] = from_model(model, metric)
            elif metric.clock == "fit":
                scores[metric.key] = _median_seconds(
                    fit_labels, lambda: (builder.build(run.seed), points())
                )
            elif metric.clock and method.kind == "initializer":
                scores[metric.key] = _median_seconds(
                    builder.initialize, lambda: (data.X.copy(), batch.n_clusters, run.seed)
                )
    return labels, scores


def run_batch(batch: Batch, data: Dataset, one_thread: bool) -> list[Outcome]:
    """Do the runs in order until the budget is spent, and always the first."""
    deadline, outcomes = time.monotonic() + _BUDGET, []
    builder, scorer = Builder(batch.method, batch.n_clusters), Scorer(data, batch.metrics)
    with (
        one_native_thread(),
        thread_limit(1) if one_thread or batch.timed else nullcontext(),
        warnings.catch_warnings(record=True, action="always") as caught,
    ):
        for category in ResourceWarning, DeprecationWarning, ImportWarning:  # not about the run
            warnings.simplefilter("ignore", category)
        for run in batch.runs:
            caught.clear()
            try:
                if run.labels is None:
                    labels, scores = _fit(batch, builder, data, run)
                else:
                    labels, scores = unpack_labels(run.labels), {}
                scores |= scorer.score(labels)
                said = dict.fromkeys(" ".join(str(each.message).split()) for each in caught)
                outcomes.append(
                    Outcome(run.repeat, pack_labels(labels), scores, shortened(" ".join(said)))
                )
            except (Exception, SystemExit) as error:
                outcomes.append(Outcome(run.repeat, note=one_line(error)))
            if time.monotonic() >= deadline:
                break
    return outcomes


def warm_up(batch: Batch, data: Dataset) -> None:
    """Import and compile what the batch needs, so that its time limit covers the run alone."""
    rows = np.linspace(0, len(data.X) - 1, min(len(data.X), 200)).astype(int)
    sample = replace(data, X=data.X[rows], labellings=[each[rows] for each in data.labellings])
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        builder = Builder(batch.method, batch.n_clusters and min(batch.n_clusters, 2))
        model = KMeans(2) if batch.method.is_users else builder.build(0)
        fit_labels(model, sample.X)
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        Scorer(sample, [m for m in batch.metrics if not m.is_users]).score(rows.argsort() % 2)
