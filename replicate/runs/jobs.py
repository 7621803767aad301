"""Join a plan with its data into jobs: the runs of one cell, shared by the tables that show it."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from replicate.data.dataset import Dataset
from replicate.errors import ReplicateError, listing
from replicate.names import digest, run_seed
from replicate.plan import Plan
from replicate.plan.metrics import attribute_metrics
from replicate.plan.specs import Cell, Metric, Table
from replicate.runs.batch import Outcome
from replicate.runs.identity import code_digest

RANGE_RUNS = 200  # runs behind the 95% range of a paper's protocol


@dataclass(eq=False)
class Job:
    cell: Cell
    data: Dataset
    n_clusters: int | None
    base_seed: int
    timed: bool
    repeats: int = 0
    metrics: dict[str, Metric] = field(default_factory=dict)
    # Filled in as runs end. Arrays keep memory flat, however many runs there are.
    values: dict[tuple[str, str], NDArray[np.float64]] = field(default_factory=dict)
    failures: dict[int, str] = field(default_factory=dict)
    warnings: dict[int, str] = field(default_factory=dict)
    first_labels: bytes | None = None

    @cached_property
    def key(self) -> str:
        """Everything that the labels depend on, but the repeat."""
        how = self.cell.method.key, self.n_clusters, self.base_seed, self.cell.data.seed_name
        return digest(code_digest(), self.data.fingerprint, how)

    @property
    def is_stored(self) -> bool:
        """Times are always taken afresh, and code with no file has no identity."""
        return not self.timed and self.cell.method.source != ""

    def seed(self, repeat: int) -> int:
        return run_seed(self.base_seed, self.cell.data.seed_name, self.cell.method.name, repeat)

    def record(self, outcome: Outcome) -> None:
        if outcome.note:
            (self.warnings if outcome.labels else self.failures)[outcome.repeat] = outcome.note
        for values in () if outcome.labels else self.values.values():
            values[outcome.repeat] = np.nan  # stored scores, of a run whose new metric failed
        if outcome.repeat == 0:
            self.first_labels = outcome.labels
        for key, score in outcome.scores.items():
            if key in self.metrics and score is not None:
                for suffix, value in score.items() if isinstance(score, dict) else [("", score)]:
                    if (key, suffix) not in self.values:
                        self.values[key, suffix] = np.full(self.repeats, np.nan)
                    self.values[key, suffix][outcome.repeat] = value


@dataclass
class TableJobs:
    table: Table
    jobs: dict[Cell, Job] = field(default_factory=dict)
    skipped: dict[str, dict[str, None]] = field(default_factory=dict)  # data sets, by what and why

    def skip(self, key: str, what: str, cell: Cell, why: str) -> None:
        """Leave out a default that the data cannot serve; refuse one that the user asked for."""
        if key in self.table.overridden:
            raise ReplicateError(f"Cannot run {what} on {cell.data.name}: it {why}.")
        self.skipped.setdefault(f"{what} is left out on {{}}: it {why}.", {})[cell.data.name] = None

    def notes(self) -> list[str]:
        return [text.replace("{}", listing(names)) for text, names in self.skipped.items()]


def _n_clusters(cell: Cell, data: Dataset) -> int | None:
    if cell.method.k == "found" or cell.n_clusters == "auto":
        return None
    return int(cell.n_clusters or len(data.classes)) or None


def _check_distinct(name: str, data: Dataset, k: int) -> None:
    if len(np.unique(data.X[: 20 * k], axis=0)) < k > (found := len(np.unique(data.X, axis=0))):
        raise ReplicateError(
            f"{name} has {found} distinct points, too few for {k} clusters. Lower n_clusters."
        )


def _usable_metrics(planned: TableJobs, cell: Cell, data: Dataset) -> list[Metric]:
    usable = []
    for metric in planned.table.metrics:
        if "truth" in metric.inputs and not data.labellings:
            planned.skipped.setdefault("{} has no classes to score against.", {})[
                cell.data.name
            ] = None
        elif metric.max_rows and len(data.X) > metric.max_rows:
            planned.skip("metrics", metric.name, cell, f"takes at most {metric.max_rows:,} rows")
        else:
            usable.append(metric.excess_of or metric)
    return usable


def make_jobs(plan: Plan, datasets: dict[str, Dataset]) -> tuple[list[Job], list[TableJobs]]:
    """Cells whose data is not in `datasets` get no job."""
    jobs: dict[tuple[object, ...], Job] = {}
    tables, checked = {table.name: TableJobs(table) for table in plan.tables}, set()
    # Always recorded, since labels alone cannot give them later.
    from_models = {metric.key: metric for metric in attribute_metrics(plan.config.library)}
    for planned in tables.values():
        table = planned.table
        for cell in table.cells:
            if (data := datasets.get(cell.data.key)) is None:
                continue
            method, k = cell.method, _n_clusters(cell, data)
            if k is None and method.k == "given":
                planned.skip("methods", method.family, cell, "needs a number, as in n_clusters=3")
                continue
            if method.max_rows and len(data.X) > method.max_rows:
                planned.skip(
                    "methods", method.family, cell, f"takes at most {method.max_rows:,} rows"
                )
                continue
            if k and (cell.data.key, k) not in checked:
                _check_distinct(cell.data.name, data, k)
                checked.add((cell.data.key, k))
            identity = cell.data.key, method.key, k, table.seed, table.is_timed
            job = jobs.setdefault(identity, Job(cell, data, k, table.seed, table.is_timed))
            job.repeats = max(job.repeats, table.runs_of(cell))
            job.metrics |= from_models
            job.metrics |= {metric.key: metric for metric in _usable_metrics(planned, cell, data)}
            planned.jobs[cell] = job
    for claim in plan.claims:
        if claim.runs and claim.table and claim.protocol:
            wanted = {cell.key for cell in claim.cells(claim.protocol) if cell.method.random}
            for cell, job in tables[claim.table].jobs.items():
                if cell.key in wanted:
                    job.repeats = max(job.repeats, RANGE_RUNS)
    return list(jobs.values()), list(tables.values())
