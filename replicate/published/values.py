"""Read the number in a printed cell, keeping its digits."""

import math
import re
import sys
from dataclasses import dataclass
from functools import lru_cache

from replicate.data.text import is_number, plain_number

_DIGITS = r"(?:\d{1,3}(?:[ '’]\d{3})+(?:[.,]\d+)?|\d[\d.,]*\d|\d\.?|\.\d+)"
_TIMES_TEN = r" ?[×x·⋅*] ?10 ?"
# Text copied from a PDF has lost the raising: 3.45·10⁸ arrives as 3.45·108.
_POWER = rf"(?: ?[eE] ?[-+–]? ?\d{{1,3}}|{_TIMES_TEN}\^?[{{(]?[-+–]? ?\d{{1,2}}[}})]?)"
_NUMBER = rf"[-+–]? ?{_DIGITS}{_POWER}?"
_PLUS_MINUS = r"(?:±|\+ ?/? ?-|∓)"
_MARKS = r"(?:\^\{[^{}]*\}|\^\w|[*†‡§¶•∙◦∘○●°↑↓▲▼△▽⋆★✓≈~+=#]|(?<= )-|\([-+=≈~*a-z]\)|[a-d]\b)"
_VALUE = re.compile(
    rf"[*†‡≈~]* ?(?P<number>{_NUMBER}) ?(?P<percent>%|s\b)?(?: ?{_MARKS})*"
    rf"(?: ?_?[(\[]? ?{_PLUS_MINUS} ?(?P<spread>{_NUMBER}) ?(?P<spread_percent>%)? ?[)\]]?)?"
    rf"(?: ?{_MARKS})*(?: ?_?[(\[](?P<bracket>[^()\[\]]*)[)\]])?(?: ?{_MARKS})*"
)
_SHARED_POWER = re.compile(rf"\(({_NUMBER}) ?{_PLUS_MINUS} ?({_NUMBER})\)({_POWER})")
_SPREAD_ALONE = re.compile(
    rf"(?:\(? ?{_PLUS_MINUS} ?({_NUMBER}) ?%? ?\)?|\( ?({_NUMBER}) ?%? ?\)){_MARKS}*"
)
_MISSING = re.compile(
    r"(?:[-–—―‒_/\\?×✗*.…]+|n[./]? ?a\.?|nan|n\.?d\.?|none|null|oom|o[./]?[mt]\.?|oot|dnf|t/o|inf|∞"
    rf"|time ?out|fail(?:ed|s)?|#n/a|[<>≤≥] ?{_NUMBER} ?\w{{0,5}})(?: ?{_MARKS})*",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Value:
    """A number as it is printed: which of its marks is the decimal one is not yet known."""

    digits: str
    power: int | None = None
    percent: bool = False
    spread: "Value | None" = None
    bracket: str = ""  # what follows in brackets: a deviation, a rank, a parameter

    def spelled(self, mark: str, times_ten_to: int = 0) -> str | None:
        """The number in Python's spelling, if it is one to compute with."""
        number = plain_number(self.digits, mark)
        if number is None or (self.power is None and not times_ten_to):
            return number
        power = (self.power or 0) + times_ten_to
        spelled = f"{number}e{power}"
        # Its rounding interval needs the next power of ten, even if it is 0e999.
        is_in_range = math.isfinite(10 * float(spelled)) and power < sys.float_info.max_10_exp
        return spelled if is_in_range else None


def _number(text: str) -> tuple[str, int | None]:
    text = text.replace("–", "-")
    digits, *power = re.split(rf" ?[eE]|{_TIMES_TEN}", text, maxsplit=1)
    digits = re.sub(r"^([-+]) ", r"\1", digits.strip()).removeprefix("+")
    return digits, int(re.sub(r"[^-\d]", "", power[0])) if power else None


@lru_cache(maxsize=4096)
def value_in(text: str) -> Value | None:
    """The one result in a cell, or None if the cell holds anything else."""
    text = _SHARED_POWER.sub(r"\1\3 ± \2\3", text)
    text = re.sub(r"(?<=\d)_(\d*\.?\d+)", r" (\1)", text)  # a subscript
    text = re.sub(r"^10\^\{([-+]?\d+)\}$", r"1e\1", text)
    match = _VALUE.fullmatch(text) if len(text) <= 80 else None
    if match is None:
        return None
    digits, power = _number(match["number"])
    if not is_number(digits):
        return None
    spread = Value(*_number(match["spread"])) if match["spread"] else None
    percent = "%" in (match["percent"], match["spread_percent"])
    return Value(digits, power, percent, spread, (match["bracket"] or "").strip())


@lru_cache(maxsize=4096)
def values_in(text: str) -> tuple[Value | None, ...]:
    """The results in a cell, which may be several: "0.89 / 0.75". None stands for a gap."""
    if value := value_in(text):
        return (value,)
    parts = [part.strip() for part in re.split(r"(?<!\+)[/|;]", text)]
    values = tuple(value_in(part) for part in parts)
    readable = all(value or is_missing(part) for value, part in zip(values, parts, strict=True))
    return values if readable and any(values) else ()


def spread_alone(text: str) -> str | None:
    """The number in "± 0.02" or "(0.02)", which papers put under the result."""
    match = _SPREAD_ALONE.fullmatch(text)
    return match and (match[1] or match[2])


def is_missing(text: str) -> bool:
    """Whether a cell says that it has no result, or gives only a bound."""
    return len(text) <= 40 and bool(_MISSING.fullmatch(text))


@lru_cache(maxsize=4096)
def is_entry(text: str) -> bool:
    """Whether this is what fills the body of a table, and not a label."""
    return bool(values_in(text) or is_missing(text) or spread_alone(text))
