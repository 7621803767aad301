"""Proofs that printed scores cannot have occurred. They need no code for the method.

Each proof says what it takes for granted. Whether a table allows that is for `premises` to say.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import combinations

from replicate.analysis.audit.entries import SHARES_OF_ROWS, Entry
from replicate.analysis.audit.pairs import (
    SHARED_PAIRS,
    ClassPairs,
    Span,
    counts_exist,
    fewest_together,
)

ClassSizes = tuple[int, ...]

_ROUNDED_TWICE = 0.56  # units: 0.7345 becomes 0.735 and then 0.74
_TRIAL_SHIFTS = (-37, -23, -11, -7, -3, 3, 7, 11, 23, 37)  # units of the last digit

# In every partition the first is at most the second, so the same holds for means and for maxima.
_AT_MOST = (
    ("ari", "rand"),
    ("ari", "fowlkes_mallows"),
    ("ari", "f_pairs"),
    ("f_pairs", "fowlkes_mallows"),
    ("accuracy", "purity"),
)


class Premise(IntEnum):
    """What a proof takes for granted, from the least to the most."""

    DEFINITIONS = 0  # the metrics are the usual ones
    ALL_ROWS = 1  # and the data is as we have it, with no row dropped as noise
    OWN_RUN = 2  # and each value is some run's score
    SAME_RUN = 3  # and it is the same run for all
    GIVEN_K = 4  # and it has no more clusters than the table states, or else than there are classes


@dataclass(frozen=True)
class Proof:
    entries: tuple[Entry, ...]
    premise: Premise
    reason: str


def class_sizes_of(labelling: Sequence[int]) -> set[ClassSizes]:
    """The class sizes under each way to count rows whose class is noise, which is below zero."""
    counts = Counter(labelling)
    sizes = tuple(sorted(count for label, count in counts.items() if label >= 0))
    n_noise = len(labelling) - sum(sizes)
    return {sizes, (*sizes, n_noise), sizes + (1,) * n_noise} if n_noise else {sizes}


def spans_of(entries: Sequence[Entry]) -> dict[int, Span]:
    """Per entry number, all that rounding or cutting off could have turned into its value.

    Zeros at the end of all the entries may be padding, so they are not counted as digits.
    """
    padding = 1
    if entries and not any(entry.value in (0, 1) for entry in entries):
        while all(round(each.value / each.unit) % (10 * padding) == 0 for each in entries):
            padding *= 10
    spans = {}
    for entry in entries:
        unit = entry.unit * padding
        below = unit if entry.value <= 0 else _ROUNDED_TWICE * unit
        spans[entry.number] = Span(entry.value - below, entry.value + unit)
    return spans


def _named(entries: Sequence[Entry]) -> str:
    names = [f"{entry.cell.metric.printed} {entry.cell.value}" for entry in entries]
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]


def _rows(versions: Sequence[ClassSizes]) -> str:
    return " or ".join(f"{n_rows:,}" for n_rows in sorted({sum(sizes) for sizes in versions}))


def _by_metric(entries: Sequence[Entry]) -> dict[str, Entry]:
    """A name that could mean several metrics proves nothing."""
    return {entry.cell.metric.ours: entry for entry in entries if entry.cell.metric.ours}


def out_of_bounds(entries: Sequence[Entry]) -> Iterator[Proof]:
    for entry in entries:
        scoring = entry.scoring
        if entry.value - entry.unit / 2 > scoring.highest:
            limit = f"exceed {scoring.highest * entry.factor:g}"
        elif entry.value + entry.unit / 2 < scoring.lowest:
            limit = f"lie below {scoring.lowest * entry.factor:g}"
        else:
            continue
        yield Proof((entry,), Premise.DEFINITIONS, f"{entry.cell.metric.printed} cannot {limit}.")


def out_of_order(entries: Sequence[Entry]) -> Iterator[Proof]:
    printed, spans = _by_metric(entries), spans_of(entries)
    for names in _AT_MOST:
        if all(name in printed for name in names):
            lower, higher = (printed[name] for name in names)
            is_one_table = lower.cell.table == higher.cell.table
            # With no pair together on either side, libraries give an ARI of 1 and an F of 0.
            is_degenerate = (lower.value, higher.value) == (1, 0)
            is_reversed = spans[lower.number].low > spans[higher.number].high
            if is_reversed and is_one_table and not is_degenerate:
                reason = (
                    f"{_named([lower, higher])} cannot both hold: no partition has the first "
                    "above the second, so no mean of runs has."
                )
                yield Proof((lower, higher), Premise.DEFINITIONS, reason)


def rand_against_ari(entries: Sequence[Entry], versions: Sequence[ClassSizes]) -> Iterator[Proof]:
    """(1 − Rand) / (1 − ARI) lies between p and 1 − p, the shares of pairs in and across classes.

    Both limits are linear and rising, so means and maxima obey them too.
    """
    printed = _by_metric(entries)
    if "rand" not in printed or "ari" not in printed or not versions:
        return
    rand, ari, spans = printed["rand"], printed["ari"], spans_of(entries)
    shares = [pairs.within / pairs.total for pairs in map(ClassPairs.of, versions)]
    larger_share = max(max(share, 1 - share) for share in shares)
    least = 1 - larger_share * (1 - spans[ari.number].low)
    most = 1 - (1 - larger_share) * (1 - spans[ari.number].high)
    if spans[rand.number].high < least or spans[rand.number].low > most:
        reason = (
            f"{_named([rand, ari])} cannot both hold: with these class sizes that ARI needs a Rand "
            f"index from {rand.shown(least)} to {rand.shown(min(most, 1))}, even in a mean of runs."
        )
        yield Proof((rand, ari), Premise.ALL_ROWS, reason)


def _counts_fit(spans: Mapping[str, Span], sizes: ClassSizes) -> bool:
    """Whether whole numbers of rows and of pairs give all these metrics."""
    n_rows = sum(sizes)
    for metric, span in spans.items():
        if metric in SHARES_OF_ROWS and math.ceil(span.low * n_rows) > span.high * n_rows:
            return False
    of_pairs = {metric: span for metric, span in spans.items() if metric in SHARED_PAIRS}
    return not of_pairs or counts_exist(ClassPairs.of(sizes), of_pairs)


def _any_version_fits(spans: Mapping[str, Span], versions: Sequence[ClassSizes]) -> bool:
    return any(_counts_fit(spans, sizes) for sizes in versions)


def _counted_spans(entries: Sequence[Entry]) -> dict[str, Span]:
    spans = spans_of(entries)
    return {
        metric: spans[entry.number]
        for metric, entry in _by_metric(entries).items()
        if metric in SHARED_PAIRS or metric in SHARES_OF_ROWS
    }


def broken_rows(entries: Sequence[Entry], versions: Sequence[ClassSizes]) -> Iterator[Proof]:
    """A share of n rows is a multiple of 1/n."""
    printed = _by_metric(entries)
    for metric, span in _counted_spans(entries).items():
        if (
            versions
            and metric in SHARES_OF_ROWS
            and not _any_version_fits({metric: span}, versions)
        ):
            entry, n_rows = printed[metric], sum(versions[0])
            below = math.floor(entry.value * n_rows)
            nearest = " and ".join(
                f"{count}/{n_rows} gives {entry.shown(count / n_rows)}"
                for count in (below, below + 1)
            )
            reason = f"{_named([entry])} is no whole number of {_rows(versions)} rows: {nearest}."
            yield Proof((entry,), Premise.OWN_RUN, reason)


def broken_pairs(entries: Sequence[Entry], versions: Sequence[ClassSizes]) -> Iterator[Proof]:
    """Each smallest set of pair-counting indices that no two whole pair counts give."""
    printed = _by_metric(entries)
    spans = {name: span for name, span in _counted_spans(entries).items() if name in SHARED_PAIRS}
    if not versions or _any_version_fits(spans, versions):
        return
    broken: list[set[str]] = []
    for size in range(1, len(spans) + 1):
        for metrics in combinations(spans, size):
            if any(smaller <= set(metrics) for smaller in broken):
                continue
            if _any_version_fits({metric: spans[metric] for metric in metrics}, versions):
                continue
            broken.append(set(metrics))
            involved = [printed[metric] for metric in metrics]
            reason = (
                f"No partition of these {_rows(versions)} rows gives {_named(involved)}. Given "
                f"the class sizes, {'they follow' if size > 1 else 'it follows'} from two whole "
                "numbers (the pairs of rows that share a cluster, and those of them that also "
                "share a class), and no two fit."
            )
            yield Proof(tuple(involved), Premise.SAME_RUN if size > 1 else Premise.OWN_RUN, reason)


def too_few_pairs(entries: Sequence[Entry], versions: Sequence[ClassSizes]) -> Iterator[Proof]:
    """Pair counts that exist, but only in partitions with more clusters than were asked for."""
    spans = {name: span for name, span in _counted_spans(entries).items() if name in SHARED_PAIRS}
    if not spans or not versions or not _any_version_fits(spans, versions):
        return
    stated = entries[0].group.n_clusters
    least = {sizes: fewest_together(sum(sizes), stated or len(sizes)) for sizes in versions}
    if not any(counts_exist(ClassPairs.of(sizes), spans, least[sizes]) for sizes in versions):
        involved, sizes = (
            [_by_metric(entries)[metric] for metric in spans],
            min(least, key=least.__getitem__),
        )
        k = stated or len(sizes)
        reason = (
            f"No partition of these {_rows(versions)} rows into {k} clusters gives "
            f"{_named(involved)}. With {k} clusters or fewer, at least {least[sizes]:,} pairs of "
            "rows share a cluster, and given the class sizes these values need fewer."
        )
        yield Proof(tuple(involved), Premise.GIVEN_K, reason)


def proofs_for(entries: Sequence[Entry], versions: Sequence[ClassSizes]) -> list[Proof]:
    """Every proof against one group's entries that holds on all versions of its data."""
    entries = [entry for entry in entries if not entry.may_be_percent]
    if beyond := list(out_of_bounds(entries)):
        return beyond
    return [
        *out_of_order(entries),
        *rand_against_ari(entries, versions),
        *broken_rows(entries, versions),
        *broken_pairs(entries, versions),
        *too_few_pairs(entries, versions),
    ]


def is_telling(entries: Sequence[Entry], versions: Sequence[ClassSizes]) -> bool:
    """Whether most values close by would fail the tests of whole counts, so that a pass means much.

    A perfect score is left out, since a mean of runs passes with it too.
    """
    spans = _counted_spans([entry for entry in entries if entry.value not in (0, 1)])
    if not spans or not versions:
        return False
    printed, passes = _by_metric(entries), 0
    for turn, shift in enumerate(_TRIAL_SHIFTS):
        shifted = {}
        for place, (metric, span) in enumerate(spans.items()):
            # Neighbouring metrics move apart, since they could pass by moving together.
            step = (shift + place * turn) * (-1) ** place * printed[metric].unit
            shifted[metric] = Span(span.low + step, span.high + step)
        passes += _any_version_fits(shifted, versions)
    return 2 * passes <= len(_TRIAL_SHIFTS)


def count_of_pair_indices(entries: Sequence[Entry]) -> int:
    """Of those short of a perfect score."""
    return sum(entry.cell.metric.ours in SHARED_PAIRS and entry.value != 1 for entry in entries)
