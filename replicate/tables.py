"""Summarise a table's runs: one score, with its spread, per cell and column."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from replicate.data.dataset import Dataset
from replicate.plan.specs import Cell, Method, Metric, Table
from replicate.runs.jobs import Job, TableJobs

MEAN_ROW = "mean"


@cache
def t_quantile(count: int) -> float:
    """The factor of a 95% interval from this many values."""
    from scipy.special import stdtrit

    return float(stdtrit(count - 1, 0.975))


@dataclass(eq=False)
class Score:
    """What one method scored in one column, over its repeats."""

    dataset: str
    n_clusters: int | str | None  # as asked for; None is the number of classes
    method: Method
    metric: Metric
    column: str
    values: NDArray[np.float64]  # per repeat; NaN where it failed or does not apply
    failed: int = 0
    competes: bool = True  # for the best value and for ranks
    published: str = ""
    verdict: str = ""

    @cached_property
    def present(self) -> NDArray[np.float64]:
        return self.values[~np.isnan(self.values)]

    @cached_property
    def value(self) -> float:
        """The mean; for times, the median."""
        if len(self.present) < 2:
            return float(self.present[0]) if len(self.present) else math.nan
        return float(np.median(self.present) if self.metric.clock else self.present.mean())

    @cached_property
    def std(self) -> float:
        if len(self.present) < 2:
            return math.nan
        return float((self.present - self.present[0]).std(ddof=1))

    @property
    def margin(self) -> float:
        """Half the width of the mean's 95% confidence interval."""
        count = len(self.present)
        return t_quantile(count) * self.std / math.sqrt(count) if count > 1 else math.nan


def is_tie(a: float, b: float) -> bool:
    """Equal but for rounding, as when two runs add up the same clusters in another order."""
    return math.isclose(a, b, rel_tol=1e-9, abs_tol=0)


def is_better(metric: Metric, a: float, b: float) -> bool:
    return not is_tie(a, b) and (a < b if metric.better == "lower" else a > b)


def grouped(scores: Iterable[Score], *names: str) -> dict[Any, list[Score]]:
    """Scores by their values of the named attributes, in order of first appearance."""
    groups: dict[Any, list[Score]] = {}
    for score in scores:
        key = tuple(score.method.name if n == "method" else getattr(score, n) for n in names)
        groups.setdefault(key if len(names) > 1 else key[0], []).append(score)
    return groups


@dataclass(eq=False)
class TableResult:
    table: Table
    jobs: dict[Cell, Job]
    data: dict[str, Dataset]  # by name; those that could be had
    notes: list[str]
    by_cell: dict[Cell, dict[str, Score]] = field(default_factory=dict)  # then by column

    @cached_property
    def scores(self) -> list[Score]:
        """The scores as shown. Where each labelling has its own k, the best k stands."""
        scores = [score for columns in self.by_cell.values() for score in columns.values()]
        if self.table.n_clusters != "labellings":
            return scores
        best = []
        for group in grouped(scores, "dataset", "method", "column").values():
            sign = -1 if group[0].metric.better == "lower" else 1
            best.append(max(group, key=lambda s: np.nan_to_num(sign * s.value, nan=-np.inf)))
            best[-1].n_clusters = None
        return best

    @cached_property
    def means(self) -> list[Score]:
        """Means over the data sets, repeat by repeat. A method that lacks one has none."""
        if not self.table.mean_row:
            return []
        means = []
        for group in grouped(self.scores, "n_clusters", "method", "column").values():
            first, whole = group[0], len(group) == len(self.data)
            values = np.mean([each.values for each in group], axis=0) * (1 if whole else np.nan)
            failed = int(np.isnan(values).sum()) if any(each.failed for each in group) else 0
            shared = first.n_clusters, first.method, first.metric, first.column
            means.append(Score(MEAN_ROW, *shared, values, failed, first.competes))
        return means


def _columns(metric: Metric, job: Job, count: int) -> Iterator[tuple[str, NDArray[np.float64]]]:
    key = (metric.excess_of or metric).key
    found = [(suffix, values) for (name, suffix), values in job.values.items() if name == key]
    for suffix, values in found or [("", np.full(count, np.nan))]:
        yield f"{metric.name}.{suffix}" if suffix else metric.name, values[:count]


def _as_excess(result: TableResult, metric: Metric) -> None:
    """Compare only runs that were given the same number of clusters."""
    groups: dict[Any, list[Score]] = {}
    for cell, columns in result.by_cell.items():
        if (score := columns.get(metric.name)) is not None:
            groups.setdefault((cell.data.name, result.jobs[cell].n_clusters), []).append(score)
    for (_, k), group in groups.items():
        best = np.fmin.reduce(np.concatenate([score.values for score in group]))
        for score in group:
            score.values = (score.values - best) * (100 / best if k and best > 0 else np.nan)
            score.values[score.values < 1e-7] = 0


def summarise(planned: TableJobs, datasets: dict[str, Dataset], notes: list[str]) -> TableResult:
    table = planned.table
    data = {spec.name: datasets[spec.key] for spec in table.datasets if spec.key in datasets}
    result = TableResult(table, planned.jobs, data, notes + planned.notes())
    for cell, job in planned.jobs.items():
        count = table.runs_of(cell)
        failed = sum(repeat < count for repeat in job.failures)
        scores = result.by_cell[cell] = {}
        for metric in table.metrics:
            if (metric.excess_of or metric).key in job.metrics:
                shared = cell.data.name, cell.n_clusters, cell.method, metric
                competes = bool(job.n_clusters) or not metric.needs_given_k
                for column, values in _columns(metric, job, count):
                    scores[column] = Score(*shared, column, values, failed, competes)
    for metric in table.metrics:
        if metric.excess_of:
            _as_excess(result, metric)
    return result
