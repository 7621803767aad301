"""The score of a border between two parts, and the merging of parts across the weakest borders.

The score is the log odds that the parts are different clusters: a weighted sum of measures, none
of which has a unit. Lengths and spacings are logarithms; `auto.pieces` defines them.
"""

import math
import sys
from typing import NamedTuple

import numpy as np

from algorithms._types import Floats, Ints, Points
from algorithms.kernels.exponential import logarithm
from algorithms.kernels.jit import helper, kernel

_SMALLEST = sys.float_info.min


class Pieces(NamedTuple):
    totals: (
        Points  # over each piece's points: 1, spacing, core distance, squared length, coordinates
    )
    peaks: Floats  # each piece's least wide spacing
    sides: Ints  # per border: its two pieces
    # Over each border's links: how many are close, wide and mutual, their weights, and the
    # weighted spacings and wide spacings of their ends.
    sums: Points
    # The least of their lengths: as they are, raised to their ends' core distances,
    # raised to their ends' wide spacings, and less their sparser end's spacing.
    least: Points


class Measures(NamedTuple):
    constant: float
    size: float  # of the smaller side
    separation: float  # of the means, against the sides' spreads
    # A long, narrow gap leaves many wide links, but few close or mutual ones.
    close_links: float
    wide_links: float
    mutual_links: float
    # The shortest way across, against the spacing of the sparser side, its peak or the border.
    gap_to_side: float
    gap_to_peak: float
    core_gap_to_side: float
    core_gap_to_border: float
    wide_gap_to_border: float
    thinning: float  # the border's spacing against that of the denser side
    # Chance leaves wider gaps in a thin band than in a plump shape.
    plump_gap: float
    plump_valley: float


class Merges(NamedTuple):
    """A row per merge, in their order."""

    parts: Ints  # the one that stays, and the one that joins it
    measures: Points
    scores: Floats
    gaps: Floats  # the shortest link across


@helper
def _tempered(length: float) -> float:
    """asinh(2 · length) / 2: the same near zero, but one far link cannot outweigh all else."""
    return (
        math.copysign(logarithm(2 * abs(length) + math.sqrt(4 * length * length + 1)), length) / 2
    )


@helper
def _variance(totals: Floats) -> float:
    """Summed over the columns."""
    variance = totals[3] / totals[0]
    for total in totals[4:]:
        variance -= (total / totals[0]) * (total / totals[0])
    return max(variance, _SMALLEST)


@kernel
def plumpness(totals: Floats) -> float:
    """The room that some points fill against their variance: about 0 if round, less if thin."""
    size, spacing = totals[0], totals[1] / totals[0]
    dimension = 3 if len(totals[4:]) > 2 else 2  # one column is a line on a plane
    return _tempered(spacing + logarithm(size) / dimension - logarithm(_variance(totals)) / 2 - 1)


@helper
def _measures_of(pieces: Pieces, border: int) -> Measures:
    a, b = pieces.sides[border]
    first, second = pieces.totals[a], pieces.totals[b]
    close, wide, mutual, weight, spacings, wide_spacings = pieces.sums[border]
    gap, core_gap, wide_gap, local_gap = pieces.least[border]
    sparser = max(first[1] / first[0], second[1] / second[0])
    denser = min(first[1] / first[0], second[1] / second[0])
    peak = max(pieces.peaks[a], pieces.peaks[b])
    plump = max(plumpness(first), plumpness(second))
    squared_distance = 0.0
    for column in range(4, len(first)):
        offset = first[column] / first[0] - second[column] / second[0]
        squared_distance += offset * offset
    spread = _variance(first) + _variance(second)
    return Measures(
        constant=1.0,
        size=logarithm(min(first[0], second[0])),
        separation=squared_distance / (squared_distance + spread),
        close_links=math.sqrt(close),
        wide_links=math.sqrt(wide),
        mutual_links=math.sqrt(mutual),
        gap_to_side=_tempered(gap - sparser),
        gap_to_peak=_tempered(gap - peak),
        core_gap_to_side=_tempered(core_gap - sparser),
        core_gap_to_border=_tempered(core_gap - spacings / weight),
        wide_gap_to_border=_tempered(wide_gap - wide_spacings / weight),
        thinning=_tempered(spacings / weight - denser),
        plump_gap=plump * _tempered(local_gap),
        plump_valley=plump * _tempered(wide_gap - peak),
    )


@kernel
def merge_all(pieces: Pieces, weights: Floats, merges: Merges) -> None:
    """Fill `merges`. `pieces` is used up."""
    scores = np.empty(len(pieces.sides))
    borders = np.arange(len(scores))  # those that are left
    for place in range(len(scores)):
        scores[place] = _score(pieces, place, weights)
    border_with = np.full(len(pieces.totals), -1)  # per piece: its border with the merged one
    for step in range(len(merges.parts)):
        weakest = borders[0]
        for border in borders:
            if scores[border] < scores[weakest]:
                weakest = border
        stays, joins = pieces.sides[weakest]
        merges.parts[step, 0], merges.parts[step, 1] = stays, joins
        merges.scores[step], merges.gaps[step] = scores[weakest], pieces.least[weakest, 0]
        for place, measure in enumerate(_measures_of(pieces, weakest)):
            merges.measures[step, place] = measure
        for column in range(pieces.totals.shape[1]):
            pieces.totals[stays, column] += pieces.totals[joins, column]
        pieces.peaks[stays] = min(pieces.peaks[stays], pieces.peaks[joins])
        borders = borders[: _join_borders(pieces, borders, weakest, border_with)]
        for other, border in enumerate(border_with):
            if border >= 0:
                scores[border], border_with[other] = _score(pieces, border, weights), -1


@helper
def _score(pieces: Pieces, border: int, weights: Floats) -> float:
    score = 0.0
    for place, measure in enumerate(_measures_of(pieces, border)):
        score += weights[place] * measure
    return score


@helper
def _join_borders(pieces: Pieces, borders: Ints, gone: int, border_with: Ints) -> int:
    """Give the two sides of `gone` one border with each neighbour, and count the borders left."""
    stays, joins = pieces.sides[gone]
    left = 0
    for border in borders:
        a, b = pieces.sides[border, 0], pieces.sides[border, 1]
        if border == gone:
            continue
        a, b = stays if a == joins else a, stays if b == joins else b
        other = b if a == stays else a if b == stays else -1
        if other >= 0:
            twin = border_with[other]
            if twin >= 0:
                for column, value in enumerate(pieces.sums[border]):
                    pieces.sums[twin, column] += value
                for column, value in enumerate(pieces.least[border]):
                    pieces.least[twin, column] = min(pieces.least[twin, column], value)
                continue
            pieces.sides[border, 0], pieces.sides[border, 1] = stays, other
            border_with[other] = border
        borders[left] = border
        left += 1
    return left
