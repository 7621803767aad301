"""The messages of affinity propagation (Frey and Dueck, 2007)."""

import math
from typing import Any

import numpy as np

from algorithms._types import Floats, Ints, Points
from algorithms.kernels.distances import squared
from algorithms.kernels.jit import inline, kernel


@kernel
def squared_distances(points: Points) -> Floats:
    table = np.empty((len(points), len(points)))
    for i in range(len(points)):
        for k in range(len(points)):
            table[i, k] = squared(points, i, points, k)
    return table


@inline
def _update_responsibilities(
    similarity: Floats, availability: Floats, responsibility: Floats, damping: float
) -> None:
    """For one point i: r(i, k) = s(i, k) - the highest a(i, j) + s(i, j) of any other j."""
    best, first, second = 0, -math.inf, -math.inf
    for k in range(len(similarity)):
        offer = availability[k] + similarity[k]
        if offer > second:
            if offer > first:
                best, first, second = k, offer, first
            else:
                second = offer
    for_best = damping * responsibility[best] + (1 - damping) * (similarity[best] - second)
    for k in range(len(similarity)):
        responsibility[k] = damping * responsibility[k] + (1 - damping) * (similarity[k] - first)
    responsibility[best] = for_best


@inline
def _update_availabilities(
    i: int, support: Floats, responsibility: Floats, availability: Floats, damping: float
) -> None:
    """For one point i: a(i, k) = k's support from the others, and at most 0 unless k is i."""
    for_itself = damping * availability[i] + (1 - damping) * (support[i] - responsibility[i])
    for k in range(len(support)):
        from_others = support[k] - max(responsibility[k], 0.0)
        availability[k] = damping * availability[k] + (1 - damping) * min(from_others, 0.0)
    availability[i] = for_itself


@inline
def _add_support(i: int, responsibility: Floats, support: Floats) -> None:
    """The support of k is r(k, k), plus every positive r(i, k) of another point."""
    for_itself = support[i] + responsibility[i]
    for k in range(len(support)):
        support[k] += max(responsibility[k], 0.0)
    support[i] = for_itself


@kernel
def pass_messages(
    similarity: Floats,
    responsibility: Floats,
    availability: Floats,
    support: Floats,
    is_exemplar: Any,
    damping: float,
) -> bool:
    """A round of `find_exemplars` on given similarities. Returns whether the exemplars changed."""
    next_support, changed = np.zeros(len(support)), False
    for i in range(len(support)):
        _update_availabilities(i, support, responsibility[i], availability[i], damping)
        chooses_itself = availability[i, i] + responsibility[i, i] > 0
        changed |= chooses_itself != is_exemplar[i]
        is_exemplar[i] = chooses_itself
        _update_responsibilities(similarity[i], availability[i], responsibility[i], damping)
        _add_support(i, responsibility[i], next_support)
    for k in range(len(support)):
        support[k] = next_support[k]
    return changed


@kernel
def find_exemplars(
    distances: Floats, copies: Ints, prices: Floats, damping: float, patience: int, max_iter: int
) -> Ints:
    """The exemplars once they have stayed the same for `patience` rounds; none if they never do.

    The similarity s(i, k) is -copies[i] * distances[i, k]. The preference s(k, k) is -prices[k].
    """
    n = len(distances)
    responsibility, availability = np.zeros((n, n)), np.zeros((n, n))
    similarity, is_exemplar = np.empty(n), np.zeros(n, np.bool_)
    support, steady_rounds = np.zeros(n), 0
    for _ in range(max_iter):
        # A point's availabilities are brought up to date only when its turn comes in the next
        # round. That way each round passes over the tables once.
        next_support, changed = np.zeros(n), False
        for i in range(n):
            _update_availabilities(i, support, responsibility[i], availability[i], damping)
            chooses_itself = availability[i, i] + responsibility[i, i] > 0
            changed |= chooses_itself != is_exemplar[i]
            is_exemplar[i] = chooses_itself
            for k in range(n):
                similarity[k] = -copies[i] * distances[i, k]
            similarity[i] = -prices[i]
            _update_responsibilities(similarity, availability[i], responsibility[i], damping)
            _add_support(i, responsibility[i], next_support)
        support = next_support
        steady_rounds = 1 if changed else steady_rounds + 1
        if steady_rounds >= patience and is_exemplar.any():
            return np.flatnonzero(is_exemplar)
    return np.empty(0, np.int64)
