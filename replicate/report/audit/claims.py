"""A row for each printed cell, with the reason for its verdict."""

from collections import Counter
from collections.abc import Iterator

import pandas as pd

from replicate.analysis.audit.judging import Ruling
from replicate.analysis.audit.result import Audit, CellResult
from replicate.analysis.decision import Verdict
from replicate.analysis.verdicts import Judgement, claims_frame
from replicate.config.specs import with_values
from replicate.published.claims import OWN_PAPER
from replicate.published.paper import PublishedCell
from replicate.report.audit.words import STATISTICS, choice_in_words, joined, protocol_of
from replicate.report.phrases import counted

_SHOWN_BEYOND_PRINT = 2  # decimals
_SMALLEST_CHANCE_SHOWN = 0.001


def measured_of(result: CellResult) -> str:
    ruling = result.ruling
    if ruling is None or ruling.candidate is None:
        return ""
    return ruling.entry.shown(ruling.candidate.value[ruling.column], _SHOWN_BEYOND_PRINT)


def _range(ruling: Ruling) -> str:
    candidate = ruling.candidate
    assert candidate and candidate.statistic
    low, high = (
        ruling.entry.shown(ends[ruling.column]) for ends in (candidate.low, candidate.high)
    )
    statistic = STATISTICS[candidate.statistic].replace(
        "several", str(ruling.entry.cell.runs or "several")
    )
    span = low if low == high else f"{low} to {high}"
    return f"{statistic} gives {span}, by {candidate.trial.runs:,} runs of ours"


def _of_match(ruling: Ruling, audit: Audit) -> Iterator[str]:
    if ruling.chance is None:
        yield f"The method is random, and {_range(ruling)}."
    else:
        others = ruling.n_together - 1
        shared = f", with {counted(others, 'other metric')} of the same partition" if others else ""
        chance = f"{100 * ruling.chance:.2g}%"
        odds = "under 0.1%" if ruling.chance < _SMALLEST_CHANCE_SHOWN else f"about {chance}"
        yield f"Equal at the digits printed{shared}; a wrong value would match in {odds} of cases."
    if ruling.is_apart:
        yield "The other metrics printed with it come from another run or setting."
    if departures := [choice_in_words(*each, audit) for each in ruling.departures]:
        yield f"Unlike most of the table, it takes {joined(departures)}."


def _of_mismatch(result: CellResult, ruling: Ruling) -> Iterator[str]:
    assert ruling.candidate
    if ruling.is_apart:
        yield "The partition that gives the other metrics printed with it has another value here."
    else:
        tried = counted(result.effort.n_settings, "setting")
        yield f"None of {tried} gives it under a protocol that fits the table."
    if ruling.candidate.statistic:
        yield f"At the nearest, {_range(ruling)}."
    if result.effort.is_cut_short:
        yield "The search reached its limit; audit.effort=5 takes it further."


def _sentences(result: CellResult, audit: Audit) -> Iterator[str]:
    ruling, objection, verdict = result.ruling, result.objection, result.verdict
    if objection and verdict is Verdict.IMPOSSIBLE:
        yield objection.note
    elif ruling and verdict.confirms:
        yield from _of_match(ruling, audit)
    elif ruling and verdict is Verdict.DIFFERS:
        yield from _of_mismatch(result, ruling)
    elif result.obstacle:
        yield result.obstacle.note
    if objection and not objection.is_proven and not verdict.confirms:
        yield objection.note
    if ruling and ruling.candidate and ruling.candidate.trial.method in audit.reconstructions:
        yield f"{ruling.candidate.trial.method} is a reconstruction."
    if result.entry and result.entry.factor > 1 and not result.cell.percent and ruling:
        yield "Read as a percentage."
    for copy in audit.copies:
        if any(result.entry is entry for pair in copy.pairs for entry in pair):
            yield copy.remark


def _ids(cells: tuple[PublishedCell, ...]) -> Iterator[str]:
    has_several_tables, seen = len({cell.table for cell in cells}) > 1, Counter[str]()
    for cell in cells:
        method = with_values(str(cell.method), dict(cell.parameters))
        table = cell.table if has_several_tables else None
        parts = [OWN_PAPER, table, cell.dataset, method, cell.metric]
        name = "/".join(str(each) for each in (*parts, cell.n_clusters, cell.statistic) if each)
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name}/{seen[name]}"


def _judgement(claim_id: str, result: CellResult, audit: Audit) -> Judgement:
    cell, reason = result.cell, " ".join(_sentences(result, audit))
    return Judgement(
        id=claim_id,
        published=cell.value,
        measured=measured_of(result),
        verdict=result.verdict,
        note=f"{cell.table}. {reason}",
        paper=OWN_PAPER,
        table="",
        dataset=cell.dataset.ours or cell.dataset.printed,
        method=cell.method.ours or cell.method.printed,
        metric=cell.metric.ours or cell.metric.printed,
        place=cell.table,
        says="",
        reason=reason,
        has_value=True,
        is_detail=False,
        is_timed=False,
        cell="",
    )


def claims_of(audit: Audit) -> pd.DataFrame:
    """The claims frame, with the further column `protocol`."""
    named = zip(_ids(audit.published.cells), audit.results, strict=True)
    frame = claims_frame([_judgement(claim_id, result, audit) for claim_id, result in named])
    return frame.assign(protocol=[protocol_of(result.ruling) for result in audit.results])
