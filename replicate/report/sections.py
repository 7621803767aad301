"""The parts of a report, in the order in which every format shows them."""

from collections import Counter
from dataclasses import dataclass, replace

from replicate.analysis.comparing import grouped
from replicate.analysis.decision import Verdict
from replicate.analysis.tables import TableResult
from replicate.analysis.verdicts import Judgement
from replicate.config.specs import Drawing, Role
from replicate.report.contents import Contents
from replicate.report.grids import Entry, Grid
from replicate.report.layouts import ranking_grid, table_grids
from replicate.report.study.drawings import clusterings
from replicate.report.study.parts import Exhibits, study_exhibits
from replicate.report.study.setup import protocol
from replicate.report.sweeps import sweep_charts


@dataclass(frozen=True)
class Section:
    result: TableResult
    grids: list[Grid]
    ranks: list[Grid]
    judgements: list[Judgement]
    drawings: tuple[Drawing, ...] = ()  # that follow from its results, beside the table's own

    @property
    def name(self) -> str:
        return self.result.table.name

    @property
    def statements(self) -> list[Judgement]:
        """The claims that the grids do not show, without the per-data-set details."""
        in_grids = {(score.cell, score.metric) for score in self.result.scores if score.published}
        unshown = [each for each in self.judgements if (each.cell, each.metric) not in in_grids]
        return [each for each in unshown if not each.is_detail and (each.says or each.measured)]


def _exhibits(result: TableResult, judgements: list[Judgement], wants_curves: bool) -> Exhibits:
    if result.table.part:
        return study_exhibits(result, result.table.part)
    charts = list(sweep_charts(result)) if wants_curves else []
    return Exhibits(table_grids(result, judgements), charts)


def sections_of(contents: Contents, wants_figures: bool | str = True) -> list[Section]:
    found = []
    for result in contents.tables:
        judgements = [each for each in contents.judgements if each.table == result.table.name]
        ranks = [ranking_grid(result, ranking) for ranking in result.rankings]
        if part := result.table.part:
            ranks = [
                replace(grid, notes=(*grid.notes, protocol(result.table, part))) for grid in ranks
            ]
        keeps_to_paper = result.table.paper and not contents.swept
        exhibits = _exhibits(result, judgements, bool(wants_figures) and not keeps_to_paper)
        drawings = tuple(chart.drawing() for chart in exhibits.charts if chart.panels)
        if wants_figures and part and part.role is Role.MAIN:
            drawings += tuple(clusterings(result, part, wants_figures is True))
        found.append(Section(result, list(exhibits.grids), ranks, judgements, drawings))
    return found


def verdict_counts(contents: Contents) -> Grid:
    """Of claims, without their per-data-set details."""
    claims = [each for each in contents.judgements if not each.is_detail]
    by_paper = grouped(claims, lambda each: each.paper)
    counts = [Counter(each.verdict for each in group) for group in by_paper.values()]
    rows = [
        [Entry(verdict), *(Entry(str(count[verdict])) for count in counts)]
        for verdict in Verdict
        if verdict is not Verdict.IMPOSSIBLE or any(count[verdict] for count in counts)
    ]
    return Grid("verdicts", "Verdicts", ["claims", *by_paper], rows)


def reading_notes(contents: Contents) -> dict[str, list[str]]:
    """How each of the user's tables was read."""
    found = {name: data.notes for each in contents.tables for name, data in each.data.items()}
    if contents.published:
        found["The published table"] = list(contents.published.notes)
    return {name: notes for name, notes in found.items() if notes}


def statement(judgement: Judgement) -> str:
    published = f" (published: {judgement.published})" if judgement.has_value else ""
    return f"{judgement.says or judgement.id}: {judgement.measured or judgement.reason}{published}"
