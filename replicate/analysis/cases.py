"""Find the cells of a run that a claim speaks of, or the reason why there are none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches

from replicate.analysis.comparing import grouped
from replicate.analysis.decision import Decision, Verdict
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
    obstacle: Decision | None = None  # why it cannot be judged
    hidden_table: Table | None = None  # has its cells, where they are not those of `table`

    @property
    def source(self) -> Table | None:
        """The table whose runs judge it."""
        return self.hidden_table or self.table


def _blocked(claim: Claim, table: Table | None, verdict: Verdict, reason: str) -> Case:
    return Case(claim, table, obstacle=Decision(verdict, note=reason))


def _given_k(cell: Cell, datasets: Datasets) -> int | str | None:
    if data := datasets.get(cell.data.key):
        return n_clusters_of(cell, data)
    return None if cell.method.k is KUse.FOUND else cell.n_clusters


def without_needless_stand_ins(table: Table, datasets: Datasets) -> Table:
    """A paper's table has `flame_generated` beside `flame` only for want of the original."""
    if not table.paper or "datasets" in table.overridden:
        return table
    needless = {f"{spec.name}_generated" for spec in table.datasets if spec.key in datasets}
    specs = tuple(spec for spec in table.datasets if spec.name not in needless)
    if len(specs) == len(table.datasets):
        return table
    cells = tuple(cell for cell in table.cells if cell.data.name not in needless)
    names = [name for name in table.config["datasets"] if name not in needless]
    return replace(table, datasets=specs, cells=cells, config={**table.config, "datasets": names})


def _papers_cells(claim: Claim, datasets: Datasets) -> list[Cell]:
    assert claim.protocol
    return claim.cells(without_needless_stand_ins(claim.protocol, datasets))


def _in_papers_table(claim: Claim, table: Table, datasets: Datasets) -> Case:
    """The cells that equal those of the paper's protocol in all but their seed and repeats."""
    wanted = _papers_cells(claim, datasets)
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
    # A printed value stays in view beside the cells that took the place of the paper's.
    namesakes = [] if claim.is_in_words else claim.cells(table)
    if [cell.data.name for cell in namesakes] != [cell.data.name for cell in wanted]:
        namesakes = []
    return Case(claim, table, tuple(namesakes), Decision(Verdict.NOT_COMPARABLE, note=reason))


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


def with_fixed_seeds(cases: Sequence[Case], datasets: Datasets) -> list[Case]:
    """Move claims in words to the seeds and repeats that their tables have with no override.

    Any test has a border, so only runs that ignore `seed` keep it from turning a verdict. Their
    tables are apart from those shown, whose further runs depend on it.
    """
    moved = {
        position: replace(case, cells=tuple(_papers_cells(case.claim, datasets)))
        for position, case in enumerate(cases)
        if case.claim.is_in_words and case.claim.protocol and not case.obstacle
        if any(cell.method.random or cell.repeats > 1 for cell in case.cells)
    }
    for protocol, positions in grouped(moved, lambda at: moved[at].claim.protocol).items():
        assert protocol
        cells = dict.fromkeys(cell for position in positions for cell in moved[position].cells)
        hidden = replace(protocol, name=f"{protocol.name}, for claims", cells=tuple(cells))
        for position in positions:
            moved[position] = replace(moved[position], hidden_table=hidden)
    return [moved.get(position, case) for position, case in enumerate(cases)]
