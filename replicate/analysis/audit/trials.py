"""One setting that the search tries, and those that lie near a value or are hinted at."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import Any

from replicate.config.specs import Parameters

_NUMBER = re.compile(r"-?\d*\.?\d+")


@dataclass(frozen=True)
class Trial:
    version: str  # of the data set
    scale: str
    meaning: str  # of the printed method's name
    method: str  # that is run for it
    parameters: tuple[tuple[str, Any], ...] = ()  # where they differ from the method's file
    n_clusters: int | None = None  # None is the number of classes
    shuffled: bool = False
    random: bool = False
    finds_k: bool = False
    runs: int = 1
    stage: int = field(default=0, compare=False)


def finer_values(value: float, digits: int, relative_reach: float) -> list[float]:
    """The numbers with so many significant digits that lie around a value, the nearest first."""
    step = 10.0 ** (math.floor(math.log10(value)) + 1 - digits)
    reach = math.ceil(relative_reach * value / step)
    offsets = sorted(range(-reach, reach + 1), key=abs)
    values = (float(f"{value + offset * step:.{digits}g}") for offset in offsets)
    return [each for each in values if each > 0]


def hinted_settings(
    hints: Sequence[tuple[str, str]], names: Sequence[str], defaults: Mapping[str, Any]
) -> Iterator[Parameters]:
    """Each way to read the numbers printed beside a result as the parameters `names`."""
    numbers = [
        float(text) for name, hint in hints if name != "scale" for text in _NUMBER.findall(hint)
    ]
    if not 0 < len(numbers) <= len(names):
        return
    for chosen in permutations(names, len(numbers)):
        setting = dict(zip(chosen, numbers, strict=True))
        counts = [name for name in chosen if isinstance(defaults.get(name), int)]
        if all(setting[name] % 1 == 0 and setting[name] > 0 for name in counts):
            yield setting | {name: int(setting[name]) for name in counts}
