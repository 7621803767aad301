"""Join tables with their data, and work out which runs they need."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

import numpy as np

from replicate.config.label_folders import LabelFolder
from replicate.config.specs import Cell, KUse, Metric, Table
from replicate.data.dataset import Dataset
from replicate.errors import ReplicateError, listing
from replicate.runs.label_files import with_its_labels
from replicate.runs.series import Series

_ROWS_PER_CLUSTER = 20  # that many first rows nearly always hold k distinct ones
_FEWEST_STEPS = 3  # of a scaling curve, however slow the method


def n_clusters_of(cell: Cell, data: Dataset) -> int | None:
    """What the method is told."""
    if cell.method.k is KUse.FOUND or cell.n_clusters == "auto":
        return None
    return int(cell.n_clusters or len(data.classes)) or None


def _check_distinct(name: str, data: Dataset, k: int) -> None:
    first_rows = data.points[: _ROWS_PER_CLUSTER * k]
    if len(np.unique(first_rows.toarray() if data.is_sparse else first_rows, axis=0)) >= k:
        return
    if (found := len(np.unique(data.X, axis=0))) < k:
        raise ReplicateError(
            f"{name} has {found} distinct points, too few for {k} clusters. Lower n_clusters."
        )


class Workload:
    """The series behind some tables. Adding one refuses what cannot be run, and runs nothing."""

    def __init__(self, datasets: Mapping[str, Dataset], from_models: Sequence[Metric]) -> None:
        """`datasets` are by their specs' keys, and a cell whose data is not there is left out.

        The metrics `from_models` are always recorded, since labels alone cannot give them later.
        """
        self.datasets = datasets
        self._from_models = {metric.key: metric for metric in from_models}
        self._series: dict[tuple[object, ...], Series] = {}
        self._checked: set[tuple[str, int]] = set()
        self._of_cells: dict[Table, dict[Cell, Series]] = {}
        self._skipped: dict[Table, dict[str, dict[str, None]]] = {}  # data sets, by what and why
        self.extra_runs: dict[Table, dict[str, int]] = {}  # by cell: all its runs, shown or not

    @property
    def series(self) -> list[Series]:
        return list(self._series.values())

    def of_cells(self, table: Table) -> Mapping[Cell, Series]:
        return {cell: s for cell, s in self._of_cells[table].items() if not s.is_out_of_reach}

    def notes(self, table: Table) -> list[str]:
        """What was left out of a table."""
        skipped = self._skipped[table]
        return [text.replace("{}", listing(names), 1) for text, names in skipped.items()]

    def add(self, table: Table, keep: Iterable[str] = ()) -> None:
        """`keep` names the attributes that figures need of each cell's first model."""
        self._of_cells[table], self._skipped[table], self.extra_runs[table] = {}, {}, {}
        for cell in table.cells:
            data = self.datasets.get(cell.data.key)
            if data is None or not self._can_run(table, cell, data):
                continue
            method_key = cell.method.key
            if isinstance(cell.method.target, LabelFolder):
                if (with_labels := self._with_labels(table, cell, data)) is None:
                    continue
                cell = with_labels
            k = n_clusters_of(cell, data)
            curve = table.name if table.part and table.part.most_seconds else ""  # which may stop
            identity = cell.data.key, method_key, k, cell.seed, table.is_timed, curve
            if identity not in self._series:
                name, timed = cell.data.seed_name, table.is_timed
                self._series[identity] = Series(cell.method, data, name, k, cell.seed, timed)
            series = self._of_cells[table][cell] = self._series[identity]
            metrics = self._from_models | self._usable_metrics(table, cell, data)
            attributes = tuple(sorted({*series.keep, *keep}))
            if not metrics.keys() <= series.metrics.keys() or attributes != series.keep:
                series.begun = 0  # a session that has already run it must look at it again
            series.metrics |= metrics
            series.keep = attributes
            series.want(cell.repeats)
        if table.part and table.part.most_seconds:
            self._link_steps(table, table.part.axis, table.part.most_seconds)

    def _with_labels(self, table: Table, cell: Cell, data: Dataset) -> Cell | None:
        name, folder = cell.method.name, cell.method.target.path
        found = None if table.is_timed else with_its_labels(cell, data, len(table.cells) > 1)
        if table.is_timed:
            self._note(table, cell, f"{name} is left out: label files have no time.")
        elif found is None:
            self._note(table, cell, f"{name} is left out on {{}}: {folder} has no file so named.")
        elif found.repeats > 1:
            self._note(table, cell, f"{name} has the {found.repeats} runs of its file on {{}}.")
        return found

    def _link_steps(self, table: Table, axis: str, most_seconds: float) -> None:
        """Tell each series of a scaling curve which ones come a step before it."""
        steps: dict[str, dict[object, list[Series]]] = {}
        for cell, series in self._of_cells[table].items():
            by_size = steps.setdefault(cell.method.key, {})
            by_size.setdefault(dict(cell.coordinates)[axis], []).append(series)
        for by_size in steps.values():
            for smaller, larger in pairwise(list(by_size.values())[_FEWEST_STEPS - 1 :]):
                for series in larger:
                    series.smaller, series.most_seconds = smaller, most_seconds

    def run_more(self, table: Table, runs_by_cell: Mapping[str, int]) -> None:
        """Ask for runs beyond those that the table shows."""
        for cell, series in self._of_cells[table].items():
            if cell.key in runs_by_cell and not cell.planned_key:
                self.extra_runs[table][cell.key] = runs_by_cell[cell.key]
                series.want(runs_by_cell[cell.key])

    def _skip(self, table: Table, cell: Cell, key: str, what: str, why: str) -> None:
        """Leave out a default that the data cannot serve; refuse one that the user asked for."""
        # A study goes on without a rival that cannot take the data.
        is_rival = key == "methods" and table.part and cell.method.name != table.part.own
        if key in table.overridden and not is_rival:
            raise ReplicateError(f"Cannot run {what} on {cell.data.name}: it {why}.")
        self._note(table, cell, f"{what} is left out on {{}}: it {why}.")

    def _note(self, table: Table, cell: Cell, text: str) -> None:
        self._skipped[table].setdefault(text, {})[cell.data.name] = None

    def _can_run(self, table: Table, cell: Cell, data: Dataset) -> bool:
        method, k = cell.method, n_clusters_of(cell, data)
        if k is None and method.k is KUse.GIVEN:
            self._skip(table, cell, "methods", method.name, "needs a number, as in n_clusters=3")
            return False
        if method.max_rows and data.shape[0] > method.max_rows:
            why = f"takes at most {method.max_rows:,} rows"
            self._skip(table, cell, "methods", method.name, why)
            return False
        if not method.honours_distance:
            why = f"cannot use the {method.distance} distance"
            self._note(table, cell, f"{method.name} is left out: it {why}.")
            return False
        if k and (cell.data.key, k) not in self._checked:
            _check_distinct(cell.data.name, data, k)
            self._checked.add((cell.data.key, k))
        return True

    def _usable_metrics(self, table: Table, cell: Cell, data: Dataset) -> dict[str, Metric]:
        usable = {}
        for metric in table.metrics:
            if "truth" in metric.inputs and not data.labellings:
                self._note(table, cell, "{} has no classes to score against.")
            elif metric.max_rows and data.shape[0] > metric.max_rows:
                why = f"takes at most {metric.max_rows:,} rows"
                self._skip(table, cell, "metrics", metric.name, why)
            else:
                usable[metric.measured.key] = metric.measured
        return usable
