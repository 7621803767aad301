"""Give each claim a verdict, from the results frame."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from replicate.analysis.cases import Case
from replicate.analysis.checks import CHECKS
from replicate.analysis.findings import Finding, Verdict
from replicate.analysis.printed_values import is_left_to_chance, runs_for_value, value
from replicate.analysis.samples import Sample, samples_of
from replicate.analysis.summary import Mark, mean_row_key
from replicate.config.specs import Table
from replicate.published.cells import Statistic
from replicate.published.claims import Check, Claim

_Samples = dict[tuple[str, str], Sample]  # by cell and column


class Judgement(NamedTuple):
    """A row of the claims frame."""

    id: str
    published: str  # the printed value, or else the claim's words
    measured: str
    verdict: Verdict
    note: str  # with the place in the paper, and the words of a claim that has a value
    paper: str
    table: str  # of ours; "" if none has the cell
    dataset: str
    method: str
    metric: str
    place: str
    says: str
    reason: str  # the note, without the place and the words
    has_value: bool
    is_detail: bool
    is_timed: bool
    cell: str  # of the score that the printed value belongs beside, if there is one


class _Evidence(NamedTuple):
    case: Case
    samples: list[Sample]
    obstacle: Finding | None

    @property
    def is_chance_value(self) -> bool:
        is_value = self.case.claim.check is Check.VALUE and not self.obstacle
        return is_value and is_left_to_chance(self.samples)


def _evidence(case: Case, of_table: _Samples) -> _Evidence:
    samples, column = [], case.claim.metric
    for cell in case.cells:
        sample = of_table.get((cell.key, column))
        if sample is None or sample.failed or math.isnan(sample.value):
            reason = f"{cell.method_label} on {cell.data.name} failed, or has no {column}."
            return _Evidence(case, [], Finding(Verdict.NOT_RUN, note=reason))
        samples.append(sample)
    return _Evidence(case, samples, case.obstacle)


def _gather(cases: Sequence[Case], runs: pd.DataFrame) -> list[_Evidence]:
    by_table: dict[Table | None, _Samples] = {}
    for table in dict.fromkeys(case.table for case in cases if case.table and case.cells):
        samples = samples_of(runs[runs["table"] == table.name], table.metrics)
        by_table[table] = {(sample.cell, sample.column): sample for sample in samples}
    return [_evidence(case, by_table.get(case.table, {})) for case in cases]


def _printed_table(claim: Claim) -> tuple[str, str | None]:
    """What shares the risk of a false `differs`: a paper's table, or all that the user gave."""
    return claim.paper, claim.table


def _values_left_to_chance(gathered: Sequence[_Evidence]) -> Counter[tuple[str, str | None]]:
    return Counter(_printed_table(each.case.claim) for each in gathered if each.is_chance_value)


def runs_wanted(cases: Sequence[Case], runs: pd.DataFrame) -> dict[str, int]:
    """By cell: how many runs its verdicts need, where it has fewer. Ask again once it has them."""
    gathered = _gather([case for case in cases if case.claim.check is Check.VALUE], runs)
    n_values, wanted = _values_left_to_chance(gathered), dict[str, int]()
    for case, samples, _ in (each for each in gathered if each.is_chance_value):
        count = runs_for_value(case.claim, samples, n_values[_printed_table(case.claim)])
        for sample in samples:
            if count and sample.place["is_random"]:
                wanted[sample.cell] = max(wanted.get(sample.cell, 0), count)
    return wanted


def _finding(evidence: _Evidence, n_values: int) -> Finding:
    claim, samples = evidence.case.claim, evidence.samples
    if evidence.obstacle:
        return evidence.obstacle
    if claim.check is Check.VALUE:
        finding = value(claim, samples, n_values)
    else:
        finding = CHECKS[claim.check](claim, samples)
    rebuilt = dict.fromkeys(s.place["method"] for s in samples if s.place["reconstruction"])
    notes = [finding.note, *(f"{name} is a reconstruction." for name in rebuilt)]
    if finding.verdict is Verdict.DIFFERS:
        notes.append(claim.remark)
    return finding._replace(note=" ".join(filter(None, notes)))


def _cell_beside(evidence: _Evidence) -> str:
    claim, samples = evidence.case.claim, evidence.samples
    if evidence.obstacle or claim.check not in (Check.VALUE, Check.OPTIMUM):
        return ""
    is_extreme = claim.statistic in (Statistic.MIN, Statistic.MAX, Statistic.BEST)
    if is_extreme and is_left_to_chance(samples):  # the table shows a mean
        return ""
    if len(samples) == 1:
        return samples[0].cell
    means = {mean_row_key(sample.place["setting"], sample.method_label) for sample in samples}
    return means.pop() if len(means) == 1 and not claim.datasets else ""


def _judgement(evidence: _Evidence, finding: Finding) -> Judgement:
    claim, table = evidence.case.claim, evidence.case.table
    parts = claim.place, claim.says if claim.published else "", finding.note
    return Judgement(
        id=claim.id,
        published=claim.published or claim.says,
        measured=finding.measured,
        verdict=finding.verdict,
        note=" ".join(f"{part.rstrip('.')}." for part in parts if part),
        paper=claim.paper,
        table=table.name if table else "",
        dataset=", ".join(claim.datasets),
        method=claim.method or "",
        metric=claim.metric,
        place=claim.place,
        says=claim.says,
        reason=finding.note,
        has_value=bool(claim.published),
        is_detail=claim.is_detail,
        is_timed=bool(claim.protocol and claim.protocol.is_timed),
        cell=_cell_beside(evidence),
    )


def claims_frame(judgements: Sequence[Judgement]) -> pd.DataFrame:
    frame = pd.DataFrame(judgements, columns=Judgement._fields)
    return frame.assign(verdict=[each.verdict.value for each in judgements])


def judge(cases: Sequence[Case], runs: pd.DataFrame) -> pd.DataFrame:
    """The claims frame. `runs` must have all that `runs_wanted` asks for."""
    gathered = _gather(cases, runs)
    n_values = _values_left_to_chance(gathered)
    findings = [_finding(each, n_values[_printed_table(each.case.claim)]) for each in gathered]
    return claims_frame(list(map(_judgement, gathered, findings)))


def judgements_in(claims: pd.DataFrame) -> list[Judgement]:
    if claims.empty:
        return []
    rows = (Judgement(*row) for row in zip(*(claims[n] for n in Judgement._fields), strict=True))
    return [row._replace(verdict=Verdict(row.verdict)) for row in rows]


def marks_for(judgements: Sequence[Judgement], table: str) -> dict[tuple[str, str], Mark]:
    """By cell and column: the printed values that belong beside a table's scores."""
    return {
        (each.cell, each.metric): Mark(each.published, each.verdict.value)
        for each in judgements
        if each.cell and each.table == table
    }
