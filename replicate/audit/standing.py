"""How the paper's own method stands against its baselines, as printed and once they are tuned."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from replicate.analysis.comparing import grouped
from replicate.audit.groups import Group, Value
from replicate.audit.protocol import allows
from replicate.audit.reruns import changes_in
from replicate.audit.search import Search
from replicate.config.specs import NoiseRule, Parameters
from replicate.published.paper import Paper, Statistic, Topic


class Tuned(NamedTuple):
    """A baseline at the best of our settings."""

    value: Value  # as printed
    score: float
    changes: Parameters


class Contest(NamedTuple):
    """The paper's method against the others, on one data set by one metric."""

    own: Value
    others: list[Value]
    tuned: list[Tuned]  # those of the others that we could tune

    @property
    def best_printed(self) -> Value:
        return max(self.others, key=lambda value: value.sign * value.number.value)

    @property
    def best_tuned(self) -> Tuned | None:
        return max(self.tuned, key=lambda tuned: self.own.sign * tuned.score, default=None)

    def lead_over(self, score: float) -> int:
        return lead(self.own, score)


def lead(value: Value, score: float) -> int:
    """1 if a printed value is better than a score, 0 if it ties at its digits, and else -1."""
    ahead = value.sign * (value.number.value - score) / value.number.unit
    return 0 if abs(ahead) <= 0.5 else 1 if ahead > 0 else -1


def lines_of(groups: Sequence[Group]) -> list[list[Value]]:
    """The sets of values that the tables compare: the methods, on one data set by one metric."""
    scoped = [(group.scope, value) for group in groups for value in group.values]

    def line_of(entry: tuple[str, Value]) -> object:
        scope, cell = entry[0], entry[1].cell
        return scope, cell.table, cell.dataset, cell.metric, cell.n_clusters, cell.statistic

    return [[value for _, value in line] for line in grouped(scoped, line_of).values()]


def own_methods(paper: Paper, groups: Sequence[Group]) -> list[str]:
    """As printed, the main one first.

    If the paper does not say: a method that we lack, that closes every table and is mostly best.
    """
    if stated := paper.stated(Topic.OWN_METHOD):
        return list(dict.fromkeys(statement.value for statement in stated))
    lines = [line for line in lines_of(groups) if len(line) > 1 and line[0].sign]
    last = {line[-1].cell.method for line in lines}
    n_best = sum(all(lead(line[-1], v.number.value) >= 0 for v in line) for line in lines)
    if len(last) != 1 or 2 * n_best <= len(lines):
        return []
    method = last.pop()
    return [] if method.ours or method.meanings else [method.printed]


def tuned_baselines(search: Search) -> dict[int, Tuned]:
    """By position. A random method counts with its mean, never with its luckiest run."""
    if search.pairs.empty:
        return {}
    protocol, subjects = search.protocol, search.space.subjects
    values = {v.position: v for group in search.space.groups.values() for v in group.values}
    allowed = {axis: table for axis, table in protocol.leading.items() if axis != "noise"}
    pairs = search.pairs[allows(allowed, search.pairs)]
    # Were noise dropped, a method could be tuned to score 1 by calling most rows noise.
    noise = protocol.choices["noise"].replace(str(NoiseRule.DROPPED), "")
    is_fair = pairs["noise"].astype(str) == pairs["position"].map(noise)
    is_fair &= ~pairs["is_random"] | pairs["statistic"].isin([Statistic.MEAN, Statistic.SINGLE])
    rising = [name for name in pairs["variant"].unique() if subjects.metric(name).needs_given_k]
    is_fair &= ~(pairs["finds_k"] & pairs["variant"].isin(rising))
    pairs = pairs[is_fair].assign(merit=lambda fair: fair["sign"] * fair["score"])
    best = pairs.sort_values("merit", ascending=False, kind="stable").drop_duplicates("position")
    return {
        pair.position: Tuned(
            values[pair.position], pair.score, changes_in(search.trial_of(pair).cell, subjects)
        )
        for pair in best.itertuples()
        if values[pair.position].uses_classes
    }


def contests_of(
    groups: Sequence[Group], own: Sequence[str], tuned: Mapping[int, Tuned]
) -> Iterator[Contest]:
    """The paper's methods never count against each other: the best of them stands for all."""
    for line in lines_of(groups):
        of_paper, others = _split(line, own)
        if of_paper and others and line[0].sign:
            best = max(of_paper, key=lambda value: value.sign * value.number.value)
            yield Contest(best, others, [tuned[v.position] for v in others if v.position in tuned])


def _split(line: Sequence[Value], own: Collection[str]) -> tuple[list[Value], list[Value]]:
    of_paper = [value for value in line if value.cell.method.printed in own]
    return of_paper, [value for value in line if value not in of_paper]
