"""Whether data with many columns is more than one cloud.

Points that form groups have nearer neighbours than the same data with its groups dissolved. There
are two ways to dissolve them, and each leaves one kind of single cloud as it is.
"""

import math
from collections.abc import Callable

import numpy as np

from algorithms._types import Floats, Points
from algorithms.auto.mixture import normal_draws
from algorithms.kernels.exponential import logarithms
from algorithms.kernels.kdtree import build_tree
from algorithms.kernels.neighbors import nearest_others

_MOST_POINTS = 400  # more would make the test notice slight bends and skews
_NEIGHBOR = 5
_AXES = 8  # principal components in which directions are drawn
_DRAWS = 3
_SIGNIFICANCE = 2.5  # standard errors
_TINY = 1e-150


def structure(points: Points, components: Points) -> float:
    """How clearly there are groups; 1 is the most that one cloud gives.

    `components` are the same points along their principal axes, the main one last.
    """
    rng = np.random.default_rng(0)
    sample = rng.permutation(len(points))[:_MOST_POINTS]
    points, components = points[sample], components[sample, -_AXES:]
    against_columns = _nearer_than(points, lambda: rng.permuted(points, axis=0))
    against_ellipsoid = _nearer_than(components, lambda: _turned_at_random(components, rng))
    return min(against_columns, against_ellipsoid) / _SIGNIFICANCE


def _turned_at_random(components: Points, rng: np.random.Generator) -> Points:
    """Each point in a random direction, at its Mahalanobis distance from the mean."""
    spreads = components.std(axis=0) + _TINY
    radii = np.linalg.norm((components - components.mean(axis=0)) / spreads, axis=1, keepdims=True)
    directions = normal_draws(components.shape, rng)
    turned = radii * directions / np.linalg.norm(directions, axis=1, keepdims=True)
    return np.asarray(turned * (spreads / (turned.std(axis=0) + _TINY)))


def _nearer_than(points: Points, dissolved: Callable[[], Points]) -> float:
    """By how many standard errors the neighbours are nearer than in dissolved data."""
    by_chance = np.concatenate([_log_reach(dissolved()) for _ in range(_DRAWS)])
    error = float(by_chance.std()) / math.sqrt(len(points))
    return float(by_chance.mean() - _log_reach(points).mean()) / (error + _TINY)


def _log_reach(points: Points) -> Floats:
    points = np.ascontiguousarray(points)
    neighbor = nearest_others(build_tree(points), _NEIGHBOR)[:, -1]
    reach = np.linalg.norm(points - points[neighbor], axis=1)
    return logarithms(np.maximum(reach, reach.mean() / 100 + _TINY))  # shuffled rows can coincide
