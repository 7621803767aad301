"""Judge a printed number against our runs."""

import math
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from replicate.analysis.chance import MOST_RUNS, Interval, Protocol, reduced, runs_wanted, trial
from replicate.analysis.decision import Decision, Verdict
from replicate.analysis.digits import formatted
from replicate.analysis.samples import Floats, Sample
from replicate.config.specs import Better, Metric
from replicate.published.claims import OWN_PAPER, Claim
from replicate.published.paper import Statistic

_ROUNDING = 1e-12  # of a value: sums in another order differ so, and half-way fits both prints
_EARLY_STOP = 1e-4  # the tolerance at which k-means is commonly stopped
_LARGE_CLUSTER = 100  # rows; in a smaller one, a row shifts the centre by more than that allows
READ_AS_PERCENTAGE = "Read as a percentage."
_SHOWN_BEYOND_PRINT = 2  # decimals


class Company(NamedTuple):
    """What a value shares its table's risk with."""

    n_values: int = 1  # that are left to chance
    n_suspects: int = 1  # cells with a value outside its range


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
        is_nearer_as_share = 0 < value <= 1 and ours > 10 * value  # on a scale of ratios
        is_share = claim.paper == OWN_PAPER and not claim.percent and is_nearer_as_share
        return (100, "Read as a share, not a percentage.") if is_share else (1, "")
    is_share_of_ours = metric.bounds[1] == 1
    if is_share_of_ours and (claim.percent or abs(value) > 1):
        return 0.01, READ_AS_PERCENTAGE
    return 1, ""


def printed_of(claim: Claim, metric: Metric, ours: float) -> Printed:
    number = Decimal(claim.published)
    exponent = int(number.as_tuple().exponent) if claim.decimals is None else -claim.decimals
    factor, note = _units(claim, metric, ours)
    value, unit = factor * float(number), factor * 10.0**exponent
    below = unit if claim.cut_off and value < 0 else unit / 2
    above = unit if claim.cut_off and value >= 0 else unit / 2
    slack = _ROUNDING * (abs(value) + unit)
    return Printed(Interval(value - below - slack, value + above + slack), factor, exponent, note)


def protocol_of(claim: Claim, metric: Metric, n_values: int, n_suspects: int = 1) -> Protocol:
    statistic = claim.statistic
    if statistic is Statistic.BEST:
        statistic = Statistic.MIN if metric.better is Better.LOWER else Statistic.MAX
    runs = 1 if statistic is Statistic.SINGLE else claim.runs
    low, high = metric.bounds
    bounds = Interval(-math.inf if low is None else low, math.inf if high is None else high)
    return Protocol(statistic, runs, n_values, n_suspects, bounds)


def _our_value(samples: Sequence[Sample], statistic: Statistic) -> float:
    """Of the repeats that the table shows."""
    if statistic in (Statistic.MEAN, Statistic.SINGLE):
        return float(np.mean([sample.value for sample in samples]))
    per_cell = np.array([reduced(statistic, sample.present) for sample in samples])
    return float(reduced(statistic, per_cell))


def is_left_to_chance(samples: Sequence[Sample]) -> bool:
    return any(sample.place["is_random"] for sample in samples) and not samples[0].metric.clock


def _if_converged(printed: Interval, samples: Sequence[Sample], bounds: Interval) -> Interval:
    """Where the paper's runs might have ended, had they gone on as long as ours."""
    may_stop_early = any(
        sample.n_clusters and sample.place["n_rows"] >= _LARGE_CLUSTER * sample.n_clusters
        for sample in samples
    )
    if not may_stop_early or not printed.meets(bounds):
        return printed
    if samples[0].metric.kmeans_objective:
        return Interval(printed.low * (1 - _EARLY_STOP), printed.high)
    slack = _EARLY_STOP * bounds.high if math.isfinite(bounds.high) else 0
    return Interval(printed.low - slack, printed.high + slack)


def _random(samples: Sequence[Sample]) -> list[Sample]:
    return [sample for sample in samples if sample.place["is_random"]]


def _runs_made(samples: Sequence[Sample]) -> int:
    return min(len(sample.values) + len(sample.extra) for sample in _random(samples))


def _runs_usable(samples: Sequence[Sample]) -> int:
    return min(len(sample.all_runs) for sample in _random(samples))


class _Question(NamedTuple):
    """The arguments of `trial` and `runs_wanted`."""

    pools: list[Floats]
    protocol: Protocol
    printed: Interval


