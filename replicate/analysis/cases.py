"""Find the cells of a run that a claim speaks of, or the reason why there are none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from replicate.analysis.findings import Finding, Verdict
from replicate.config.specs import Cell, KUse, Table
from replicate.config.tables import SWEEP_KEYS
from replicate.data.dataset import Dataset
from replicate.errors import listing
from replicate.published.claims import Check, Claim
from replicate.published.own_table import names_of
from replicate.runs.workload import n_clusters_of

Datasets = Mapping[str, Dataset]  # by their specs' keys


@dataclass(frozen=True)
class Case:
    """A claim, and where its evidence is."""

    claim: Claim
    table: Table | None = None
    cells: tuple[Cell, ...] = ()
    obstacle: Finding | None = None  # why it cannot be judged


def _blocked(claim: Claim, table: Table | None, verdict: Verdict, reason: str) -> Case:
    return Case(claim, table, obstacle=Finding(verdict, note=reason))


def _given_k(cell: Cell, datasets: Datasets) -> int | str | None:
    if data := datasets.get(cell.data.key):
        return n_clusters_of(cell, data)
    return None if cell.method.k is KUse.FOUND else cell.n_clusters


def _in_papers_table(claim: Claim, table: Table, datasets: Datasets) -> Case:
    """The cells that equal those of the paper's protocol in all but their seed and repeats."""
    assert claim.protocol
    wanted = claim.cells(claim.protocol)
    if table is claim.protocol:
        return Case(claim, table, tuple(wanted))

    def identity(cell: Cell) -> tuple[object, ...]:
        return cell.data.key, cell.method.key, _given_k(cell, datasets)

    actual = {identity(cell): cell for cell in table.cells}
    if table.metric_of(claim.metric) and all(identity(cell) in actual for cell in wanted):
        return Case(claim, table, tuple(actual[identity(cell)] for cell in wanted))
    of_sweep = {key for key in table.overridden if key.partition(".")[0] in SWEEP_KEYS}
    changed = listing(sorted(of_sweep - {"seed", "repeats"}))
    reason = f"An override changed the protocol: {changed}."
    return _blocked(claim, table, Verdict.NOT_COMPARABLE, reason)


def _is_named(cell: Cell, claim: Claim, datasets: Datasets) -> bool:
    methods = cell.method.name.casefold(), cell.method_label.casefold()
    if str(claim.method).casefold() not in methods or not claim.has_parameters_of(cell):
        return False
    has_no_k = cell.method.k is KUse.FOUND and claim.n_clusters == cell.n_clusters
    has_its_k = has_no_k or claim.n_clusters in (None, _given_k(cell, datasets))
    return has_its_k and claim.datasets[0].casefold() in names_of(cell)


def _no_such_cell(claim: Claim, tables: Sequence[Table]) -> str:
    known = {
        claim.datasets[0]: [data.name for table in tables for data in table.datasets],
        str(claim.method): [method.name for table in tables for method in table.methods.values()],
        claim.metric: [metric.name for table in tables for metric in table.metrics],
    }
    hints = []
    for name, names in known.items():
        if name not in names:
            alike = get_close_matches(name, names, n=1)
            remedy = f"did you mean {alike[0]}?" if alike else "add it, or map it with aliases=."
            hints.append(f"It lacks {name}; {remedy}")
    return " ".join(["This run has no such cell.", *([claim.remark] if claim.remark else hints)])


def _in_any_table(claim: Claim, tables: Sequence[Table], datasets: Datasets) -> Case:
    """The cell that has the names of a value in the user's table, in the first table with one."""
    for table in tables:
        if not table.metric_of(claim.metric):
            continue
        cells = [cell for cell in table.cells if _is_named(cell, claim, datasets)]
        if len(cells) > 1:  # a value that states nothing more speaks of the cell that does not
            stated = dict(claim.parameters).keys()
            cells = [
                cell
                for cell in cells
                if cell.n_clusters == claim.n_clusters and cell.method.point.keys() == stated
            ]
            if len(cells) != 1:
                reason = "Several cells fit. Add an n_clusters column, or state the parameters."
                return _blocked(claim, None, Verdict.NOT_RUN, reason)
        if cells:
            return Case(claim, table, tuple(cells))
    return _blocked(claim, None, Verdict.NOT_RUN, _no_such_cell(claim, tables))


def case_of(claim: Claim, tables: Sequence[Table], datasets: Datasets) -> Case:
    table = next((each for each in tables if each.name == claim.table), None)
    if claim.check is Check.LOST:
        reason = claim.remark or "The paper's data cannot be found."
        return _blocked(claim, table, Verdict.NOT_RUN, reason)
    case = (
        _in_papers_table(claim, table, datasets)
        if table
        else _in_any_table(claim, tables, datasets)
    )
    if case.obstacle:
        return case
    if missing := [cell.data.name for cell in case.cells if cell.data.key not in datasets]:
        reason = f"No data: {listing(dict.fromkeys(missing))}."
        return _blocked(claim, case.table, Verdict.NOT_RUN, reason)
    if not case.cells:
        return _blocked(claim, case.table, Verdict.NOT_RUN, "No cell of the table fits this claim.")
    return case
