"""Judge a printed number against our runs."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from replicate.analysis.chance import Interval, Protocol, likely_range, reduced, runs_wanted
from replicate.analysis.digits import formatted
from replicate.analysis.findings import Finding, Verdict
from replicate.analysis.samples import Sample
from replicate.config.specs import Better, Metric
from replicate.published.cells import Statistic
from replicate.published.claims import OWN_PAPER, Claim

_ROUNDING = 1e-9  # of a unit, so that a value exactly half-way between two prints fits both
_SHOWN_BEYOND_PRINT = 2  # decimals


class Printed(NamedTuple):
    """A printed number, in the metric's units."""

    interval: Interval  # of the values that would be printed so
    factor: float  # from the printed units to the metric's
    exponent: int  # of the last printed digit
    note: str

    def shown(self, value: float) -> str:
        """One of our values, in the printed units and to a few more digits."""
        value /= self.factor
        decimals = max(_SHOWN_BEYOND_PRINT - self.exponent, 0)
        is_count = self.exponent == 0 and value % 1 == 0
        return f"{value:z.{0 if is_count else decimals}f}"


def _units(claim: Claim, metric: Metric, ours: float) -> tuple[float, str]:
    """The factor from the printed units to the metric's, and a note if it is not 1."""
    value = float(claim.published)
    if metric.percent:
        is_share = claim.paper == OWN_PAPER and not claim.percent and 0 < value <= 1 < ours
        return (100, "Read as a share, not a percentage.") if is_share else (1, "")
    is_share_of_ours = metric.bounds[1] == 1
    if is_share_of_ours and (claim.percent or abs(value) > 1):
        return 0.01, "Read as a percentage."
    return 1, ""


def printed_of(claim: Claim, metric: Metric, ours: float) -> Printed:
    number = Decimal(claim.published)
    exponent = int(number.as_tuple().exponent) if claim.decimals is None else -claim.decimals
    factor, note = _units(claim, metric, ours)
    value, unit = factor * float(number), factor * 10.0**exponent * (1 + _ROUNDING)
    below = unit if claim.cut_off and value < 0 else unit / 2
    above = unit if claim.cut_off and value >= 0 else unit / 2
    return Printed(Interval(value - below, value + above), factor, exponent, note)


def protocol_of(claim: Claim, metric: Metric, n_values: int) -> Protocol:
    statistic = claim.statistic
    if statistic is Statistic.BEST:
        statistic = Statistic.MIN if metric.better is Better.LOWER else Statistic.MAX
    return Protocol(statistic, 1 if statistic is Statistic.SINGLE else claim.runs, n_values)


def _our_value(samples: Sequence[Sample], statistic: Statistic) -> float:
    """Of the repeats that the table shows."""
    if statistic in (Statistic.MEAN, Statistic.SINGLE):
        return float(np.mean([sample.value for sample in samples]))
    per_cell = np.array([reduced(statistic, sample.present) for sample in samples])
    return float(reduced(statistic, per_cell))


def is_left_to_chance(samples: Sequence[Sample]) -> bool:
    return any(sample.place["is_random"] for sample in samples) and not samples[0].metric.clock


def runs_for_value(claim: Claim, samples: Sequence[Sample], n_values: int) -> int:
    """How many runs each of the claim's random cells needs; 0 if it has enough."""
    metric = samples[0].metric
    if not is_left_to_chance(samples):
        return 0
    protocol = protocol_of(claim, metric, n_values)
    ours = _our_value(samples, protocol.statistic)
    printed = printed_of(claim, metric, ours).interval
    if printed.meets(Interval(ours, ours)):
        return 0
    random = [sample for sample in samples if sample.place["is_random"]]
    made = min(len(sample.values) + len(sample.extra) for sample in random)
    # Runs that failed, and cells that need but one, count as made.
    pools = [np.resize(sample.all_runs, max(made, len(sample.all_runs))) for sample in samples]
    lower_is_better = None if metric.better is None else metric.better is Better.LOWER
    wanted = runs_wanted(pools, protocol, printed, lower_is_better)
    return wanted if wanted > made else 0


def _by_chance(samples: Sequence[Sample], protocol: Protocol, printed: Printed) -> Finding:
    metric, pools = samples[0].metric, [sample.all_runs for sample in samples]
    likely = likely_range(pools, protocol, protocol.risk)
    low, high = (formatted(metric, end / printed.factor) for end in likely)
    what = "one run" if protocol.runs == 1 else f"the {protocol.statistic} of {protocol.runs} runs"
    note = f"By {max(map(len, pools)):,} runs of ours, {what} per cell gives {low} to {high}."
    verdict = Verdict.CONSISTENT if likely.meets(printed.interval) else Verdict.DIFFERS
    return Finding(verdict, note=note)


def value(claim: Claim, samples: Sequence[Sample], n_values: int) -> Finding:
    """`n_values` is how many values of the same table are left to chance."""
    metric = samples[0].metric
    protocol = protocol_of(claim, metric, n_values)
    ours = _our_value(samples, protocol.statistic)
    if metric.clock:
        return Finding(Verdict.NOT_COMPARABLE, formatted(metric, ours), "Timed on another machine.")
    printed = printed_of(claim, metric, ours)
    if printed.interval.meets(Interval(ours, ours)):
        finding = Finding(Verdict.REPRODUCED)
    elif is_left_to_chance(samples):
        finding = _by_chance(samples, protocol, printed)
    else:
        finding = Finding(Verdict.DIFFERS)
    return Finding(finding.verdict, printed.shown(ours), f"{finding.note} {printed.note}".strip())


def optimum(claim: Claim, samples: Sequence[Sample]) -> Finding:
    """A lowest possible value. To stay above it is our failing, and no fault of the paper's."""
    lowest = min(float(sample.present.min()) for sample in samples)
    printed = printed_of(claim, samples[0].metric, lowest)
    measured = printed.shown(lowest)
    if lowest < printed.interval.low:
        return Finding(Verdict.DIFFERS, measured, "One of our runs lies below it.")
    runs = np.concatenate([sample.present for sample in samples])
    if reached := int((runs <= printed.interval.high).sum()):
        return Finding(Verdict.REPRODUCED, measured, f"{reached} of {len(runs)} runs reach it.")
    excess = 100 * (lowest / (printed.factor * float(claim.published)) - 1)
    note = f"The best of {len(runs)} runs stays {excess:.2g}% above it."
    return Finding(Verdict.CONSISTENT, measured, note)
