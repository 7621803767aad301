"""Give each claim a verdict, from the results frame."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from replicate.analysis.cases import Case
from replicate.analysis.checks import CHECKS, contested, on_runs
from replicate.analysis.comparing import grouped
from replicate.analysis.decision import Decision, Verdict
from replicate.analysis.estimates import affordable_runs
from replicate.analysis.printed_values import (
    Company,
    Printed,
    is_left_to_chance,
    is_suspect,
    runs_for_value,
    value,
)
from replicate.analysis.samples import Sample, samples_of
from replicate.analysis.summary import Mark, mean_row_key
from replicate.config.specs import Table
from replicate.published.claims import OWN_PAPER, Check, Claim
from replicate.published.numbers import Print, PrintedNumber, Rounding, numbers_of
from replicate.published.paper import Statistic

# Those of the claims frame that users get. An audit's have both.
CLAIM_COLUMNS = ("id", "published", "measured", "verdict", "note")
AUDIT_COLUMNS = ("dataset", "method", "metric", "protocol", "n_clusters", "value")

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
    is_percentage: bool = False  # and it stands beside a share of ours


class _Evidence(NamedTuple):
    case: Case
    samples: list[Sample]
    obstacle: Decision | None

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
            return _Evidence(case, [], case.obstacle or Decision(Verdict.NOT_RUN, note=reason))
        samples.append(sample)
    return _Evidence(case, samples, case.obstacle)


def _print_of(evidence: _Evidence) -> Print:
    claim, samples = evidence.case.claim, evidence.samples
    is_share = samples[0].metric.is_share
    return Print(claim.published, (claim.paper, claim.place), claim.metric, is_share, claim.percent)


def _with_number(evidence: _Evidence, number: PrintedNumber) -> _Evidence:
    claim = evidence.case.claim
    if claim.paper != OWN_PAPER and evidence.samples[0].metric.percent:  # YAML is in our units
        number = replace(number.as_percentage(True), is_unit_unsure=False)
    if claim.decimals is not None:
        number = replace(number, unit=10.0**-claim.decimals / number.factor)
    if claim.cut_off:
        number = replace(number, roundings=(Rounding.NEAREST, Rounding.DOWN))
    return evidence._replace(case=replace(evidence.case, claim=replace(claim, number=number)))


def _with_numbers(gathered: list[_Evidence]) -> list[_Evidence]:
    """Read each printed value together with the rest of its table."""
    unread = {
        position: evidence
        for position, evidence in enumerate(gathered)
        if evidence.samples and not evidence.samples[0].metric.clock
        if not (evidence.case.claim.is_in_words or evidence.case.claim.number)
    }
    numbers = numbers_of(list(map(_print_of, unread.values())))
    read = dict(zip(unread, map(_with_number, unread.values(), numbers), strict=True))
    return [read.get(position, evidence) for position, evidence in enumerate(gathered)]


def _gather(cases: Sequence[Case], runs: pd.DataFrame) -> list[_Evidence]:
    by_table: dict[Table | None, _Samples] = {}
    for table in dict.fromkeys(case.source for case in cases if case.source and case.cells):
        samples = samples_of(runs[runs["table"] == table.name], table.metrics)
        by_table[table] = {(sample.cell, sample.column): sample for sample in samples}
    return _with_numbers([_evidence(case, by_table.get(case.source, {})) for case in cases])


def _printed_table(claim: Claim) -> tuple[str, str | None]:
    """What shares the risk of a false `differs`."""
    return claim.paper, claim.table or claim.place


def _company(values: Sequence[_Evidence]) -> Company:
    """Suspects count by cell, since only different cells have runs of their own."""
    suspects = {
        samples[0].cell
        for case, samples, _ in values
        if len(samples) == 1 and is_suspect(case.claim, samples, len(values))
    }
    return Company(len(values), max(len(suspects), 1))


def _companies(gathered: Sequence[_Evidence]) -> list[Company]:
    left_to_chance = (each for each in gathered if each.is_chance_value)
    by_table = grouped(left_to_chance, lambda each: _printed_table(each.case.claim))
    companies = {table: _company(values) for table, values in by_table.items()}
    return [companies.get(_printed_table(each.case.claim), Company()) for each in gathered]


def _runs_needed(evidence: _Evidence, company: Company) -> list[tuple[Sample, int]]:
    claim, samples = evidence.case.claim, evidence.samples
    if evidence.is_chance_value:
        count = runs_for_value(claim, samples, company)
        return [(sample, count) for sample in samples]
    if claim.is_in_words and not evidence.obstacle:
        return [(sample, affordable_runs(sample)) for sample in contested(claim, samples)]
    return []


def runs_wanted(cases: Sequence[Case], runs: pd.DataFrame) -> dict[str, int]:
    """By cell: how many runs these verdicts need, where it has fewer. Then ask again."""
    gathered = _gather(cases, runs)
    wanted: dict[str, int] = {}
    for evidence, company in zip(gathered, _companies(gathered), strict=True):
        for sample, count in _runs_needed(evidence, company):
            if sample.place["is_random"] and count > len(sample.values) + len(sample.extra):
                wanted[sample.cell] = max(wanted.get(sample.cell, count), count)
    return wanted


def _decision(evidence: _Evidence, company: Company) -> Decision:
    claim, samples = evidence.case.claim, evidence.samples
    if evidence.obstacle:
        return evidence.obstacle
    if claim.check is Check.VALUE:
        decision = value(claim, samples, company)
    else:
        decision = CHECKS[claim.check](claim, samples)
    rebuilt = dict.fromkeys(s.place["method"] for s in samples if s.place["reconstruction"])
    basis = on_runs(samples) if claim.is_in_words and decision.measured else ""
    notes = [decision.note, basis, *(f"{name} is a reconstruction." for name in rebuilt)]
    if decision.verdict is Verdict.DIFFERS:
        notes.append(claim.remark)
    return decision._replace(note=" ".join(filter(None, notes)))


def _cell_beside(evidence: _Evidence) -> str:
    claim, samples = evidence.case.claim, evidence.samples
    if not samples or claim.is_in_words:
        return ""
    is_extreme = claim.statistic in (Statistic.MIN, Statistic.MAX, Statistic.BEST)
    if is_extreme and is_left_to_chance(samples):  # the table shows a mean
        return ""
    if len(samples) == 1:
        return samples[0].cell
    means = {mean_row_key(sample.place["setting"], sample.method_label) for sample in samples}
    return means.pop() if len(means) == 1 and not claim.datasets else ""


def _is_percentage(evidence: _Evidence) -> bool:
    claim, samples = evidence.case.claim, evidence.samples
    if not (claim.number and samples) or samples[0].metric.percent:
        return False
    return Printed.of(claim, samples[0].metric, samples[0].value).number.is_percentage


def _judgement(evidence: _Evidence, decision: Decision) -> Judgement:
    claim, table = evidence.case.claim, evidence.case.table
    parts = claim.place, claim.says if claim.published else "", decision.note
    return Judgement(
        id=claim.id,
        published=claim.published or claim.says,
        measured=decision.measured,
        verdict=decision.verdict,
        note=" ".join(f"{part.rstrip('.')}." for part in parts if part),
        paper=claim.paper,
        table=table.name if table else "",
        dataset=", ".join(claim.datasets),
        method=claim.method or "",
        metric=claim.metric,
        place=claim.place,
        says=claim.says,
        reason=decision.note,
        has_value=bool(claim.published),
        is_detail=claim.is_detail,
        is_timed=bool(claim.protocol and claim.protocol.is_timed),
        cell=_cell_beside(evidence),
        is_percentage=_is_percentage(evidence),
    )


def claims_frame(judgements: Sequence[Judgement]) -> pd.DataFrame:
    frame = pd.DataFrame(judgements, columns=Judgement._fields)
    return frame.assign(verdict=[each.verdict.value for each in judgements])


def decisions_on(cases: Sequence[Case], runs: pd.DataFrame) -> list[Decision]:
    """`runs` must have all that `runs_wanted` asks for."""
    gathered = _gather(cases, runs)
    return list(map(_decision, gathered, _companies(gathered)))


def judge(cases: Sequence[Case], runs: pd.DataFrame) -> pd.DataFrame:
    """Those decisions, as the claims frame."""
    gathered = _gather(cases, runs)
    decisions = list(map(_decision, gathered, _companies(gathered)))
    return claims_frame(list(map(_judgement, gathered, decisions)))


def judgements_in(claims: pd.DataFrame) -> list[Judgement]:
    if claims.empty:
        return []
    rows = (Judgement(*row) for row in zip(*(claims[n] for n in Judgement._fields), strict=True))
    return [row._replace(verdict=Verdict(row.verdict)) for row in rows]


def marks_for(judgements: Sequence[Judgement], table: str) -> dict[tuple[str, str], Mark]:
    """By cell and column: the printed values that belong beside a table's scores."""
    return {
        (each.cell, each.metric): Mark(
            each.published + "%" * each.is_percentage, each.verdict.value
        )
        for each in judgements
        if each.cell and each.table == table
    }
