"""Say of each cell that we could run whether our runs give it, and how firmly."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from replicate.analysis.audit.candidates import Candidate, Field, Reading
from replicate.analysis.audit.entries import Entry, Group
from replicate.analysis.audit.matching import (
    CUT_OFF,
    NOISE,
    ROUNDING,
    SCALE,
    Allowed,
    Axis,
    Explanation,
    Match,
    allowed_rows,
    chance_of,
    explanations,
    gaps,
    options,
    reach,
    variant_axis,
)
from replicate.analysis.audit.protocol import TableProtocol
from replicate.analysis.decision import Verdict
from replicate.analysis.samples import Floats

MOST_CHANCE = 0.05  # of a match that is `reproduced`
_MOST_CHANCE_APART = 0.01  # the same, if it departs from the table's protocol or its partition
_LEAST_OF_A_MATCH = 0.1  # with a higher chance, a match under such a protocol counts for nothing
_NEAR_THE_BEST = 0.2  # of the window: the paper's grid is not ours, so neither is its best value
_GROUPS_OF_A_HABIT = 2
_CLOSE_WEIGHTS = 1.0  # log odds, within which the table's usual statistic is preferred


@dataclass(frozen=True, eq=False)
class Ruling:
    """A verdict from the search, with the candidate that matches or else comes nearest."""

    entry: Entry
    verdict: Verdict
    candidate: Candidate | None = None
    reading: Reading | None = None
    column: int = 0  # of that reading, in the candidate's arrays
    chance: float | None = None  # of an exact match
    n_together: int = 1  # cells that the same candidate gives, this one included
    departures: tuple[tuple[Axis, str], ...] = ()  # from the table's protocol
    is_cut_off: bool = False
    is_apart: bool = False  # the group's other cells come from another candidate


class _Searched(NamedTuple):
    field: Field
    matches: Sequence[Match]


def _preferred(found: Sequence[Explanation], protocol: TableProtocol) -> Explanation | None:
    if not found or found[0].match.is_exact:
        return found[0] if found else None
    close = (each for each in found if each.weight > found[0].weight - _CLOSE_WEIGHTS)
    usual = (each for each in close if each.match.candidate.statistic is protocol.statistic)
    return next(usual, found[0])


def best_explanation(
    matches: Sequence[Match], protocol: TableProtocol, entry: Entry | None = None
) -> Explanation | None:
    """Under the leading protocol, unless another that is still open gives more of the cells."""
    best = None
    for allowed in protocol.leading, protocol.open:
        found = [each for each in explanations(matches, allowed) if not entry or each.hit_on(entry)]
        first = _preferred(found, protocol)
        if first and (
            best is None or (len(first.hits) > len(best.hits) and first.weight > best.weight)
        ):
            best = first
    return best


def _ruling(
    field: Field, entry: Entry, found: Explanation, protocol: TableProtocol, allowed: Allowed
) -> Ruling:
    """`allowed` is all that the search would have accepted in place of this explanation."""
    hit, match, axis = found.hit_on(entry), found.match, variant_axis(entry)
    assert hit
    variants = options(protocol.leading, axis, hit.variants) or options(allowed, axis, hit.variants)
    choices = {**match.choices, axis: variants[0]}
    column = field.column(variants[0], choices.get(NOISE, ""))
    chance = chance_of(field, entry, found, allowed) if match.is_exact else None
    departures = tuple(each for each in choices.items() if protocol.choices[each[0]] != each[1])
    # One of many runs can give a single value by luck, and then misses the row's other metrics.
    is_alone = len(found.hits) == 1 < match.n_cells and match.candidate.trial.random
    most_chance = MOST_CHANCE if allowed and not (departures or is_alone) else _MOST_CHANCE_APART
    is_firm = chance is not None and chance <= most_chance
    return Ruling(
        entry,
        Verdict.REPRODUCED if is_firm else Verdict.CONSISTENT,
        match.candidate,
        field.readings[column],
        column,
        chance,
        n_together=len(found.hits),
        departures=departures,
        is_cut_off=choices[ROUNDING] == CUT_OFF,
    )


def leading_column(field: Field, entry: Entry, protocol: TableProtocol) -> int:
    return field.column(protocol.choices[variant_axis(entry)], protocol.choices[NOISE])


def distances(field: Field, protocol: TableProtocol) -> Floats:
    """Per candidate: how far it lies from the group's cells, read in the table's way."""
    noise = protocol.choices[NOISE]
    per_entry = [
        gaps(field, entry, protocol.choices[variant_axis(entry)], noise) for entry in field.entries
    ]
    return np.asarray(np.minimum(per_entry, 1e6).sum(axis=0))


def _differs(
    field: Field, entry: Entry, protocol: TableProtocol, pinned: Candidate | None
) -> Ruling:
    column = leading_column(field, entry, protocol)
    is_usable = ~np.isnan(field.values[:, column])
    is_leading = is_usable & allowed_rows(field, protocol.leading)
    if not is_usable.any():
        return Ruling(entry, Verdict.NOT_RUN)
    if pinned is None or np.isnan(pinned.value[column]):
        rows = np.flatnonzero(is_leading if is_leading.any() else is_usable)
        nearest, is_pinned = (
            field.candidates[rows[distances(field, protocol)[rows].argmin()]],
            False,
        )
    else:
        nearest, is_pinned = pinned, True
    return Ruling(
        entry, Verdict.DIFFERS, nearest, field.readings[column], column, is_apart=is_pinned
    )


def _is_own_best(
    field: Field, ruling: Ruling, protocol: TableProtocol, pinned: Candidate, is_habit: bool
) -> bool:
    """Whether the paper may have printed this metric's best value over runs or settings."""
    entry = ruling.entry
    if entry.scoring.higher_is_better is None:
        return False
    sign = 1 if entry.scoring.higher_is_better else -1
    ours = sign * field.values[allowed_rows(field, protocol.leading), ruling.column]
    best = np.nanmax(ours, initial=-np.inf)
    is_near_the_best = sign * entry.value >= best - _NEAR_THE_BEST * reach(entry)
    is_better = sign * entry.value > sign * pinned.value[ruling.column]
    return bool(is_better and (is_habit or is_near_the_best or _is_firm_enough([ruling])))


