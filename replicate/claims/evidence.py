"""Find the scores that a claim speaks of, or the reason why there are none."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from replicate.errors import listing, nearest
from replicate.plan.claims import Claim
from replicate.plan.specs import Cell
from replicate.tables import Score, TableResult


class Finding(NamedTuple):
    verdict: str
    measured: str
    note: str = ""


class NoEvidenceError(Exception):
    def __init__(self, verdict: str, reason: str) -> None:
        super().__init__(reason)
        self.verdict = verdict


@dataclass(frozen=True)
class Evidence:
    claim: Claim
    result: TableResult
    by_cell: dict[Cell, Score]

    @property
    def scores(self) -> list[Score]:
        return list(self.by_cell.values())

    def all_runs(self, cell: Cell) -> NDArray[np.float64]:
        """A cell's values, with the extra runs that were made for a protocol's range."""
        score = self.by_cell[cell]
        suffix = score.column[len(score.metric.name) + 1 :]
        values = self.result.jobs[cell].values.get((score.metric.key, suffix), score.values)
        return values[~np.isnan(values)]

    def shown_score(self) -> Score | None:
        """The value in the table that the published one belongs beside."""
        if self.claim.check != "value" or self.claim.statistic != "mean":
            return None
        first, *others = self.scores
        if not others:
            return first
        place = first.method.name, first.column, first.n_clusters
        means = [m for m in self.result.means if (m.method.name, m.column, m.n_clusters) == place]
        return means[0] if means and self.claim.dataset is None else None


def _protocol_cells(claim: Claim, result: TableResult) -> list[Cell]:
    """The run's cells that equal those of the paper's protocol."""
    assert claim.protocol
    wanted = claim.cells(claim.protocol)
    if result.table is claim.protocol:
        return wanted

    def identity(cell: Cell) -> tuple[object, ...]:
        data = result.data.get(cell.data.name)
        k = cell.n_clusters or (len(data.classes) if data else None)
        return *cell.key[:2], None if cell.method.k == "found" else k

    actual = {identity(cell): cell for cell in result.table.cells}
    has_metric = any(metric.measures(claim.metric) for metric in result.table.metrics)
    if not has_metric or not all(identity(cell) in actual for cell in wanted):
        changed = listing(sorted(result.table.overridden - {"seed", "repeats"}))
        raise NoEvidenceError("not_comparable", f"An override changed the protocol: {changed}.")
    return [actual[identity(cell)] for cell in wanted]


def _named_cell(claim: Claim, results: dict[str, TableResult]) -> tuple[TableResult, list[Cell]]:
    """The first cell of any table that has the names in a row of the user's published values."""
    dataset = claim.dataset.casefold()
    for result in results.values():
        if any(metric.measures(claim.metric) for metric in result.table.metrics):
            cells = [
                cell
                for cell in result.table.cells
                if cell.method.name.casefold() == str(claim.method).casefold()
                and dataset in map(str.casefold, _names(cell))
                and claim.n_clusters in (None, getattr(result.jobs.get(cell), "n_clusters", None))
            ]
            if len(cells) > 1:
                raise NoEvidenceError("not_run", "Several cells fit. Add an n_clusters column.")
            if cells:
                return result, cells
    tables = [result.table for result in results.values()]
    known = {
        claim.dataset: [data.name for table in tables for data in table.datasets],
        str(claim.method): [name for table in tables for name in table.methods],
        claim.metric: [metric.name for table in tables for metric in table.metrics],
    }
    hints = [
        f" Add {name}, or did you mean {nearest(name, names)}?"
        for name, names in known.items()
        if names and name not in names
    ]
    raise NoEvidenceError("not_run", "This run has no such cell." + "".join(hints))


def _names(cell: Cell) -> tuple[str, ...]:
    return cell.data.name, cell.data.seed_name, Path(cell.data.name).name


def gather(claim: Claim, results: dict[str, TableResult]) -> Evidence:
    if claim.check == "lost":
        raise NoEvidenceError("not_run", "The paper's data cannot be found.")
    if claim.table:
        result = results[claim.table]
        cells = _protocol_cells(claim, result)
    else:
        result, cells = _named_cell(claim, results)
    if missing := [cell.data.name for cell in cells if cell.data.name not in result.data]:
        raise NoEvidenceError("not_run", f"No data: {listing(dict.fromkeys(missing))}.")
    scores = {}
    for cell in cells:
        score = result.by_cell.get(cell, {}).get(claim.metric)
        if score is None or score.failed or np.isnan(score.value):
            what = f"{cell.method.name} on {cell.data.name}"
            raise NoEvidenceError("not_run", f"{what} failed, or has no {claim.metric}.")
        scores[cell] = score
    if not scores:
        raise NoEvidenceError("not_run", "No cell of the table fits this claim.")
    return Evidence(claim, result, scores)
