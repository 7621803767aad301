"""One function per kind of claim."""

import math
from collections.abc import Callable
from decimal import Decimal
from itertools import groupby
from typing import Any

import numpy as np

from replicate.claims.evidence import Evidence, Finding
from replicate.digits import formatted
from replicate.plan.claims import Claim
from replicate.tables import Score, grouped, is_better, is_tie, t_quantile

_RESAMPLES = 4000


def _holds(condition: Any, measured: str, note: str = "") -> Finding:
    return Finding("reproduced" if condition else "differs", measured, note)


def _mean(scores: list[Score]) -> float:
    return float(np.mean([score.value for score in scores]))


def _caveat(scores: list[Score]) -> str:
    names = dict.fromkeys(score.method.family for score in scores if score.method.reconstruction)
    return "".join(f" {name} is a reconstruction." for name in names).strip()


def protocol_range(samples: list[Any], runs: int, statistic: str) -> tuple[float, float]:
    """Where 95% of the results of a protocol with `runs` runs per cell would lie.

    Our runs are resampled. They only estimate the true spread, so the range is widened as a
    prediction interval is; with many more runs than the protocol has, that changes little.
    """
    rng, reduce = np.random.default_rng(0), getattr(np, statistic)
    draws = [reduce(rng.choice(each, (_RESAMPLES, min(runs, 1000))), axis=1) for each in samples]
    low, middle, high = np.quantile(reduce(draws, axis=0), [0.025, 0.5, 0.975])
    count = min(map(len, samples))
    widen = t_quantile(count) / 1.96 * math.sqrt((count + runs) / (count - 1))
    return middle - widen * (middle - low), middle + widen * (high - middle)


def value(claim: Claim, evidence: Evidence) -> Finding:
    scores, note = evidence.scores, _caveat(evidence.scores)
    metric = scores[0].metric
    ours = _mean(scores) if claim.statistic == "mean" else min(s.present.min() for s in scores)
    if metric.clock:
        return Finding("not_comparable", formatted(metric, ours), "Timed on another machine.")
    published, factor = Decimal(claim.published), 1
    if metric.percent and claim.paper == "published" and 0 < published <= 1 < ours:
        factor, note = 100, f"Read as a share, not a percentage. {note}"
    exponent = -claim.decimals if claim.decimals else int(published.as_tuple().exponent)
    half_unit = factor * 10.0**exponent / 2 * (1 + 1e-9)
    target, measured = factor * float(published), f"{ours / factor:z.{max(2 - exponent, 0)}f}"
    if measured.endswith(".00") and ours % 1 == 0:
        measured = measured[:-3]
    if abs(ours - target) <= half_unit:
        return Finding("reproduced", measured, note)
    if not scores[0].method.random:
        return Finding("differs", measured, note)
    samples = [evidence.all_runs(cell) for cell in evidence.by_cell]
    if min(map(len, samples)) < 2:
        return Finding("not_comparable", measured, "One run gives no range. Raise repeats.")
    runs = claim.runs or evidence.result.table.repeats
    low, high = protocol_range(samples, runs, claim.statistic)
    bounds = f"{formatted(metric, low / factor)} to {formatted(metric, high / factor)}"
    note = f"95% of results from {runs} run{'s' * (runs > 1)} per data set lie in {bounds}. {note}"
    inside = low - half_unit <= target <= high + half_unit
    return Finding("consistent" if inside else "differs", measured, note.strip())


def rank(claim: Claim, evidence: Evidence) -> Finding:
    """Equal values share the better rank."""
    means = {key: _mean(group) for key, group in grouped(evidence.scores, claim.among).items()}
    metric, ours = evidence.scores[0].metric, means[getattr(claim, claim.among)]
    place = 1 + sum(is_better(metric, other, ours) for other in means.values())
    tied = " (tied)" if sum(is_tie(other, ours) for other in means.values()) > 1 else ""
    values = ", ".join(f"{key}: {formatted(metric, mean)}" for key, mean in means.items())
    measured = f"rank {place} of {len(means)}{tied}"
    return _holds(place == claim.rank, measured, f"{values}. {_caveat(evidence.scores)}".strip())


def beats(claim: Claim, evidence: Evidence) -> Finding:
    """Strictly better on more than half of the data sets."""
    metric, pairs = evidence.scores[0].metric, []
    for group in grouped(evidence.scores, "dataset").values():
        values = {score.method.name: score.value for score in group}
        pairs.append((values[str(claim.method)], values[str(claim.rival)]))
    wins = sum(is_better(metric, *pair) for pair in pairs)
    ties = sum(is_tie(*pair) for pair in pairs)
    measured = f"{wins} wins, {ties} ties, {len(pairs) - wins - ties} losses"
    note = "It must win on more than half of the data sets."
    if len(pairs) == 1:
        measured = " against ".join(formatted(metric, each) for each in pairs[0])
        measured, note = measured + " (tied)" * ties, ""
    return _holds(2 * wins > len(pairs), measured, f"{note} {_caveat(evidence.scores)}".strip())


def unchanged(claim: Claim, evidence: Evidence) -> Finding:
    groups, metric = grouped(evidence.scores, "dataset"), evidence.scores[0].metric
    before, after = _mean(groups[claim.dataset]), _mean(groups[claim.other_dataset])
    return _holds(
        abs(after - before) <= claim.at_most or is_tie(before, after),
        f"{formatted(metric, before)}, then {formatted(metric, after)}",
        f"{metric.title} may change by {claim.at_most:g}.",
    )


def throughout(claim: Claim, evidence: Evidence) -> Finding:
    """A value on every data set, all along a stretch of one parameter's grid."""
    ((name, (low, high)),) = claim.between.items()
    holds: dict[float, bool] = {}
    for score in evidence.scores:
        at = score.method.parameters[name]
        holds[at] = holds.get(at, True) and score.value == claim.equals
    stretches = [list(group) for good, group in groupby(sorted(holds), holds.__getitem__) if good]
    measured = ", ".join(f"from {each[0]:g} to {each[-1]:g}" for each in stretches) or "nowhere"
    inside = [good for at, good in holds.items() if low <= at <= high]
    return _holds(inside and all(inside), measured)


def growth(claim: Claim, evidence: Evidence) -> Finding:
    rows = [len(evidence.result.data[score.dataset].X) for score in evidence.scores]
    exponent = np.polyfit(np.log(rows), np.log([score.value for score in evidence.scores]), 1)[0]
    note = f"Fitted from {min(rows):,} to {max(rows):,} rows; {claim.at_most:g} is allowed."
    return _holds(exponent <= claim.at_most, f"grows as n^{exponent:.2f}", note)


def constant(claim: Claim, evidence: Evidence) -> Finding:
    scores = evidence.scores
    if min(len(score.present) for score in scores) < 2:
        return Finding("not_comparable", "", "One run shows nothing. Raise repeats.")
    same = sum(score.std == 0 for score in scores)
    return _holds(same == len(scores), f"the same for every seed on {same} of {len(scores)} sets")


CHECKS: dict[str, Callable[[Claim, Evidence], Finding]] = {
    check.__name__: check for check in (value, rank, beats, unchanged, throughout, growth, constant)
}
