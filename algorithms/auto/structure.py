"""Whether data with many columns is more than one cloud.

Points that form groups have nearer neighbours than the same data with its groups dissolved. There
are three ways to dissolve them, and each leaves one kind of single cloud as it is.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.stats import rankdata

from algorithms._types import Floats, Points
from algorithms.auto import rulers
from algorithms.auto.graph import CORE, TINY, Graph
from algorithms.kernels.exponential import logarithms

_MOST_POINTS = 400  # more would make the test notice slight bends and skews
_AXES = 8  # principal components in which directions are drawn
_DRAWS = 3

_SIGNIFICANCE = 2.5  # standard errors, against an ellipsoid and against shuffled columns
# The flat sides and corners of one cloud bring neighbours nearer than in an ellipsoid, by up to ...
_FROM_CORNERS = 0.08
# ... and skewed columns by up to ...
_FROM_SKEW = 0.17
# Between the two, this many standard errors must remain once each column is made normal.
_SIGNIFICANCE_IF_NORMAL = 0.75


class _Nearness(NamedTuple):
    """How much nearer the neighbours are than in dissolved data."""

    share: float  # ln of the ratio of the distances
    errors: float  # the same in standard errors


def structure(points: Points) -> float:
    """How clearly there are groups; 1 is the most that one cloud gives."""
    sample = points[np.random.default_rng(0).permutation(len(points))[:_MOST_POINTS]]
    as_given = _strength(sample)
    if as_given >= 1:
        return as_given
    # A column in large units can hide the groups that the others form.
    return max(as_given, _strength(rulers.z_scores(sample)))


def _strength(points: Points) -> float:
    """The weakest of the cases against each kind of cloud. It stops at one that fails."""
    rng = np.random.default_rng(0)
    ellipsoid = _against_ellipsoid(points, rng)
    strength = min(ellipsoid.errors / _SIGNIFICANCE, ellipsoid.share / _FROM_CORNERS)
    if strength >= 1:
        shuffled = _nearer_than(points, lambda: rng.permuted(points, axis=0))
        strength = min(strength, shuffled.errors / _SIGNIFICANCE)
    if strength >= 1 and ellipsoid.share < _FROM_SKEW:
        remaining = _against_ellipsoid(_with_normal_columns(points, rng), rng)
        strength = min(strength, remaining.errors / _SIGNIFICANCE_IF_NORMAL)
    return strength


def _normal_draws(shape: tuple[int, ...], rng: np.random.Generator) -> Floats:
    """Sums of twelve uniform numbers: normal enough, and the same on every processor."""
    return np.asarray(rng.random((12, *shape)).sum(axis=0) - 6)


def _with_normal_columns(points: Points, rng: np.random.Generator) -> Points:
    """Each value becomes the normal quantile of its rank. Equal values take their middle rank."""
    quantiles = np.sort(_normal_draws((_DRAWS**2, len(points)), rng)).mean(axis=0)
    ranks = np.ceil(rankdata(points, axis=0)).astype(np.int64, order="C")
    return np.asarray(quantiles[ranks - 1])


def _against_ellipsoid(points: Points, rng: np.random.Generator) -> _Nearness:
    main = rulers.as_given(points).place(points)[:, -_AXES:]
    return _nearer_than(main, lambda: _turned_at_random(main, rng))


def _turned_at_random(components: Points, rng: np.random.Generator) -> Points:
    """Each point in a random direction, at its Mahalanobis distance from the mean."""
    spreads = components.std(axis=0) + TINY
    radii = np.linalg.norm((components - components.mean(axis=0)) / spreads, axis=1, keepdims=True)
    directions = _normal_draws(components.shape, rng)
    turned = radii * directions / np.linalg.norm(directions, axis=1, keepdims=True)
    return np.asarray(turned * (spreads / (turned.std(axis=0) + TINY)))


def _nearer_than(points: Points, dissolved: Callable[[], Points]) -> _Nearness:
    by_chance = np.concatenate([_log_reach(dissolved()) for _ in range(_DRAWS)])
    error = float(by_chance.std()) / math.sqrt(len(points))
    share = float(by_chance.mean() - _log_reach(points).mean())
    return _Nearness(share, share / (error + TINY))


def _log_reach(points: Points) -> Floats:
    reach = Graph(points, CORE).distances(CORE)[:, -1]
    return logarithms(np.maximum(reach, reach.mean() / 100))  # shuffled rows can coincide
