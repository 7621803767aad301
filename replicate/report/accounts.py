"""A few sentences per paper, from its verdicts: what held, what did not, and what is open."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from replicate.analysis.comparing import grouped
from replicate.analysis.verdicts import Judgement
from replicate.published.papers import Paper
from replicate.report.contents import Contents
from replicate.report.display import Names, names_in

_MOST_PHRASES = 6  # in one sentence
_MOST_REASONS = 2
_FEW_VALUES = 2  # in one place of the paper: these are told one by one, and more are counted


@dataclass(frozen=True)
class _Outcome:
    lead: str
    verb: str
    has: Callable[[Judgement], bool]


_UNCHECKED = _Outcome(
    "Not checked", "could not be checked", lambda each: not each.verdict.is_decided
)
_OUTCOMES = (
    _Outcome("Held", "held", lambda each: each.verdict.confirms),
    _Outcome(
        "Did not hold",
        "did not hold",
        lambda each: each.verdict.is_decided and not each.verdict.confirms,
    ),
    _UNCHECKED,
)


@dataclass(frozen=True)
class Account:
    paper: Paper
    tally: str
    findings: list[tuple[str, str]]  # a lead such as "Held", and its sentences

    @property
    def title(self) -> str:
        return self.paper.title or self.paper.name


def _joined(parts: Sequence[str]) -> str:
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if parts[1:] else parts[0]


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _in_words(claims: Sequence[Judgement]) -> Iterator[str]:
    """Claims that differ only in their last word share a phrase."""
    sayings = dict.fromkeys(each.says or each.id for each in claims)
    for start, group in grouped(sayings, lambda says: says.rpartition(" ")[0]).items():
        yield f"{start} {_joined([says.rpartition(' ')[2] for says in group])}".strip()


def _values(claims: Sequence[Judgement], of_paper: Sequence[Judgement]) -> Iterator[str]:
    for place, group in grouped(claims, lambda each: each.place).items():
        if len(group) <= _FEW_VALUES and all(each.says and each.measured for each in group):
            yield from (f"{j.says} ({j.published}; here {j.measured})" for j in group)
            continue
        printed = sum(each.has_value and each.place == place for each in of_paper)
        share = f"{len(group):,} of " if len(group) < printed else ""
        yield f"{share}{_counted(printed, 'printed value')}" + (f" ({place})" if place else "")


def _finding(claims: Sequence[Judgement], of_paper: Sequence[Judgement], names: Names) -> str:
    phrases = [
        *_values([each for each in claims if each.has_value], of_paper),
        *_in_words([each for each in claims if not each.has_value]),
    ]
    if len(phrases) > _MOST_PHRASES + 1:
        phrases[_MOST_PHRASES:] = ["and more"]
    return names.in_prose("; ".join(phrases)) + "."


def _reasons(claims: Sequence[Judgement]) -> list[str]:
    """The commonest."""
    groups = grouped([each for each in claims if each.reason], lambda each: each.reason)
    reasons = sorted(groups, key=lambda reason: -len(groups[reason]))
    others = ["claims.csv has the other reasons."] if reasons[_MOST_REASONS:] else []
    return reasons[:_MOST_REASONS] + others


def _account(paper: Paper, claims: Sequence[Judgement], names: Names) -> Account:
    counts, findings = [], []
    for outcome in _OUTCOMES:
        if group := [each for each in claims if outcome.has(each)]:
            counts.append(f"{len(group):,} {outcome.verb}")
            reasons = _reasons(group) if outcome is _UNCHECKED else []
            findings.append((outcome.lead, " ".join([_finding(group, claims, names), *reasons])))
    tally = f"Of {_counted(len(claims), 'claim')} in this run, {_joined(counts)}."
    return Account(paper, tally, findings)


def accounts_of(contents: Contents) -> list[Account]:
    """In the order of the tables. A claim's details per data set are not counted."""
    claims = [each for each in contents.judgements if not each.is_detail]
    papers, accounts = {paper.name: paper for paper in contents.papers}, []
    for name, group in grouped(claims, lambda each: each.paper).items():
        paper = papers.get(name) or Paper(name, "The published table")
        tables = [each.table for each in contents.tables if each.table.paper in (name, None)]
        accounts.append(_account(paper, group, names_in(tables)))
    return accounts
