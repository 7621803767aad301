"""What a run returns."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from replicate.claims import Verdict
from replicate.errors import listing
from replicate.plan import Plan
from replicate.ranking import Ranking, rankings
from replicate.runs.batch import unpack_labels
from replicate.tables import Score, TableResult

_RUN_COLUMNS = ["table", "dataset", "method", "repeat", "seed", "status", "n_clusters"]
_SCORE_COLUMNS = ["table", "dataset", "method", "n_clusters", "metric", "value", "std"]
_SCORE_COLUMNS += ["ci_low", "ci_high", "runs", "failed", "published", "verdict", "reconstruction"]


def scores_frame(result: TableResult, scores: list[Score]) -> pd.DataFrame:
    """A row per cell and metric."""
    given = {
        (cell.data.name, cell.method.name, cell.n_clusters): job.n_clusters
        for cell, job in result.jobs.items()
    }
    rows = []
    for score in scores:
        place = score.dataset, score.method.name
        k = given.get((*place, score.n_clusters), score.n_clusters)
        margin = math.nan if score.metric.clock else score.margin
        spread = score.value, score.std, score.value - margin, score.value + margin
        marks = score.published, score.verdict, score.method.reconstruction
        cell = *place, None if isinstance(k, str) else k, score.column
        rows.append((result.table.name, *cell, *spread, len(score.present), score.failed, *marks))
    return pd.DataFrame(rows, columns=_SCORE_COLUMNS).astype({"n_clusters": "Int64"})


def _runs_frame(result: TableResult) -> pd.DataFrame:
    counts = [result.table.runs_of(cell) for cell in result.jobs]
    total, start = sum(counts), 0
    columns: dict[str, Any] = {name: [] for name in (*_RUN_COLUMNS, "note")}
    for (cell, job), count in zip(result.jobs.items(), counts, strict=True):
        repeats = range(count)
        shared = result.table.name, cell.data.name, cell.method.name, job.n_clusters
        for name, value in zip(("table", "dataset", "method", "n_clusters"), shared, strict=True):
            columns[name] += [value] * count
        columns["repeat"] += repeats
        columns["seed"] += map(job.seed, repeats)
        columns["status"] += ["failed" if each in job.failures else "ok" for each in repeats]
        columns["note"] += [job.failures.get(each) or job.warnings.get(each) for each in repeats]
        for name, score in result.by_cell[cell].items():
            if name not in columns:
                columns[name] = np.full(total, np.nan)
            columns[name][start : start + count] = score.values
        start += count
    return pd.DataFrame(columns).astype({"n_clusters": "Int64", "note": "str"})


@dataclass(eq=False, repr=False)
class Result:
    """`runs`, `tables`, `claims` and `statistics` are DataFrames, as docs/output.md describes."""

    plan: Plan
    table_results: list[TableResult]
    verdicts: list[Verdict]
    fitted: int
    reused: int
    problems: list[str]  # what makes the command line exit with status 1
    notices: list[str] = field(default_factory=list)
    figures: dict[str, list[Path]] = field(default_factory=dict)  # PNG files, per table
    images: dict[str, bytes] = field(default_factory=dict)  # by path within the output folder

    @property
    def output(self) -> Path:
        return self.plan.config.output

    @cached_property
    def rankings(self) -> dict[str, list[Ranking]]:
        return {result.table.name: rankings(result) for result in self.table_results}

    @cached_property
    def runs(self) -> pd.DataFrame:
        frames = [_runs_frame(result) for result in self.table_results if result.jobs]
        if not frames:
            return pd.DataFrame(columns=[*_RUN_COLUMNS, "note"])
        runs = pd.concat(frames, ignore_index=True)
        return runs[[*runs.columns.drop("note"), "note"]]

    @cached_property
    def tables(self) -> pd.DataFrame:
        frames = [scores_frame(each, each.scores + each.means) for each in self.table_results]
        return pd.concat([f for f in frames if len(f)] or frames, ignore_index=True)

    @cached_property
    def claims(self) -> pd.DataFrame:
        rows = [
            (v.claim.id, v.published, v.measured, v.verdict, v.full_note) for v in self.verdicts
        ]
        return pd.DataFrame(rows, columns=["id", "published", "measured", "verdict", "note"])

    @cached_property
    def statistics(self) -> pd.DataFrame:
        frames = [
            ranking.pairs.assign(
                mean_rank=ranking.pairs["method"].map(ranking.mean_ranks),
                rival_mean_rank=ranking.pairs["rival"].map(ranking.mean_ranks),
                friedman_p=ranking.friedman_p,
                table=name,
                metric=ranking.metric.name,
                n_clusters=ranking.n_clusters,
            ).set_index(["table", "metric", "n_clusters"])
            for name, found in self.rankings.items()
            for ranking in found
        ]
        return pd.concat(frames).reset_index() if frames else pd.DataFrame()

    @cached_property
    def labels(self) -> dict[str, pd.DataFrame]:
        """Per data set, each method's labels from its first repeat, in the order of the rows."""
        columns: dict[str, dict[str, Any]] = {}
        for result in self.table_results:
            several = len({cell.n_clusters for cell in result.jobs}) > 1
            for cell, job in result.jobs.items() if result.table.write_labels else ():
                kept = (
                    job.data.kept if job.data.kept is not None else np.ones(len(job.data.X), bool)
                )
                table = columns.setdefault(cell.data.name, {"row": np.arange(1, len(kept) + 1)})
                if job.first_labels:
                    labels = np.zeros(len(kept), np.int64)
                    labels[kept] = unpack_labels(job.first_labels)
                    suffix = f" k={job.n_clusters}" if several and job.n_clusters else ""
                    table[cell.method.name + suffix] = pd.arrays.IntegerArray(labels, ~kept)
        return {name: pd.DataFrame(table) for name, table in columns.items()}

    def __repr__(self) -> str:
        names = listing(result.table.name for result in self.table_results)
        return f"<Result of {names}: {len(self.runs)} runs, {len(self.verdicts)} claims>"

    def _repr_html_(self) -> str:
        from replicate.report.html import render_html

        return render_html(self, whole_page=False)
