"""How two regions lie where they come closest."""

import math
from enum import Enum, auto

import numpy as np

from algorithms._types import Ints, Points
from algorithms.auto.regions import Regions

_FEW_TOUCHING = 20
# The points around a contact reach twice as far as their nearest quarter on a plane, and up to four
# times as far along a band.
_SURROUNDINGS = 160
_BAND = 2.2  # a band from here on
_LEAST_STRETCH = 30  # points; two smaller heaps are always in line
_END = 40  # points of a side that are nearest to the contact
_ALIGNED = 2.0  # two ends in line are this many times as long as they are wide
_NECK = 0.4  # at a neck, fewer than this times √(the smaller side's points) touch ...
LARGE = 2.0  # ... and that side has more than this times √n


class Contact(Enum):
    END_TO_END = auto()  # two stretches of one band, perhaps
    NECK = auto()  # plump sides that barely touch
    OTHER = auto()


def contact_between(regions: Regions, smaller: Ints, larger: Ints) -> Contact:
    """The sides are given as the numbers of their points."""
    in_larger = np.zeros(len(regions.points), bool)
    in_larger[larger] = True
    touching = smaller[in_larger[regions.near[smaller]].any(axis=1)]
    if not 0 < len(touching) <= _FEW_TOUCHING:
        return Contact.OTHER
    sides = [regions.points[side] - regions.points[touching[0]] for side in (smaller, larger)]
    if len(smaller) >= _LEAST_STRETCH and _is_band(np.vstack(sides)):
        return Contact.END_TO_END if _are_in_line(sides) else Contact.OTHER
    is_large = len(smaller) > LARGE * math.sqrt(len(regions.points))
    is_narrow = len(touching) < _NECK * math.sqrt(len(smaller))
    is_enough = len(smaller) + len(larger) >= _SURROUNDINGS
    return Contact.NECK if is_large and is_narrow and is_enough else Contact.OTHER


def _is_band(offsets: Points) -> bool:
    count = min(_SURROUNDINGS, len(offsets))
    ranks = [count // 4 - 1, count - 1]
    inner, outer = np.partition(np.linalg.norm(offsets, axis=1), ranks)[ranks]
    return bool(outer > _BAND * inner)


def _are_in_line(sides: list[Points]) -> bool:
    """Whether the sides' nearest points stretch along the line from one side to the other."""
    count = min(_END, *map(len, sides))
    ends = [side[np.argsort(np.linalg.norm(side, axis=1), kind="stable")[:count]] for side in sides]
    across_gap = ends[1].mean(axis=0) - ends[0].mean(axis=0)
    both = np.vstack(ends)
    direction = across_gap / (math.hypot(*across_gap) or 1)
    along, in_all = (both * direction).sum(axis=1).var(), both.var(axis=0).sum()
    return bool(along > _ALIGNED * _ALIGNED * (in_all - along))
