"""An SSE cannot lie below the proven optimum, and neither can a mean of SSEs."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from replicate.analysis.audit.entries import Entry
from replicate.analysis.audit.premises import Nature, Objection

SSE_METRICS = ("sse", "sse_per_row")
_LOWEST_SLIP = 0.6  # of the optimum: with no other value to go by, less may be another quantity
_USUAL_EXCESS = 2.0  # an SSE within this factor above an optimum is on that scale
_NEAR_ANOTHER_K = 1.05


class Optimum(NamedTuple):
    """Of one data set at one number of clusters."""

    proven: str  # as published, for unscaled data
    floor: float  # less its last digit, or the lowest SSE found on another version if that is less
    scaled: tuple[float, ...]  # the lowest SSE found under each scaling
    n_rows: int


def _total(entry: Entry, optimum: Optimum) -> float:
    """The most that the entry can stand for, as a sum over all rows."""
    zeros = len(entry.cell.value) - len(entry.cell.value.rstrip("0"))  # which may be padding
    most = entry.value + entry.unit * 10.0**zeros
    return most * optimum.n_rows if entry.metric == "sse_per_row" else most


def _is_unscaled(total: float, others: Sequence[float], optimum: Optimum) -> bool:
    """Scaling lowers an SSE, so only the values themselves can rule it out."""
    if others:
        on_scale = sum(optimum.floor <= each <= _USUAL_EXCESS * optimum.floor for each in others)
        return 2 * on_scale >= len(others)
    may_be_scaled = any(
        _LOWEST_SLIP * each <= total <= _USUAL_EXCESS * each for each in optimum.scaled
    )
    return total >= _LOWEST_SLIP * optimum.floor and not may_be_scaled


def below_optimum(
    entries: Sequence[Entry],
    optima: Mapping[str, Mapping[int, Optimum]],
    n_classes: Mapping[str, int],
    natures: Mapping[str, Nature],
) -> dict[int, Objection]:
    """By entry number, for the entries of one scope. `optima` are by data set and k."""
    objections = {}
    of_sse = [entry for entry in entries if entry.cell.metric.ours in SSE_METRICS]
    for entry in (each for each in of_sse if each.group.dataset in optima):
        group, nature = entry.group, natures.get(entry.group.method)
        k, by_k = group.n_clusters or n_classes[group.dataset], optima[group.dataset]
        if k not in by_k or (nature and (nature.finds_k or nature.marks_noise)):
            continue
        optimum = by_k[k]
        total = _total(entry, optimum)
        if total >= optimum.floor or entry.printed_rows not in (None, optimum.n_rows):
            continue
        others = [
            _total(each, optimum)
            for each in of_sse
            if each.group.method != group.method
            and (each.group.dataset, each.group.n_clusters) == (group.dataset, group.n_clusters)
        ]
        fits_another_k = any(1 <= total / each.floor <= _NEAR_ANOTHER_K for each in by_k.values())
        may_have_other_k = fits_another_k and not nature and not group.n_clusters
        if _is_unscaled(total, others, optimum) and not may_have_other_k:
            note = (
                f"{entry.cell.metric.printed} {entry.cell.value} lies below what any {k} clusters "
                f"can reach: the least sum is {optimum.proven}, proven by Aloise, Hansen and "
                f"Liberti (2012). This assumes {k} clusters and the squared distances of all "
                f"{optimum.n_rows} rows, unscaled, as the size of the values suggests."
            )
            objections[entry.number] = Objection(note, is_proven=True)
    return objections
