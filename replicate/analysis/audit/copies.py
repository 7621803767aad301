"""Find a column that repeats another where the two should differ."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from replicate.analysis.audit.entries import Entry
from replicate.analysis.comparing import grouped

_FEWEST_VALUES = 3  # distinct ones, and short of a perfect score
_FEWEST_DIGITS = 8  # in those values together, so that chance is ruled out
# These agree by definition, or in most good partitions.
_OFTEN_EQUAL = (
    {"accuracy", "purity", "balanced_accuracy", "f_classes", "f_macro"},
    {"nmi", "nmi_arithmetic", "nmi_max", "nmi_min", "v_measure", "ami", "ami_max"},
    {"f_pairs", "fowlkes_mallows"},
)


class Copy(NamedTuple):
    role: str  # "metric" or "dataset"
    names: tuple[str, str]  # as printed
    pairs: tuple[tuple[Entry, Entry], ...]

    @property
    def remark(self) -> str:
        first, second = self.names
        return (
            f"All {len(self.pairs)} values under {second} equal those under {first}, so one may "
            "be a copy of the other."
        )


def _beyond_chance(entries: Sequence[Entry]) -> bool:
    values = {each.cell.value for each in entries if each.value not in (0, 1)}
    digits = sum(len(value.replace(".", "").lstrip("-0")) for value in values)
    return len(values) >= _FEWEST_VALUES and digits >= _FEWEST_DIGITS


def _may_agree(first: Entry, second: Entry) -> bool:
    names = set(first.scoring.readings), set(second.scoring.readings)
    return any(kind & names[0] and kind & names[1] for kind in _OFTEN_EQUAL)


def _copies(entries: Sequence[Entry], role: str, rest: Callable[[Entry], object]) -> Iterator[Copy]:
    """`rest` gives an entry's place within the column."""
    by_name = grouped(entries, lambda entry: getattr(entry.cell, role).printed)
    columns = {name: {rest(entry): entry for entry in each} for name, each in by_name.items()}
    for (name, first), (other_name, second) in combinations(columns.items(), 2):
        pairs = [(entry, second[place]) for place, entry in first.items() if place in second]
        if pairs and all(a.cell.value == b.cell.value for a, b in pairs):
            is_innocent = role == "metric" and _may_agree(*pairs[0])
            if not is_innocent and _beyond_chance([entry for entry, _ in pairs]):
                yield Copy(role, (name, other_name), tuple(pairs))


def copies_in(entries: Sequence[Entry]) -> list[Copy]:
    """Two methods are never compared, since they often find the same partitions."""
    return [
        *_copies(entries, "metric", lambda entry: entry.group),
        *_copies(entries, "dataset", lambda each: (each.group._replace(dataset=""), each.metric)),
    ]
