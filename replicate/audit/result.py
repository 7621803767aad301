"""All that an audit found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from replicate.analysis.decision import Decision, Verdict
from replicate.audit.checks.finding import Finding
from replicate.audit.groups import Value
from replicate.audit.reruns import Rerun
from replicate.audit.standing import Contest
from replicate.audit.statements import Choice
from replicate.published.paper import Paper


class Audited(NamedTuple):
    """One printed value."""

    value: Value
    decision: Decision
    rerun: Rerun | None

    @property
    def verdict(self) -> Verdict:
        return self.decision.verdict


@dataclass(frozen=True, eq=False)
class Audit:
    paper: Paper
    values: Sequence[Audited]  # in the order of the printed cells
    findings: Sequence[Finding]
    choices: Sequence[Choice]
    own: Sequence[str]  # the paper's own methods, as printed
    contests: Sequence[Contest]
    failures: Mapping[str, str]  # by method as printed, where none of its runs on some data ended
    titles: Mapping[str, str]  # of our data sets, methods and metrics

    def with_verdict(self, *verdicts: Verdict) -> list[Audited]:
        return [audited for audited in self.values if audited.verdict in verdicts]
