"""All that is known of one table once its runs are done."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from replicate.analysis.ranking import Ranking, rankings
from replicate.analysis.samples import with_excess
from replicate.analysis.summary import Score, scores_in, summarise
from replicate.analysis.tuning import tuned_runs
from replicate.analysis.verdicts import Judgement, marks_for
from replicate.config.specs import Cell, Metric, Table
from replicate.data.dataset import Dataset
from replicate.runs.batch import Labels, unpack_labels
from replicate.runs.frame import Runs, coordinate_names
from replicate.runs.kept import Kept


@dataclass(frozen=True, eq=False)
class TableResult:
    """What a figure's function is given."""

    table: Table
    runs: pd.DataFrame  # its part of the results frame, without the extra runs
    scored_runs: pd.DataFrame  # the same, or those that tuning chose
    summary: pd.DataFrame
    rankings: list[Ranking]
    datasets: Mapping[str, Dataset]  # by their specs' keys; those that could be had
    packed_labels: Mapping[str, bytes]  # by cell
    kept: Mapping[str, Kept]  # by cell
    notes: list[str]  # on what is missing or was left out

    @cached_property
    def scores(self) -> list[Score]:
        """The rows of the summary."""
        return scores_in(self.summary)

    @cached_property
    def coordinates(self) -> list[str]:
        return coordinate_names([self.table])

    @cached_property
    def data(self) -> dict[str, Dataset]:
        """By name."""
        specs = [spec for spec in self.table.datasets if spec.key in self.datasets]
        return {spec.name: self.datasets[spec.key] for spec in specs}

    @cached_property
    def scored_cells(self) -> list[Cell]:
        """Those that ran, without the settings that tuning passed over."""
        keys = set(self.scored_runs["cell"])
        return [cell for cell in self.table.cells if cell.key in keys]

    @cached_property
    def labelled_cells(self) -> list[Cell]:
        """Those of them whose first repeat did not fail."""
        return [cell for cell in self.scored_cells if cell.key in self.packed_labels]

    def data_of(self, cell: Cell) -> Dataset:
        return self.datasets[cell.data.key]

    def labels_of(self, cell: Cell) -> Labels:
        """From its first repeat."""
        return unpack_labels(self.packed_labels[cell.key])

    def metric_of(self, score: Score) -> Metric:
        metric = self.table.metric_of(score.metric)
        assert metric
        return metric


def own_label(table: Table) -> str:
    """Of a study's method; the first, where it has variants or a sweep gives it several."""
    name = table.part.own if table.part else None
    return next((label for label, method in table.methods.items() if method.name == name), "")


def table_result(
    table: Table,
    runs: Runs,
    judgements: Sequence[Judgement],
    datasets: Mapping[str, Dataset],
    notes: Sequence[str] = (),
) -> TableResult:
    own = runs.of_table(table.name)
    if own["is_extra"].any():
        own = own[~own["is_extra"]]
    scored, part = own, table.part
    if part and part.is_tuned and part.tuned_by:
        scored = tuned_runs(own, part.tuned_by, part.tuned_on)
    summary = summarise(
        scored,
        table.metrics,
        coordinate_names([table]),
        table.by_labellings,
        bool(table.mean_row),
        marks_for(judgements, table.name),
    )
    # A paper's tables keep to the paper.
    is_ranked = not table.paper and len(table.datasets) > 1 and len(table.methods) > 1
    is_ranked &= not part or part.role.is_ranked
    return TableResult(
        table=table,
        runs=with_excess(own, table.metrics),
        scored_runs=with_excess(scored, table.metrics),
        summary=summary,
        rankings=rankings(summary, table.metrics, own_label(table)) if is_ranked else [],
        datasets=datasets,
        packed_labels=runs.labels,
        kept=runs.kept,
        notes=[*notes, *runs.notes.get(table.name, [])],
    )
