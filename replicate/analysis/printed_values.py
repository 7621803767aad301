"""Judge a printed number against our runs."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from replicate.analysis.chance import FIRST_RUNS, MOST_RUNS, Protocol, reduced, runs_wanted, trial
from replicate.analysis.decision import Decision, Verdict
from replicate.analysis.digits import formatted
from replicate.analysis.samples import Floats, Sample
from replicate.config.specs import Better, Metric
from replicate.published.claims import Claim
from replicate.published.numbers import Interval, PrintedNumber
from replicate.published.paper import Statistic

_EARLY_STOP = 1e-4  # the tolerance at which k-means is commonly stopped
_LARGE_CLUSTER = 100  # rows; in a smaller one, a row shifts the centre by more than that allows
_SHOWN_BEYOND_PRINT = 2  # decimals


class Company(NamedTuple):
    """What a value shares its table's risk with."""

    n_values: int = 1  # that are left to chance
    n_suspects: int = 1  # cells with a value outside its range


class Printed(NamedTuple):
    """A printed number, beside a metric that may itself be a percentage."""

    number: PrintedNumber
    metric: Metric

    @classmethod
    def of(cls, claim: Claim, metric: Metric, ours: float) -> "Printed":
        assert claim.number
        return cls(claim.number.nearest_to(ours / 100 if metric.percent else ours), metric)

    @property
    def _scale(self) -> int:
        return 100 if self.metric.percent else 1

    @property
    def value(self) -> float:
        return self.number.value * self._scale

    @property
    def interval(self) -> Interval:
        return Interval(*(end * self._scale for end in self.number.interval))

    @property
    def note(self) -> str:
        if self.number.is_percentage == self.metric.percent:
            return ""
        return (
            "Read as a share, not a percentage." if self.metric.percent else "Read as a percentage."
        )

    def shown(self, value: float) -> str:
        """One of our values, in the printed units and to a few more digits."""
        return self.number.shown(value / self._scale, _SHOWN_BEYOND_PRINT)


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
    printed = Printed.of(claim, metric, ours).interval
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
    if claim.most_runs is not None:
        _, _, is_outside, runs_needed = trial(*question)
        if not is_outside or max(runs_needed, FIRST_RUNS) > claim.most_runs:
            return 0
    lacking = runs_wanted(*question) - usable
    return made + math.ceil(lacking * made / usable) if lacking > 0 else 0


def _by_chance(
    claim: Claim, question: _Question, samples: Sequence[Sample], printed: Printed
) -> Decision:
    protocol, usable = question.protocol, _runs_usable(samples)
    likely, risk, is_outside, runs_needed = trial(*question)
    low, high = (printed.shown(end) for end in likely)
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
    if usable >= MOST_RUNS or claim.most_runs is not None:
        reason = f"It would take {runs_needed:,} runs to rule out one lucky run."
        return Decision(Verdict.NOT_COMPARABLE, note=f"{note} {reason}")
    return Decision(Verdict.NOT_RUN, note=f"{note} Too many further runs failed to say more.")


def passed_limit(number: PrintedNumber, variants: Sequence[Metric]) -> str | None:
    """Such as "exceed 1", if the number is beyond the bounds of all of a metric's variants."""
    lowest = min(metric.share_bounds[0] for metric in variants)
    highest = max(metric.share_bounds[1] for metric in variants)
    if number.value - number.unit / 2 > highest:
        return f"exceed {highest * number.factor:g}"
    if number.value + number.unit / 2 < lowest:
        return f"lie below {lowest * number.factor:g}"
    return None


def value(claim: Claim, samples: Sequence[Sample], company: Company) -> Decision:
    metric = samples[0].metric
    protocol = protocol_of(claim, metric, *company)
    ours = _our_value(samples, protocol.statistic)
    if metric.clock:
        return Decision(
            Verdict.NOT_COMPARABLE, formatted(metric, ours), "Timed on another machine."
        )
    printed = Printed.of(claim, metric, ours)
    if printed.interval.meets(Interval(ours, ours)):
        decision = Decision(Verdict.REPRODUCED)
    elif (limit := passed_limit(printed.number, [metric])) and not printed.number.is_unit_unsure:
        decision = Decision(
            Verdict.IMPOSSIBLE, note=f"{metric.short or metric.name} cannot {limit}."
        )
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
    printed = Printed.of(claim, samples[0].metric, lowest)
    measured = printed.shown(lowest)
    if lowest < printed.interval.low:
        return Decision(Verdict.DIFFERS, measured, "One of our runs lies below it.")
    runs = np.concatenate([sample.present for sample in samples])
    if reached := int((runs <= printed.interval.high).sum()):
        return Decision(Verdict.REPRODUCED, measured, f"{reached} of {len(runs)} runs reach it.")
    published = printed.value
    excess = f" {100 * (lowest / published - 1):.2g}%" if published > 0 else ""
    note = f"The best of {len(runs)} runs stays{excess} above it."
    return Decision(Verdict.CONSISTENT, measured, note)
