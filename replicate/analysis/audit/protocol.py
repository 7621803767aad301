"""Choose the one protocol that best explains a whole table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from replicate.analysis.audit.entries import Group
from replicate.analysis.audit.matching import Allowed, Aspect, Axis, Match, explanations
from replicate.analysis.samples import Floats
from replicate.published.paper import Statistic

_DECISIVE = 3.0  # log odds: an option is ruled out once another is 20 times as likely
_SUGGESTIVE = 0.5
_FOR_THE_USUAL = 0.25  # log odds, which break a tie in favour of an axis's first option


@dataclass(frozen=True, eq=False)
class Ballot:
    """The evidence for each option on one axis."""

    options: Sequence[str]
    by_group: Mapping[Group, Floats]

    @cached_property
    def totals(self) -> Floats:
        totals = sum(self.by_group.values(), np.zeros(len(self.options)))
        totals[0] += _FOR_THE_USUAL
        return totals

    @property
    def leader(self) -> str:
        return self.options[int(self.totals.round(9).argmax())]

    def open_options(self, without: Group | None = None) -> list[str]:
        """Those not ruled out, the likeliest first. A group may not vouch for itself."""
        totals = self.totals - self.by_group[without] if without else self.totals
        likeliest_first = np.argsort(-totals.round(9), kind="stable")
        kept = [self.options[at] for at in likeliest_first if totals[at] > totals.max() - _DECISIVE]
        return list(dict.fromkeys([self.leader, *kept]))

    @property
    def has_evidence(self) -> bool:
        """Whether any cell tells the options apart."""
        return any(np.ptp(evidence) > _FOR_THE_USUAL for evidence in self.by_group.values())


@dataclass(frozen=True, eq=False)
class TableProtocol:
    ballots: Mapping[Axis, Ballot]
    statistic: Statistic | None = None  # that best explains the random methods' values

    @cached_property
    def choices(self) -> dict[Axis, str]:
        return {axis: ballot.leader for axis, ballot in self.ballots.items()}

    @cached_property
    def leading(self) -> Allowed:
        return {axis: (value,) for axis, value in self.choices.items()}

    @cached_property
    def open(self) -> dict[Axis, list[str]]:
        return {axis: ballot.open_options() for axis, ballot in self.ballots.items()}

    def open_to(self, group: Group) -> dict[Axis, list[str]]:
        """The options that the rest of the table leaves open, and those that the whole does."""
        return {
            axis: list(dict.fromkeys(self.open[axis] + ballot.open_options(group)))
            if group in ballot.by_group
            else self.open[axis]
            for axis, ballot in self.ballots.items()
        }


def _support(matches: Sequence[Match], allowed: Allowed) -> float:
    weights = (match.weight(hits) for match in matches if (hits := match.hits_under(allowed)))
    return max(max(weights, default=0.0), 0.0)


def _has_a_say(axis: Axis, group: Group, matches: Sequence[Match]) -> bool:
    subjects = {Aspect.MEANING: group.method, Aspect.VERSION: group.dataset}
    return bool(matches) and subjects.get(axis.aspect, axis.subject) == axis.subject


def _usual_statistic(
    matches: Mapping[Group, Sequence[Match]], leading: Allowed
) -> Statistic | None:
    """Among the groups that only a range explains."""
    votes: dict[Statistic, float] = {}
    for own in matches.values():
        found = explanations(own, leading)
        if found and not found[0].match.is_exact:
            best = {each.match.candidate.statistic: each.weight for each in reversed(found)}
            for statistic, weight in best.items():
                if statistic:
                    votes[statistic] = votes.get(statistic, 0.0) + max(weight, 0.0)
    if len(votes) > 1 and max(votes.values()) - sorted(votes.values())[-2] < _SUGGESTIVE:
        return None
    return max(votes, key=votes.__getitem__, default=None)


def best_protocol(
    axes: Mapping[Axis, Sequence[str]], matches: Mapping[Group, Sequence[Match]]
) -> TableProtocol:
    """Settle one axis after another, with those not yet settled left free. Usual options first."""
    settled: dict[Axis, tuple[str]] = {}
    ballots = {}
    for axis in sorted(axes, key=lambda axis: list(Aspect).index(axis.aspect)):
        by_group = {
            group: np.array([_support(own, {**settled, axis: (each,)}) for each in axes[axis]])
            for group, own in matches.items()
            if len(axes[axis]) > 1 and _has_a_say(axis, group, own)
        }
        ballots[axis] = Ballot(axes[axis], by_group)
        settled[axis] = (ballots[axis].leader,)
    return TableProtocol(ballots, _usual_statistic(matches, settled))
