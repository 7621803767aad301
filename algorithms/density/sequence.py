"""DPCSA's density, which sorts all of a row's distances, computed only where it decides.

Write ρ = H + T, for the terms of the nearest few rows and for the rest, whose weights sum to W.
The m-th distances of two rows differ by at most their own distance d, and exp(-x) has a slope of
at most 1. So their T differ by at most W d, and where their H differ by more, H says which is
denser. Rows in a comparison that H leaves open get their exact T. The others get an estimate that
also changes by at most W d, and so keeps every comparison that H has settled.
"""

from typing import Any

import numpy as np

from algorithms._types import Floats, Ints
from algorithms.density.base import Data
from algorithms.density.peaks import Peaks, peaks_of
from algorithms.spaces.scans import decay

_FULL_WEIGHT = 5  # nearest rows
_LISTED = 63
_ROUNDING = 1e-12
_FEW_ROWS = 500  # up to here, sorting everything is as quick


def _weights(n_rows: int) -> Floats:
    """By place in a row's sorted distances, where the row itself is first."""
    weights: Floats = 1 / np.maximum(np.arange(n_rows) - _FULL_WEIGHT, 1) ** 2
    weights[0] = 0
    return weights


def _exact(data: Data, points: Ints) -> Floats:
    weights = _weights(len(data.X))

    def density(rows: Ints, block: Floats) -> Any:
        block.sort(axis=1)
        return (decay(block) * weights).sum(axis=1)

    densities: Floats = data.rows.scan(density, data.first_row[points])
    return densities


def sequence_peaks(data: Data, n_centers: int) -> Peaks:
    """Every parent and δ is exact, and so is ρ wherever it could make a centre."""
    everyone = data.points.everyone
    if len(data.X) <= _FEW_ROWS or data.metric == "cosine":  # which has no triangle inequality
        return peaks_of(data.points, _exact(data, everyone))
    near, weights = data.neighbors(_LISTED), _weights(len(data.X))
    others, distances = data.point_of[near.rows[data.first_row]], near.distances[data.first_row]
    head = (decay(distances) * weights[1 : _LISTED + 1]).sum(axis=1)
    slope = weights[_LISTED + 1 :].sum()
    is_open = np.zeros(len(head), bool)

    def compare(points: Ints, lengths: Floats, rivals: Ints = everyone) -> Any:
        """Mark the open comparisons up to the nearest rival that is surely denser."""
        lead, margin = head[rivals] - head[points, None], slope * lengths + _ROUNDING
        to_denser = lengths.min(axis=1, where=lead > margin, initial=np.inf)
        line, place = np.nonzero((np.abs(lead) <= margin) & (lengths <= to_denser[:, None]))
        is_open[points[line]] = is_open[np.broadcast_to(rivals, lead.shape)[line, place]] = True
        return to_denser

    beyond_list = compare(everyone, distances, others) >= distances[:, -1]
    data.points.scan(compare, np.flatnonzero(beyond_list))
    is_open[head.argmax()] = True
    known = np.flatnonzero(is_open)
    exact = _exact(data, known)
    tails, anchors = exact - head[known], data.points.among(known)
    density = head + data.points.scan(lambda _, d: (tails + slope * d).min(axis=1), to=anchors)
    density[known] = exact
    peaks = peaks_of(data.points, density)

    least_height = np.sort(head * peaks.delta)[-n_centers]
    contenders = np.flatnonzero(((head + slope) * peaks.delta >= least_height) & ~is_open)
    density[contenders] = _exact(data, contenders)
    return peaks
