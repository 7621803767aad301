"""The parts of a report, in the order in which every format shows them."""

from collections import Counter
from dataclasses import dataclass

from replicate.analysis.comparing import grouped
from replicate.analysis.decision import Verdict
from replicate.analysis.tables import TableResult
from replicate.analysis.verdicts import Judgement
from replicate.config.specs import Drawing, Role
from replicate.report.contents import Contents
from replicate.report.drawings import rank_diagram
from replicate.report.grids import Entry, Grid
from replicate.report.layouts import ranking_grid, table_grids
from replicate.report.notes import warnings
from replicate.report.paragraphs import Paragraph
from replicate.report.study.parts import Exhibits, failures, study_exhibits
from replicate.report.sweeps import sweep_charts


@dataclass(frozen=True)
class Section:
    result: TableResult
    grids: list[Grid]
    ranks: list[Grid]
    judgements: list[Judgement]
    drawings: tuple[Drawing, ...] = ()  # that follow from its results, beside the table's own
    heading: str = ""  # of a study's text, if that covers further sections
    text: Paragraph = ()
    remarks: tuple[str, ...] = ()  # for whoever ran a study, and not for its paper

    @property
    def name(self) -> str:
        return self.result.table.name

    @property
    def title(self) -> str:
        return self.heading or self.result.table.title or self.name

    @property
    def statements(self) -> list[Judgement]:
        """The claims that the grids do not show, without the per-data-set details."""
        in_grids = {(score.cell, score.metric) for score in self.result.scores if score.published}
        unshown = [each for each in self.judgements if (each.cell, each.metric) not in in_grids]
        return [each for each in unshown if not each.is_detail and (each.says or each.measured)]


def _plain_section(result: TableResult, judgements: list[Judgement], wants_curves: bool) -> Section:
    ranks = {ranking_grid(result, ranking): ranking for ranking in result.rankings}
    charts = sweep_charts(result) if wants_curves else ()
    drawings = [chart.drawing() for chart in charts if chart.panels]
    for grid, ranking in ranks.items():
        if ranking.is_tested:
            title = f"{grid.title}, as a critical-difference diagram"
            drawings.append(rank_diagram(result, ranking, grid.file_name, title))
    grids = table_grids(result, judgements)
    return Section(result, grids, list(ranks), judgements, tuple(drawings))


def _study_section(result: TableResult, judgements: list[Judgement], exhibits: Exhibits) -> Section:
    part = result.table.part
    # Under a curve, a method that is left out of the largest data has only stopped early.
    notes = [] if part and part.role is Role.SCALING else result.notes
    return Section(
        result,
        list(exhibits.grids),
        [],
        judgements,
        tuple(exhibits.drawings),
        heading=exhibits.heading,
        text=exhibits.text,
        remarks=(*failures(result, result.runs, with_reasons=True), *warnings(result), *notes),
    )


def sections_of(contents: Contents, wants_figures: bool | str = True) -> list[Section]:
    of_study, found = study_exhibits(contents.tables, wants_figures), []
    for result in contents.tables:
        judgements = [each for each in contents.judgements if each.table == result.table.name]
        if result in of_study:
            found.append(_study_section(result, judgements, of_study[result]))
        else:
            keeps_to_paper = result.table.paper and not contents.swept
            wants_curves = bool(wants_figures) and not keeps_to_paper
            found.append(_plain_section(result, judgements, wants_curves))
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
