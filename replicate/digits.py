"""Print a metric's value."""

import math

from replicate.plan.specs import Metric


def decimals_for(metric: Metric, value: float) -> int:
    if metric.decimals is not None:
        # Counts have one decimal only when they are means.
        return (
            0 if metric.decimals == 1 and not metric.percent and value % 1 == 0 else metric.decimals
        )
    if not math.isfinite(value) or value == 0:
        return 0
    return max(metric.significant - 1 - math.floor(math.log10(abs(value))), 0)


def formatted(metric: Metric, value: float, like: float | None = None) -> str:
    """The value with the decimals that suit it, or that suit `like`."""
    like = value if like is None else like
    if metric.decimals is None and like and not 1e-3 <= abs(like) < 1e9:
        return f"{value:.{metric.significant - 1 if value == like else 1}e}"
    decimals = decimals_for(metric, like) or (metric.decimals or 0) * bool(value % 1)
    return f"{value:z.{decimals}f}"
