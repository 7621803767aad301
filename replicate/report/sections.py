"""The parts of a report, in the order in which every format shows them."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from replicate.claims import VERDICTS, Verdict
from replicate.report.grids import Entry, Grid, ranking_grid, table_grids
from replicate.result import Result
from replicate.tables import TableResult


@dataclass(frozen=True)
class Section:
    result: TableResult
    grids: list[Grid]
    ranks: list[Grid]
    verdicts: list[Verdict]

    @property
    def name(self) -> str:
        return self.result.table.name

    @property
    def statements(self) -> list[Verdict]:
        """The claims that the grids do not show, without the per-data-set details."""
        return [
            each
            for each in self.verdicts
            if not (each.in_cell or each.claim.is_detail) and each.claim.says
        ]


@lru_cache(1)
def sections(result: Result) -> list[Section]:
    found = []
    for table in result.table_results:
        name = table.table.name
        verdicts = [each for each in result.verdicts if each.table in (name, None)]
        ranks = [ranking_grid(table, ranking) for ranking in result.rankings[name]]
        found.append(Section(table, table_grids(table, verdicts), ranks, verdicts))
    return found


def verdict_counts(result: Result) -> Grid:
    counts: dict[str, Counter[str]] = {}
    for each in result.verdicts:
        counts.setdefault(each.claim.paper, Counter())[each.verdict] += 1
    rows = [
        [Entry(verdict), *(Entry(str(count[verdict])) for count in counts.values())]
        for verdict in VERDICTS
    ]
    return Grid("verdicts", "Verdicts", ["claims", *counts], rows)


def reading_notes(result: Result) -> dict[str, list[str]]:
    """How each of the user's tables was read."""
    found = {name: data.notes for each in result.table_results for name, data in each.data.items()}
    return {name: notes for name, notes in found.items() if notes}


def statement(verdict: Verdict) -> str:
    claim = verdict.claim
    published = f" (published: {claim.published})" if claim.published else ""
    return f"{claim.says or claim.id}: {verdict.measured or verdict.note}{published}"