def _question(claim: Claim, samples: Sequence[Sample], company: Company) -> _Question | None:
    """None if our own value equals the printed one."""
    metric = samples[0].metric
    protocol = protocol_of(claim, metric, *company)
    ours = _our_value(samples, protocol.statistic)
    printed = printed_of(claim, metric, ours).interval
    if printed.meets(Interval(ours, ours)):
        return None
    usable = _runs_usable(samples)
    pools = [
        sample.all_runs if sample.place["is_random"] else np.full(usable, sample.value)
        for sample in samples
    ]
    return _Question(pools, protocol, _if_converged(printed, samples, protocol.bounds))


def is_suspect(claim: Claim, samples: Sequence[Sample], n_values: int) -> bool:
    """Whether a value that is left to chance lies outside its range, by the runs so far."""
    question = _question(claim, samples, Company(n_values))
    return question is not None and trial(*question).is_suspect


def runs_for_value(claim: Claim, samples: Sequence[Sample], company: Company) -> int:
    """How many runs each random cell of a value that is left to chance needs; 0 if no more."""
    question = _question(claim, samples, company)
    made, usable = _runs_made(samples), _runs_usable(samples)
    mostly_fails = 2 * usable < made
    if question is None or mostly_fails or not claim.further_runs:
        return 0
    lacking = runs_wanted(*question) - usable
    return made + math.ceil(lacking * made / usable) if lacking > 0 else 0


def _by_chance(
    claim: Claim, question: _Question, samples: Sequence[Sample], printed: Printed
) -> Decision:
    metric, protocol, usable = samples[0].metric, question.protocol, _runs_usable(samples)
    likely, risk, is_outside, runs_needed = trial(*question)
    low, high = (formatted(metric, end / printed.factor) for end in likely)
    what = "one run" if protocol.runs == 1 else f"the {protocol.statistic} of {protocol.runs} runs"
    note = (
        f"By {usable:,} runs of ours, {what} per cell gives {low} to {high}, "
        f"but for 1 time in {1 / risk:,.0f}."
    )
    if not is_outside:
        early = "" if likely.meets(printed.interval) else " Runs that stop earlier can give it."
        return Decision(Verdict.CONSISTENT, note=note + early)
    if usable >= runs_needed:
        return Decision(Verdict.DIFFERS, note=note)
    if not claim.further_runs:
        reason = f"To call it different would take repeats={runs_needed}."
        return Decision(Verdict.NOT_COMPARABLE, note=f"{note} {reason}")
    if usable >= MOST_RUNS:
        reason = f"It would take {runs_needed:,} runs to rule out one lucky run."
        return Decision(Verdict.NOT_COMPARABLE, note=f"{note} {reason}")
    return Decision(Verdict.NOT_RUN, note=f"{note} Too many further runs failed to say more.")


def value(claim: Claim, samples: Sequence[Sample], company: Company) -> Decision:
    metric = samples[0].metric
    protocol = protocol_of(claim, metric, *company)
    ours = _our_value(samples, protocol.statistic)
    if metric.clock:
        return Decision(
            Verdict.NOT_COMPARABLE, formatted(metric, ours), "Timed on another machine."
        )
    printed = printed_of(claim, metric, ours)
    if printed.interval.meets(Interval(ours, ours)):
        decision = Decision(Verdict.REPRODUCED)
    elif is_left_to_chance(samples) and (question := _question(claim, samples, company)):
        decision = _by_chance(claim, question, samples, printed)
    elif _if_converged(printed.interval, samples, protocol.bounds).meets(Interval(ours, ours)):
        decision = Decision(Verdict.DIFFERS, note="A run that stops earlier may give it.")
    else:
        decision = Decision(Verdict.DIFFERS)
    return Decision(
        decision.verdict, printed.shown(ours), f"{decision.note} {printed.note}".strip()
    )


def optimum(claim: Claim, samples: Sequence[Sample]) -> Decision:
    """A lowest possible value. To stay above it is our failing, and no fault of the paper's."""
    lowest = min(float(sample.present.min()) for sample in samples)
    printed = printed_of(claim, samples[0].metric, lowest)
    measured = printed.shown(lowest)
    if lowest < printed.interval.low:
        return Decision(Verdict.DIFFERS, measured, "One of our runs lies below it.")
    runs = np.concatenate([sample.present for sample in samples])
    if reached := int((runs <= printed.interval.high).sum()):
        return Decision(Verdict.REPRODUCED, measured, f"{reached} of {len(runs)} runs reach it.")
    published = printed.factor * float(claim.published)
    excess = f" {100 * (lowest / published - 1):.2g}%" if published > 0 else ""
    note = f"The best of {len(runs)} runs stays{excess} above it."
    return Decision(Verdict.CONSISTENT, measured, note)
