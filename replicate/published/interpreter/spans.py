"""Find the rows or columns that a label stands for, where the format does not say."""

from bisect import bisect_right
from collections.abc import Hashable, Mapping, Sequence
from itertools import pairwise

from replicate.published.grid import in_one_line


def spread_labels(labels: Mapping[float, str], inner: Sequence[Hashable]) -> list[str]:
    """The label over each of the places 0, 1, 2, ..., or "" where that cannot be told.

    A label may be printed at the start of its group or in the middle, which can be between two
    places. `inner` holds the labels of the next level, which start again with each group.
    """
    places = sorted(labels)
    if not places:
        return [""] * len(inner)
    groups = group_starts(inner)
    members: list[list[float]] = [[] for _ in groups]
    for place in places:
        if place + 0.5 < len(inner):
            members[bisect_right(groups, place + 0.5) - 1].append(place)
    members = [list({labels[place]: place for place in group}.values()) for group in members]
    are_alike = len({tuple(inner[a:b]) for a, b in pairwise([*groups, len(inner)])}) == 1
    if are_alike and len(places) == len(groups):  # in text, a label can drift out of its group
        members = [[place] for place in places]
    are_lines = are_alike and len(groups) > 1  # of one label each: "Breast" over "cancer"
    if all(
        len(each) == 1 or (each and are_lines and each[-1] - each[0] < len(each) <= 3)
        for each in members
    ):
        texts = [in_one_line(labels[place] for place in each) for each in members]
        return [texts[bisect_right(groups, place) - 1] for place in range(len(inner))]
    starts = _leading(places) or _centred(places, len(inner))
    if not starts:
        return [labels.get(place, "") for place in range(len(inner))]
    return [labels[places[bisect_right(starts, place) - 1]] for place in range(len(inner))]


def group_starts(inner: Sequence[Hashable]) -> list[int]:
    """Where groups start, if each ends when an inner label comes again."""
    starts = [0]
    seen: set[Hashable] = set()
    for place, label in enumerate(inner):
        if label in seen:
            starts.append(place)
            seen.clear()
        seen.add(label)
    return starts


def _leading(places: Sequence[float]) -> list[float]:
    return list(places) if places[0] <= 0 else []


def _centred(places: Sequence[float], count: int) -> list[float]:
    """Each label in the very middle of its group, with the groups covering every place."""
    starts: list[float] = [0]
    for place in places:
        if place < starts[-1]:
            return []
        starts.append(2 * place - starts[-1] + 1)
    return starts[:-1] if starts[-1] == count else []
