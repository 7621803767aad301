"""All that an audit found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from replicate.analysis.audit.copies import Copy
from replicate.analysis.audit.entries import Entry
from replicate.analysis.audit.judging import Ruling
from replicate.analysis.audit.premises import Objection
from replicate.analysis.audit.protocol import TableProtocol
from replicate.analysis.audit.standing import Contest
from replicate.analysis.decision import Decision, Verdict
from replicate.errors import listing
from replicate.published.paper import Paper, PublishedCell


class Effort(NamedTuple):
    """What the search did for one group."""

    n_settings: int = 0
    is_cut_short: bool = False


@dataclass(frozen=True, eq=False)
class CellResult:
    cell: PublishedCell
    entry: Entry | None = None  # None if its metric is not one that the audit can use
    obstacle: Decision | None = None  # why our runs say nothing of it
    ruling: Ruling | None = None
    objection: Objection | None = None
    effort: Effort = Effort()  # noqa: RUF009 (it is immutable)

    @property
    def is_confirmed(self) -> bool:
        return self.ruling is not None and self.ruling.verdict.confirms

    @property
    def verdict(self) -> Verdict:
        """Of values that cannot hold together, one that our runs firmly give is not to blame."""
        if self.ruling and self.ruling.verdict is Verdict.REPRODUCED:
            return Verdict.REPRODUCED
        if self.objection and self.objection.is_proven:
            return Verdict.IMPOSSIBLE
        if self.ruling and (self.is_confirmed or not self.obstacle):
            return self.ruling.verdict
        return self.obstacle.verdict if self.obstacle else Verdict.NOT_RUN


@dataclass(frozen=True, eq=False)
class Audit:
    published: Paper
    results: Sequence[CellResult]  # in the order of the printed cells
    protocols: Mapping[str, TableProtocol]  # by scope
    titles: Mapping[str, str]  # of our data sets, methods and metrics
    copies: Sequence[Copy] = ()
    proposed: str | None = None
    contests: Sequence[Contest] = ()
    reconstructions: frozenset[str] = frozenset()

    @property
    def own_name(self) -> str:
        """Of the paper's method as printed, with the variants that did best somewhere."""
        names = sorted({contest.own.cell.method.printed for contest in self.contests})
        return f"the best of {listing(names, 5)}" if len(names) > 1 else "".join(names)

    def title(self, name: str) -> str:
        return self.titles.get(name, name)
