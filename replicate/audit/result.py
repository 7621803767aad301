"""All that an audit found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from replicate.analysis.decision import Decision, Verdict
from replicate.audit.checks.finding import Finding, Level
from replicate.audit.choices import Choice
from replicate.audit.groups import Group, Value
from replicate.audit.panel import PanelScores
from replicate.audit.reruns import Rerun
from replicate.audit.standing import Contest
from replicate.published.paper import Paper


class Audited(NamedTuple):
    """One printed value."""

    value: Value
    decision: Decision
    rerun: Rerun | None

    @property
    def verdict(self) -> Verdict:
        return self.decision.verdict


def audited_values(
    groups: Sequence[Group],
    decisions: Mapping[int, Decision],
    reruns: Mapping[int, Rerun],
    findings: Sequence[Finding],
) -> list[Audited]:
    """A proof overrules any other verdict, unless one of our own runs gives the value."""
    proven = (finding for finding in reversed(findings) if finding.level is Level.PROVEN)
    proofs = {value: finding.message for finding in proven for value in finding.values}
    audited = []
    for value in sorted((v for group in groups for v in group.values), key=lambda v: v.position):
        decision, rerun = decisions[value.position], reruns.get(value.position)
        if value in proofs and not (rerun and rerun.is_equal):
            decision = Decision(Verdict.IMPOSSIBLE, decision.measured, proofs[value])
        audited.append(Audited(value, decision, rerun))
    return audited


@dataclass(frozen=True, eq=False)
class Audit:
    paper: Paper
    values: Sequence[Audited]  # in the order of the printed cells
    findings: Sequence[Finding]
    choices: Sequence[Choice]
    own: Sequence[str]  # the paper's own methods, as printed
    contests: Sequence[Contest]
    panel: Mapping[str, PanelScores]  # by printed metric
    failures: Mapping[str, str]  # by method as printed, where none of its runs on some data ended
    titles: Mapping[str, str]  # of our data sets, methods and metrics

    def with_verdict(self, *verdicts: Verdict) -> list[Audited]:
        return [audited for audited in self.values if audited.verdict in verdicts]
