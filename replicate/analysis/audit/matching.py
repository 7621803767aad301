"""Find the candidates that print as a group's cells, and how likely that is by chance."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from replicate.analysis.audit.candidates import Candidate, Field
from replicate.analysis.audit.entries import SHARES_OF_ROWS, Entry, Group
from replicate.analysis.audit.trials import Trial
from replicate.analysis.samples import Floats

Flags = NDArray[np.bool_]

WINDOW = 0.06  # how far to each side of a value its neighbours lie: absolute, or relative above 1
_MISS = 3.0  # the evidence against a candidate per cell that it misses: 1 cell in 20 is a slip
_RANGE_EVIDENCE = 0.2, 2.0  # the least and the most that lying within a range counts for
_OWN_MATCH_IF_SETTLED = 0.5
_HALF_WAY = 1e-6  # of a unit, so that a value exactly between two prints fits both


class Aspect(StrEnum):
    """What a paper may leave unsaid, in the order in which the audit settles it."""

    SCALE = "scale"
    VARIANT = "variant"  # of a printed metric
    ROUNDING = "rounding"
    NOISE = "noise"
    MEANING = "meaning"  # of a printed method
    VERSION = "version"  # of a printed data set


class Axis(NamedTuple):
    aspect: Aspect
    subject: str = ""  # the metric, method or data set


SCALE, ROUNDING, NOISE = Axis(Aspect.SCALE), Axis(Aspect.ROUNDING), Axis(Aspect.NOISE)
ROUNDED, CUT_OFF = "rounded", "cut off"
Allowed = Mapping[Axis, Collection[str]]  # an axis that is left out is free


def variant_axis(entry: Entry) -> Axis:
    return Axis(Aspect.VARIANT, entry.metric)


def choices_of(trial: Trial, group: Group) -> dict[Axis, str]:
    return {
        SCALE: trial.scale,
        Axis(Aspect.MEANING, group.method): trial.meaning,
        Axis(Aspect.VERSION, group.dataset): trial.version,
    }


def allows(allowed: Allowed, choices: Mapping[Axis, str]) -> bool:
    return all(axis not in allowed or value in allowed[axis] for axis, value in choices.items())


def options(allowed: Allowed, axis: Axis, among: Sequence[str]) -> list[str]:
    return [each for each in among if axis not in allowed or each in allowed[axis]]


def allowed_rows(field: Field, allowed: Allowed) -> Flags:
    group, verdicts = field.entries[0].group, dict[tuple[str, str, str], bool]()
    flags = []
    for trial in (candidate.trial for candidate in field.candidates):
        if (key := (trial.scale, trial.meaning, trial.version)) not in verdicts:
            verdicts[key] = allows(allowed, choices_of(trial, group))
        flags.append(verdicts[key])
    return np.array(flags, np.bool_)


def reach(entry: Entry) -> float:
    return WINDOW if entry.scoring.is_share else WINDOW * max(abs(entry.value), entry.unit)


def _step(entry: Entry, n_rows: int) -> float:
    """The gap between two values that any result could be printed as."""
    return max(entry.unit, 1 / n_rows) if entry.metric in SHARES_OF_ROWS else entry.unit


def _fits(field: Field, entry: Entry, column: int, rounding: str) -> Flags:
    """Per candidate: whether it could be printed as the entry is."""
    slack = _HALF_WAY * entry.unit
    if rounding == ROUNDED:
        below = above = entry.unit / 2 + slack
    else:  # towards zero
        below = entry.unit - slack if entry.value <= 0 else slack
        above = entry.unit - slack if entry.value >= 0 else slack
    reaches_up = field.highs[:, column] >= entry.value - below
    return reaches_up & (field.lows[:, column] <= entry.value + above)


class Hit(NamedTuple):
    entry: Entry
    variants: tuple[str, ...]  # under which the candidate prints as the entry
    evidence: float  # log odds against a chance match, had nothing else been tried


@dataclass(frozen=True, eq=False)
class Match:
    """A candidate that gives some of a group's cells."""

    candidate: Candidate
    choices: Mapping[Axis, str]
    hits: tuple[Hit, ...]
    n_cells: int
    crowding: float  # the log of how many candidates as natural as this one lie near

    @property
    def is_exact(self) -> bool:
        return self.candidate.statistic is None

    def hits_under(self, allowed: Allowed) -> list[Hit]:
        if not allows(allowed, self.choices):
            return []
        return [hit for hit in self.hits if options(allowed, variant_axis(hit.entry), hit.variants)]

    def weight(self, hits: Sequence[Hit]) -> float:
        """The log odds that the paper ran this, roughly."""
        found = max(sum(hit.evidence for hit in hits) - self.crowding, _RANGE_EVIDENCE[0])
        return found - _MISS * (self.n_cells - len(hits))


def _evidence(field: Field, candidate: Candidate, entry: Entry, column: int) -> float:
    if candidate.statistic is None:
        return max(math.log(2 * reach(entry) / _step(entry, field.n_rows)), _RANGE_EVIDENCE[0])
    width = candidate.high[column] - candidate.low[column] + entry.unit
    # A range says little, and the ranges of one set of runs say much the same.
    return float(np.clip(math.log(4 * reach(entry) / width), *_RANGE_EVIDENCE)) / len(field.entries)


