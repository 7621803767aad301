"""Give each claim a verdict."""

from dataclasses import dataclass

from replicate.claims.checks import CHECKS
from replicate.claims.evidence import Finding, NoEvidenceError, gather
from replicate.plan.claims import Claim
from replicate.tables import TableResult

VERDICTS = ("reproduced", "consistent", "differs", "not_comparable", "not_run")


@dataclass(frozen=True)
class Verdict:
    claim: Claim
    table: str | None
    verdict: str
    measured: str
    note: str
    in_cell: bool  # shown beside a table's value, and not as a line of its own
    rests_on_time: bool

    @property
    def published(self) -> str:
        return self.claim.published or self.claim.says

    @property
    def full_note(self) -> str:
        says = self.claim.says if self.claim.published else ""
        parts = (self.claim.place, says, self.note)
        return " ".join(part.rstrip(".") + "." for part in parts if part)


def judge(claim: Claim, results: dict[str, TableResult]) -> Verdict:
    """Also writes a published value, with its verdict, onto the score it belongs to."""
    table, shown = claim.table, None
    timed = bool(claim.protocol and claim.protocol.is_timed)
    try:
        evidence = gather(claim, results)
        table, shown = evidence.result.table.name, evidence.shown_score()
        finding = CHECKS[claim.check](claim, evidence)
    except NoEvidenceError as reason:
        finding = Finding(reason.verdict, "", str(reason))
    if shown:
        shown.published, shown.verdict = claim.published, finding.verdict
    note = f"{finding.note} {claim.remark if finding.verdict == 'differs' else ''}".strip()
    return Verdict(claim, table, finding.verdict, finding.measured, note, bool(shown), timed)
