"""Print a metric's value."""

import math

from replicate.config.specs import Metric

_SMALLEST_PLAIN, _LARGEST_PLAIN = 1e-3, 1e9  # beyond these, powers of ten are used


def formatted(metric: Metric, value: float, like: float | None = None) -> str:
    """The value with the decimals that suit it, or that suit `like`."""
    like = value if like is None else like
    if metric.decimals is not None:
        # Counts have one decimal only when they are means.
        is_count = metric.decimals == 1 and not metric.percent and like % 1 == value % 1 == 0
        decimals = 0 if is_count else metric.decimals
        return f"{value:z.{decimals}f}"
    if not math.isfinite(like):
        return str(value)
    if like and not _SMALLEST_PLAIN <= abs(like) < _LARGEST_PLAIN:
        decimals = metric.significant - 1 if value == like else 1
        return f"{value:.{decimals}e}"
    decimals = metric.significant - 1 - math.floor(math.log10(abs(like))) if like else 0
    return f"{value:z.{max(decimals, 0)}f}"