def _crowding(field: Field, row: int, hit: Hit, noise: str, same_scale: Flags) -> float:
    if not field.is_exact[row]:
        return 0.0
    rivals = field.is_exact & same_scale & (field.ranks <= field.ranks[row])
    values = field.values[rivals, field.column(hit.variants[0], noise)]
    near = values[np.abs(values - hit.entry.value) <= reach(hit.entry) + hit.entry.unit]
    # Each further stage is also less natural in itself.
    return math.log(len(np.unique(near.round(9)))) + float(field.ranks[row]) / 2


def matches_in(field: Field) -> Iterator[Match]:
    """The most natural candidate for each protocol and each set of cells that any gives."""
    entries, group = field.entries, field.entries[0].group
    scales = np.array([candidate.trial.scale for candidate in field.candidates])
    asked = [(entry, variant) for entry in entries for variant in entry.scoring.readings]
    for noise, rounding in product(field.noises, (ROUNDED, CUT_OFF)):
        columns = [field.column(variant, noise) for _, variant in asked]
        fits = np.column_stack(
            [_fits(field, each[0], at, rounding) for each, at in zip(asked, columns, strict=True)]
        )
        rows, seen = np.flatnonzero(fits.any(axis=1)), set()
        for row in rows[np.argsort(field.ranks[rows], kind="stable")]:
            candidate = field.candidates[row]
            choices = choices_of(candidate.trial, group) | {ROUNDING: rounding}
            if len(field.noises) > 1:
                choices[NOISE] = noise
            signature = (*choices.values(), candidate.statistic, fits[row].tobytes())
            if signature in seen:
                continue
            seen.add(signature)
            fitting = [each for each, fit in zip(asked, fits[row], strict=True) if fit]
            hits = []
            for entry in entries:
                if variants := tuple(variant for each, variant in fitting if each is entry):
                    column = field.column(variants[0], noise)
                    hits.append(Hit(entry, variants, _evidence(field, candidate, entry, column)))
            crowding = _crowding(field, row, hits[0], noise, scales == candidate.trial.scale)
            yield Match(candidate, choices, tuple(hits), len(entries), crowding)


class Explanation(NamedTuple):
    match: Match
    hits: list[Hit]
    weight: float

    def hit_on(self, entry: Entry) -> Hit | None:
        return next((hit for hit in self.hits if hit.entry is entry), None)


def explanations(matches: Sequence[Match], allowed: Allowed) -> list[Explanation]:
    """The weightiest first, and among equals the most natural."""
    found = [(match, match.hits_under(allowed)) for match in matches]
    weighed = [Explanation(match, hits, match.weight(hits)) for match, hits in found if hits]
    return sorted(weighed, key=lambda each: -each.weight)


def _printed_as(values: Floats, entry: Entry, rounding: str) -> Floats:
    units = values / entry.unit
    return np.round(units) if rounding == ROUNDED else np.trunc(units * (1 + 1e-12))


def chance_of(field: Field, entry: Entry, explanation: Explanation, allowed: Allowed) -> float:
    """The share of wrong values near the entry's that the search would have matched as well.

    A rival is any allowed partition, from as early in the search, that gives the same other cells.
    """
    others = [hit.entry for hit in explanation.hits if hit.entry is not entry]
    rank = explanation.match.candidate.rank
    eligible = field.is_exact & (field.ranks <= rank) & allowed_rows(field, allowed)

    def columns_of(each: Entry, noise: str) -> list[int]:
        variants = options(allowed, variant_axis(each), each.scoring.readings)
        return [field.column(variant, noise) for variant in variants]

    covered: set[float] = set()
    noises = options(allowed, NOISE, field.noises) or field.noises
    for noise, rounding in product(noises, options(allowed, ROUNDING, (ROUNDED, CUT_OFF))):
        rivals = eligible.copy()
        for other in others:
            rivals &= np.any(
                [_fits(field, other, at, rounding) for at in columns_of(other, noise)], 0
            )
        values = field.values[rivals][:, columns_of(entry, noise)].ravel()
        near = values[np.abs(values - entry.value) <= reach(entry) + entry.unit / 2]
        covered.update(_printed_as(near, entry, rounding).tolist())
    n_wrong = len(covered - {round(entry.value / entry.unit)})
    n_neighbours = 2 * math.floor(reach(entry) / _step(entry, field.n_rows) + _HALF_WAY)
    # The match itself could be a wrong value's, though less so once the scaling is settled.
    scalings = {each.removesuffix("_sample") for each in allowed.get(SCALE, ())}
    own = _OWN_MATCH_IF_SETTLED if len(scalings) == 1 else 1
    return min((n_wrong + own) / (n_neighbours + 1), 1.0)


def gaps(field: Field, entry: Entry, variant: str, noise: str) -> Floats:
    """Per candidate: how far it is from the entry, or infinity where it has no value."""
    column = field.column(variant, noise)
    outside = np.maximum(field.lows[:, column] - entry.value, entry.value - field.highs[:, column])
    return np.nan_to_num(np.maximum(outside, 0) / reach(entry), nan=np.inf, posinf=np.inf)
