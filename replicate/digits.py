"""Print a metric's value."""

import math

from replicate.plan.specs import Metric


def formatted(metric: Metric, value: float, like: float | None = None) -> str:
    """The value with the decimals that suit it, or that suit `like`."""
    like = value if like is None else like
    if metric.decimals is not None:
        # Counts have one decimal only when they are means.
        is_count = metric.decimals == 1 and not metric.percent and like % 1 == value % 1 == 0
        return f"{value:z.{0 if is_count else metric.decimals}f}"
    if like and not 1e-3 <= abs(like) < 1e9:
        return f"{value:.{metric.significant - 1 if value == like else 1}e}"
    decimals = metric.significant - 1 - math.floor(math.log10(abs(like))) if like else 0
    return f"{value:z.{max(decimals, 0)}f}"
