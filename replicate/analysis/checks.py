"""Judge a claim in words. One function per kind."""

import math
from collections.abc import Callable, Sequence
from itertools import groupby

import numpy as np
import pandas as pd

from replicate.analysis.comparing import grouped, is_better, is_tie
from replicate.analysis.digits import formatted
from replicate.analysis.findings import Finding, Verdict
from replicate.analysis.printed_values import optimum
from replicate.analysis.samples import Sample
from replicate.config.specs import Metric
from replicate.errors import listing
from replicate.published.claims import Check, Claim

_TIMING_NOISE = 0.1  # closer times change places from one command to the next


def _holds(condition: bool, measured: str, note: str = "") -> Finding:
    return Finding(Verdict.REPRODUCED if condition else Verdict.DIFFERS, measured, note)


def _is_at_most(value: float, limit: float) -> bool:
    return value < limit or is_tie(value, limit)


def _mean(samples: Sequence[Sample]) -> float:
    return float(np.mean([sample.value for sample in samples]))


def _unfair(samples: Sequence[Sample]) -> Finding | None:
    """No order is to be had where a method can win by leaving rows out, or by its choice of k."""
    names = listing(dict.fromkeys(each.method_label for each in samples if not each.competes))
    if not names:
        return None
    note = f"{names} can win by leaving rows out as noise, or by choosing k."
    return Finding(Verdict.NOT_COMPARABLE, note=note)


def _of_method(name: str | None, samples: Sequence[Sample]) -> list[Sample]:
    return [each for each in samples if name in (each.method_label, each.place["method"])]


def rank(claim: Claim, samples: Sequence[Sample]) -> Finding:
    """Equal values share the better rank."""
    if unfair := _unfair(samples):
        return unfair
    metric, among_methods = samples[0].metric, claim.among == "method"
    groups = grouped(samples, lambda each: each.method_label if among_methods else each.n_clusters)
    means = {name: _mean(group) for name, group in groups.items()}
    own = (
        {each.method_label for each in _of_method(claim.method, samples)}
        if among_methods
        else means.keys() & {claim.n_clusters}
    )
    if len(own) != 1:
        return Finding(Verdict.NOT_COMPARABLE, note="The claim must name one of those it ranks.")
    ours = means[own.pop()]
    place = 1 + sum(is_better(metric, other, ours) for other in means.values())
    is_shared = sum(is_tie(other, ours) for other in means.values()) > 1
    measured = f"rank {place} of {len(means)}" + (" (tied)" if is_shared else "")
    values = ", ".join(f"{name}: {formatted(metric, mean)}" for name, mean in means.items())
    return _holds(place == claim.rank, measured, f"{values}.")


def beats(claim: Claim, samples: Sequence[Sample]) -> Finding:
    """Strictly better on more than half of the data sets."""
    if unfair := _unfair(samples):
        return unfair
    metric = samples[0].metric
    by_dataset = grouped(samples, lambda sample: sample.dataset).values()
    pairs = [
        (_mean(_of_method(claim.method, group)), _mean(_of_method(claim.rival, group)))
        for group in by_dataset
    ]
    apart = [pair for pair in pairs if not _is_draw(metric, *pair)]
    wins, ties = sum(is_better(metric, *pair) for pair in apart), len(pairs) - len(apart)
    if len(pairs) == 1:
        values = " against ".join(formatted(metric, each) for each in pairs[0])
        measured, note = values + (" (tied)" if ties else ""), ""
    else:
        measured = f"{wins} wins, {ties} ties, {len(apart) - wins} losses"
        note = "It must win on more than half of the data sets."
    if metric.clock and 2 * wins <= len(pairs) < 2 * (wins + ties):
        note = f"It turns on times within {_TIMING_NOISE:.0%} of each other, which is noise."
        return Finding(Verdict.NOT_COMPARABLE, measured, note)
    return _holds(2 * wins > len(pairs), measured, note)


def _is_draw(metric: Metric, a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=_TIMING_NOISE) if metric.clock else is_tie(a, b)


def unchanged(claim: Claim, samples: Sequence[Sample]) -> Finding:
    metric = samples[0].metric
    before = _mean([sample for sample in samples if sample.dataset in claim.datasets])
    after = _mean([sample for sample in samples if sample.dataset == claim.other_dataset])
    change = abs(after - before)
    return _holds(
        _is_at_most(change, claim.at_most) or is_tie(before, after),
        f"{formatted(metric, before)}, then {formatted(metric, after)}",
        f"{metric.title} may change by {claim.at_most:g}.",
    )


def throughout(claim: Claim, samples: Sequence[Sample]) -> Finding:
    """A value on every data set, all along a stretch of one parameter's grid."""
    ((parameter, (low, high)),) = claim.between.items()
    place = samples[0].place
    columns = [name for name in place if name.endswith(f".{parameter}") and pd.notna(place[name])]
    if not columns:
        return Finding(Verdict.NOT_COMPARABLE, note=f"The table has no grid over {parameter}.")
    holds_at = {
        position: all(is_tie(sample.value, claim.equals) for sample in group)
        for position, group in grouped(samples, lambda sample: sample.place[columns[0]]).items()
    }
    by_outcome = groupby(sorted(holds_at), lambda position: holds_at[position])
    stretches = [list(positions) for holds, positions in by_outcome if holds]
    measured = ", ".join(f"from {each[0]:g} to {each[-1]:g}" for each in stretches)
    inside = [holds for position, holds in holds_at.items() if low <= position <= high]
    if not inside:
        return Finding(Verdict.NOT_COMPARABLE, note="No point of the grid lies in that stretch.")
    return _holds(all(inside), measured or "nowhere")


def fitted_exponent(sizes: Sequence[float], values: Sequence[float]) -> float:
    """The p of the closest c · sizeᵖ, on logarithmic scales."""
    return float(np.polyfit(np.log(sizes), np.log(values), 1)[0])


def growth(claim: Claim, samples: Sequence[Sample]) -> Finding:
    rows = [int(sample.place["n_rows"]) for sample in samples]
    values = [sample.value for sample in samples]
    if len(set(rows)) < 2 or min(values) <= 0:
        return Finding(Verdict.NOT_COMPARABLE, note="It needs values above 0 at two sizes.")
    exponent = fitted_exponent(rows, values)
    note = f"Fitted from {min(rows):,} to {max(rows):,} rows; {claim.at_most:g} is allowed."
    return _holds(_is_at_most(exponent, claim.at_most), f"grows as n^{exponent:z.2f}", note)


def constant(claim: Claim, samples: Sequence[Sample]) -> Finding:
    if min(len(sample.present) for sample in samples) < 2:
        return Finding(Verdict.NOT_COMPARABLE, note="One run shows nothing. Raise repeats.")
    same = sum(is_tie(sample.present.min(), sample.present.max()) for sample in samples)
    return _holds(same == len(samples), f"the same for every seed on {same} of {len(samples)} sets")


CHECKS: dict[Check, Callable[[Claim, Sequence[Sample]], Finding]] = {
    Check.OPTIMUM: lambda claim, samples: _unfair(samples) or optimum(claim, samples),
    Check.RANK: rank,
    Check.BEATS: beats,
    Check.UNCHANGED: unchanged,
    Check.THROUGHOUT: throughout,
    Check.GROWTH: growth,
    Check.CONSTANT: constant,
}