def _within_protocol(
    searched: _Searched, protocol: TableProtocol, is_habit: bool
) -> dict[int, Ruling]:
    """`is_habit` tells that the table is known to print each metric's own best."""
    field, matches = searched
    allowed = protocol.open_to(field.entries[0].group)
    rulings, pinned = dict[int, Ruling](), None
    if main := best_explanation(matches, protocol):
        for hit in main.hits:
            rulings[hit.entry.number] = _ruling(field, hit.entry, main, protocol, allowed)
        n_firm = sum(each.verdict is Verdict.REPRODUCED for each in rulings.values())
        # One value of one run among many does not tell that the paper printed that run.
        if n_firm >= (2 if main.match.candidate.trial.random else 1):
            pinned = main.match.candidate
    for entry in (each for each in field.entries if each.number not in rulings):
        other = best_explanation(matches, protocol, entry)
        ruling = _ruling(field, entry, other, protocol, allowed) if other else None
        if ruling and (pinned is None or _is_own_best(field, ruling, protocol, pinned, is_habit)):
            is_firm = ruling.chance is not None and ruling.chance <= _MOST_CHANCE_APART
            verdict = Verdict.REPRODUCED if is_firm else Verdict.CONSISTENT
            rulings[entry.number] = replace(ruling, verdict=verdict, is_apart=True)
        else:
            rulings[entry.number] = _differs(field, entry, protocol, pinned)
    return rulings


def _departing(searched: _Searched, protocol: TableProtocol, n_given: int) -> list[Ruling]:
    """The rulings under any protocol at all, if that gives more of the group's cells."""
    found = explanations(searched.matches, {})
    found = [each for each in found if len(each.hits) > n_given]
    if not found:
        return []

    def n_departures(each: Explanation) -> int:
        return sum(protocol.choices[axis] != value for axis, value in each.match.choices.items())

    best = max(found, key=lambda each: each.weight - _CLOSE_WEIGHTS * n_departures(each))
    return [_ruling(searched.field, hit.entry, best, protocol, {}) for hit in best.hits]


def _is_shared(group: Group, scales: Mapping[Group, str | None]) -> bool:
    """Whether most other groups on its data, or of its method, depart to the same scaling."""
    for role in "dataset", "method":
        peers = [
            each for each in scales if each != group and getattr(each, role) == getattr(group, role)
        ]
        alike = sum(scales[each] == scales[group] for each in peers)
        if scales[group] and alike and 2 * alike >= len(peers):
            return True
    return False


def _is_firm_enough(rulings: Sequence[Ruling]) -> bool:
    return any(each.chance is not None and each.chance <= _LEAST_OF_A_MATCH for each in rulings)


def rulings_on(
    fields: Mapping[Group, Field], matches: Mapping[Group, Sequence[Match]], protocol: TableProtocol
) -> dict[int, Ruling]:
    """By entry number, for the groups of one scope."""
    rulings: dict[int, Ruling] = {}
    departing: dict[Group, list[Ruling]] = {}
    by_group = {group: _Searched(field, matches[group]) for group, field in fields.items()}
    strictly = {group: _within_protocol(each, protocol, False) for group, each in by_group.items()}
    n_apart = sum(
        any(each.is_apart and each.verdict is Verdict.REPRODUCED for each in own.values())
        for own in strictly.values()
    )
    is_habit = n_apart >= _GROUPS_OF_A_HABIT
    for group, searched in by_group.items():
        own = _within_protocol(searched, protocol, True) if is_habit else strictly[group]
        rulings |= own
        n_given = sum(each.verdict.confirms and not each.is_apart for each in own.values())
        is_all_given = all(each.verdict.confirms for each in own.values())
        departing[group] = _departing(searched, protocol, n_given)
        if is_all_given and not _is_firm_enough(departing[group]):
            departing[group] = []
    scales = {
        group: dict(found[0].departures).get(SCALE) if found else None
        for group, found in departing.items()
    }
    for group, found in departing.items():
        if _is_firm_enough(found) or _is_shared(group, scales):
            rulings |= {ruling.entry.number: ruling for ruling in found}
    return rulings
