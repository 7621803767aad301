"""An audit's tables as text, which the terminal and HTML both render."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from replicate.analysis.audit.result import Audit, CellResult
from replicate.analysis.audit.standing import Contest, Rival
from replicate.analysis.decision import Verdict
from replicate.analysis.verdicts import Judgement
from replicate.published.paper import PrintedTable, PublishedCell
from replicate.report.audit.summary import is_overtaken
from replicate.report.audit.words import protocol_of, setting_of

MEANINGS = {
    Verdict.REPRODUCED: "equal at the digits printed, and unlikely to be so by chance",
    Verdict.CONSISTENT: "within the range of a random method, or a match that could be chance",
    Verdict.DIFFERS: "no setting that we tried gives it",
    Verdict.IMPOSSIBLE: "no partition gives it, under the assumptions in its note",
    Verdict.NOT_COMPARABLE: "a time or the like, or on data of another size",
    Verdict.NOT_RUN: "we lack the method, the data or the metric",
}


def _data_and_k(cell: PublishedCell) -> str:
    name = cell.dataset.printed
    return f"{name}, k = {cell.n_clusters}" if cell.n_clusters else name


class Line(NamedTuple):
    """One printed cell, with what was found."""

    number: int
    result: CellResult
    judgement: Judgement

    @property
    def label(self) -> str:
        cell = self.result.cell
        return ", ".join([_data_and_k(cell), cell.method.printed, cell.metric.printed])

    @property
    def protocol(self) -> str:
        return protocol_of(self.result.ruling)


class Spot(NamedTuple):
    text: str
    line: Line | None  # if it is a result
    span: int = 1


@dataclass(frozen=True)
class Layout:
    """A table as the paper has it."""

    table: PrintedTable
    header: list[list[Spot]]
    body: list[list[Spot]]

    @property
    def label_columns(self) -> int:
        return min((at for row in self.body for at, spot in enumerate(row) if spot.line), default=1)


def lines_of(audit: Audit, judgements: Sequence[Judgement]) -> list[Line]:
    return [Line(at, *each) for at, each in enumerate(zip(audit.results, judgements, strict=True))]


def counts_of(audit: Audit) -> dict[Verdict, int]:
    counts = Counter(result.verdict for result in audit.results)
    return {verdict: counts[verdict] for verdict in Verdict if counts[verdict]}


def _merged(row: Sequence[Spot]) -> list[Spot]:
    """A heading that is repeated over several columns spans them."""
    merged: list[Spot] = []
    for spot in row:
        if merged and spot.text and merged[-1].text == spot.text:
            merged[-1] = merged[-1]._replace(span=merged[-1].span + 1)
        else:
            merged.append(spot)
    return merged


def layouts_of(audit: Audit, lines: Sequence[Line]) -> Iterator[Layout]:
    cells = audit.published.cells
    at = {(cell.table, cell.row, cell.column): lines[number] for number, cell in enumerate(cells)}
    for table in audit.published.tables:
        rows = [
            [Spot(text, at.get((table.name, row, column))) for column, text in enumerate(texts)]
            for row, texts in enumerate(table.rows)
        ]
        header = [_merged(row) for row in rows[: table.header_rows]]
        yield Layout(table, header, rows[table.header_rows :])


def _rival(contest: Contest, rival: Rival) -> str:
    return f"{rival.entry.cell.method.printed} {contest.own.shown(rival.value)}"


class Standing(NamedTuple):
    place: str
    own: str
    printed: str
    tuned: str
    setting: str
    outcome: str
    is_overtaken: bool


def standings_of(audit: Audit) -> list[Standing]:
    outcomes, rows = {1: "wins", 0: "ties", -1: "loses"}, []
    for contest in audit.contests:
        cell, trial = contest.own.cell, contest.tuned.trial
        before, after = (outcomes[contest.lead(each)] for each in (contest.printed, contest.tuned))
        rows.append(
            Standing(
                place=f"{_data_and_k(cell)}, {cell.metric.printed}",
                own=cell.value,
                printed=_rival(contest, contest.printed),
                tuned=_rival(contest, contest.tuned),
                setting=setting_of(trial) if trial else "as printed",
                outcome=after if before == after else f"{before} → {after}",
                is_overtaken=is_overtaken(contest),
            )
        )
    return rows


def names_read(audit: Audit) -> dict[str, dict[str, str]]:
    """Per kind of name: what each printed one was taken for."""
    found: dict[str, dict[str, str]] = {"Data sets": {}, "Methods": {}, "Metrics": {}}
    for cell in audit.published.cells:
        for names, name in zip(
            found.values(), (cell.dataset, cell.method, cell.metric), strict=True
        ):
            searched = f"{' or '.join(name.meanings)} (each was tried)" if name.meanings else ""
            names[name.printed] = name.ours or searched or "unknown"
    return found
