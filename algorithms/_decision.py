"""Read a curve or a decision graph the way a person would."""

import math

import numpy as np

from algorithms._types import Floats, Ints


def falling_order(values: Floats) -> Ints:
    """Positions from the largest value down; ties go to the lower position."""
    order = np.argsort(-values)  # fast, but it orders ties by processor
    if (np.diff(values[order]) == 0).any():
        return np.argsort(-values, kind="stable")
    return order


def knee(values: Floats) -> int:
    """How many values lie up to the point where their rising curve is farthest below its chord."""
    curve = np.sort(values)
    sag = np.linspace(curve[0], curve[-1], len(curve)) - curve
    past_the_knee = int(sag[::-1].argmax())  # of equal sags, the last counts
    return len(curve) - past_the_knee


def count_peaks(heights: Floats) -> int:
    """How many values stand above the largest ratio between neighbours in falling order.

    Only the top √n (at least 10, at most half) can be peaks: ratios in the tail are noise.
    """
    most = min(max(10, math.isqrt(len(heights))), len(heights) // 2)
    top = np.sort(heights)[::-1][: most + 1]
    top = top[top > 0]
    if len(top) < 2:
        return len(top)
    ratios = top[:-1] / top[1:]
    return int(ratios.argmax()) + 1
