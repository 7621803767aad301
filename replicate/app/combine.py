"""Join the jobs of a multirun into one plan, and their runs into one results frame."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from replicate.analysis.comparing import grouped
from replicate.analysis.decision import Verdict
from replicate.analysis.summary import mean_row_key
from replicate.app.pipeline import Done
from replicate.app.plan import Plan
from replicate.config.command import SELECTIONS
from replicate.config.library import METHOD_GROUPS
from replicate.config.specs import Cell, Coordinates, Table
from replicate.errors import ReplicateError
from replicate.runs.frame import Runs, cell_columns

# What these keys vary, the results have as coordinates or columns already.
_CHOOSING_KEYS = ("experiment", *SELECTIONS, *SELECTIONS.values())
_RUN_KEY = ["table", "cell", "repeat"]


@dataclass(frozen=True, eq=False)
class Job:
    plan: Plan
    overrides: tuple[str, ...]
    swept: Coordinates  # the swept keys, with their values in this job


def _applies(key: str, cell: Cell) -> bool:
    """A parameter of another method or data set is no coordinate of this cell."""
    group = key.partition(".")[0]
    if key in _CHOOSING_KEYS or key.replace(".grid.", ".") in dict(cell.coordinates):
        return False
    if group in METHOD_GROUPS:
        return cell.parameter_of(key) is not None
    return group != "dataset" or key.startswith(f"dataset.{cell.data.name}.")


def _placed(cell: Cell, job: Job) -> Cell:
    swept = tuple((key, value) for key, value in job.swept if _applies(key, cell))
    return replace(cell, coordinates=cell.coordinates + swept) if swept else cell


def _joined(parts: Sequence[tuple[Job, Table]]) -> Table:
    tables = [table for _, table in parts]
    if any(key in ("tune", "tune_budget") for job, _ in parts for key, _ in job.swept):
        raise ReplicateError("One table cannot be tuned in several ways. Run each on its own.")
    cells = (_placed(cell, job) for job, table in parts for cell in table.cells)
    datasets = {data.key: data for table in tables for data in table.datasets}
    metrics = {metric.name: metric for table in tables for metric in table.metrics}
    titles = dict.fromkeys(table.title for table in tables)
    return replace(
        tables[0],
        datasets=tuple(datasets.values()),
        cells=tuple({cell.key: cell for cell in cells}.values()),
        metrics=tuple(metrics.values()),
        title="; ".join(titles),
        write_labels=False,  # these and the table's own figures are in each job's folder
        drawings=(),
        config={"jobs": [str(job.plan.settings.output) for job, _ in parts]},
    )


def combined_plan(jobs: Sequence[Job], command: str) -> Plan:
    """Its output folder is the nearest that holds those of all jobs."""
    parents = [job.plan.settings.output.parent for job in jobs]
    if len({parent.is_absolute() for parent in parents}) > 1:
        parents = [parent.resolve() for parent in parents]
    parts = [(job, table) for job in jobs for table in job.plan.tables]
    tables = [_joined(group) for group in grouped(parts, lambda part: part[1].name).values()]
    papers = {paper.name: paper for job in jobs for paper in job.plan.papers}
    first = jobs[0].plan
    experiment = ", ".join(dict.fromkeys(job.plan.settings.experiment for job in jobs))
    output = Path(os.path.commonpath(parents))
    return replace(
        first,
        settings=replace(first.settings, experiment=experiment, output=output),
        command=command,
        tables=tuple(tables),
        papers=tuple(papers.values()),
    )


def _cells_frame(jobs: Sequence[Job]) -> pd.DataFrame:
    """For each cell of each job, the columns that it has in the combined results."""
    rows = []
    for number, job in enumerate(jobs):
        for table in job.plan.tables:
            for cell in table.cells:
                chosen = {key: value for key, value in job.swept if key in METHOD_GROUPS}
                row = {key: name for key, name in chosen.items() if name == cell.method.name}
                row |= {key: value for key, value in job.swept if key == "experiment"}
                row |= cell_columns(table, _placed(cell, job))
                rows.append(row | {"job": number, "cell_in_job": cell.key})
    return pd.DataFrame(rows)


def _stacked(frames: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """With each row's job, and the key that its cell has there."""
    filled = {number: frame for number, frame in enumerate(frames) if len(frame)}
    stacked = pd.concat(filled or {0: frames[0]}, names=["job", None]).reset_index("job")
    return stacked.rename(columns={"cell": "cell_in_job"})


def _combined_runs(done: Sequence[Done], cells: pd.DataFrame) -> pd.DataFrame:
    runs, on = _stacked([each.runs.frame for each in done]), ["job", "table", "cell_in_job"]
    if cells.empty:
        return done[0].runs.frame
    runs = runs.drop(columns=cells.columns.difference(on), errors="ignore").merge(cells, on=on)
    runs = runs.drop(columns=["job", "cell_in_job"])
    if runs.duplicated(_RUN_KEY).any():  # jobs that differ only in their metrics, or elsewhere
        runs = runs.groupby(_RUN_KEY, sort=False, as_index=False).first()
    return runs


def _mean_row_keys(jobs: Sequence[Job]) -> dict[tuple[int, str], str]:
    """By a job's number and the key of a mean row there: its key in the combined results."""
    keys = {}
    for number, job in enumerate(jobs):
        for table in job.plan.tables:
            for cell in table.cells if table.mean_row else ():
                placed = _placed(cell, job)
                in_job = mean_row_key(cell.setting, cell.method_label)
                keys[number, in_job] = mean_row_key(placed.setting, placed.method_label)
    return keys


def _combined_claims(
    jobs: Sequence[Job], done: Sequence[Done], cells: pd.DataFrame
) -> pd.DataFrame:
    """Every job's verdicts. One that a job could not give is left out if another job gave it."""
    if all(each.claims.empty for each in done):
        return done[0].claims
    claims = _stacked([each.claims for each in done])
    keys = {(row.job, row.cell_in_job): row.cell for row in cells.itertuples()}
    keys |= _mean_row_keys(jobs)
    places = zip(claims["job"], claims["cell_in_job"], strict=True)
    claims["cell"] = [keys.get(place, "") for place in places]
    swept = [{key: str(value) for key, value in job.swept if key not in claims} for job in jobs]
    for key in swept[0]:
        claims[key] = [swept[number][key] for number in claims["job"]]
    is_decided = claims["verdict"].map(lambda verdict: Verdict(verdict).is_decided)
    is_decided_somewhere = is_decided.groupby(claims["id"].to_numpy()).transform("any")
    claims = claims[(is_decided | ~is_decided_somewhere).to_numpy()]
    return claims.drop_duplicates(["id", "cell", "measured", "verdict"]).reset_index(drop=True)


def combined(jobs: Sequence[Job], done: Sequence[Done]) -> Done:
    cells = _cells_frame(jobs)
    notes: dict[str, list[str]] = {}
    for each in done:
        for table, lines in each.runs.notes.items():
            notes[table] = list(dict.fromkeys([*notes.get(table, []), *lines]))
    return Done(
        Runs(_combined_runs(done, cells), notes=notes),
        _combined_claims(jobs, done, cells),
        computed=sum(each.computed for each in done),
        reused=sum(each.reused for each in done),
        notices=tuple(dict.fromkeys(notice for each in done for notice in each.notices)),
    )
