"""What one heading or row label says."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from replicate.published.names import Role, Vocabulary
from replicate.published.paper import Statistic
from replicate.published.spelling import bare, is_marked_ours, key
from replicate.published.words import (
    hint_named,
    is_own_method,
    is_spread,
    is_statistic,
    is_summary,
    statistic_named,
    titled_roles,
)

_LETTERED = re.compile(r"^\(?[a-h]\) |^Panel [A-H][:.] ")
_RESULTS_ON = re.compile(r"^(?:\w+ )?(?:results?|performance) (?:on|for|of) ", re.I)
_BOTH = re.compile(r"[(\[]? ?(?:mean|avg\.?) ?(?:±|\+/?-) ?(?:std|sd|s\.d)\w*\.? ?[)\]]?", re.I)
_POWER = r"10\^?\{?([-+]?\d{1,2})\}?"
_SCALE = re.compile(rf"[(\[,]? ?(?:[×x*·] ?(?:{_POWER}|1[eE]([-+]?\d{{1,2}}))) ?[)\]]?")
_POWERS_IN_WORDS = {"thousands": 3, "millions": 6, "billions": 9}


def stated_scale(text: str) -> tuple[str, bool, int]:
    """The text without "(%)" or "(×10³)", whether it says percent, and the power of ten."""
    percent = r"[(\[] ?(?:in )?(?:%|percent) ?[)\]]|[/,]? ?(?:in )?(?<![\d.])(?<!\d )%"
    hundredfold = r"[(\[]? ?(?<!\d)[×x*] ?100(?!\d) ?%? ?[)\]]?"
    text, percents = re.subn(f"{percent}|{hundredfold}", " ", text)
    scale = re.search(r"[(\[] ?(?:in )?(?:[×x*·] ?)?10\^\{([-+]?\d{1,2})\} ?[)\]]", text)
    scale = scale or _SCALE.search(text)
    power = 0
    if scale and not re.search(r"\d ?$", text[: scale.start()]):
        power = int(next(filter(None, scale.groups())))
        text = text.replace(scale[0], " ")
    elif in_words := re.search(rf"\(?\bin ({'|'.join(_POWERS_IN_WORDS)})\b(?! of)\)?", text, re.I):
        power, text = _POWERS_IN_WORDS[in_words[1].lower()], text.replace(in_words[0], " ")
    return " ".join(text.split()), percents > 0, power


@dataclass(frozen=True)
class Label:
    text: str  # without what the other fields hold
    percent: bool
    power: int
    statistic: Statistic | None


@lru_cache(maxsize=4096)
def read_label(printed: str) -> Label:
    text, percent, power = stated_scale(printed)
    text, means = _BOTH.subn("", text)
    title, colon, rest = text.partition(":")
    if colon and rest.strip() and titled_roles(title):  # "Data set: Iris"
        text = rest
    text = _RESULTS_ON.sub("", _LETTERED.sub("", text.strip()))
    return Label(text.strip(), percent, power, Statistic.MEAN if means else None)


def halves(text: str) -> Iterator[tuple[str, str]]:
    """Each way to cut a label in two, and each the other way round."""
    for cut in re.finditer(r"[ _/:,(\[–-]+", text):
        left, right = _trimmed(text[: cut.start()]), _trimmed(text[cut.end() :])
        if left and right:
            yield left, right
            yield right, left


def _trimmed(half: str) -> str:
    is_balanced = half.count("(") == half.count(")") and half.count("[") == half.count("]")
    return half.strip(" '") if is_balanced else half.strip(" '()[]")


def without_statistic(role: Role, text: str, vocabulary: Vocabulary) -> tuple[str, str]:
    """ "Average SSE" as "SSE" and "Average". The second is "" if the label names no statistic."""
    name = vocabulary.find(role, text)
    if name.ours == text or (role is not Role.METRIC and vocabulary.knows(role, text)):
        return text, ""
    for word, rest in halves(bare(text)):
        is_a_variant = name.ours and statistic_named(word) in (Statistic.MIN, Statistic.MAX)
        is_plausible = vocabulary.knows(role, rest) or (role is Role.METRIC and not name.ours)
        if is_statistic(word) and is_plausible and not is_a_variant:
            return rest, word
    return text, ""


def metrics_in(text: str, vocabulary: Vocabulary) -> list[str]:
    """The metrics of a heading such as "ACC / NMI", whose cells hold a value for each."""
    parts = [part.strip() for part in re.split(r"[/|;()]", text) if part.strip()]
    known = [vocabulary.knows(Role.METRIC, part) for part in parts]
    is_listed = " / " in text or ("/" in text and any(known) and min(map(len, parts)) > 1)
    are_metrics = (all(known) or is_listed) and not vocabulary.knows(Role.METRIC, text)
    return parts if parts and are_metrics else [text]


def is_known(role: Role, printed: str, vocabulary: Vocabulary) -> bool:
    """Whether a label is evidence that its level holds names of this role."""
    text = read_label(printed).text
    if not key(text):
        return False
    if role is Role.METHOD and (is_own_method(text) or is_marked_ours(text)):
        return True
    if role is Role.METRIC and len(metrics_in(text, vocabulary)) > 1:
        return True
    return vocabulary.knows(role, without_statistic(role, text, vocabulary)[0])


def roles_of(printed: str, vocabulary: Vocabulary) -> set[Role]:
    return {role for role in Role if is_known(role, printed, vocabulary)}


def is_aside(text: str) -> bool:
    """Whether a label may stand among names of any role."""
    return bool(hint_named(text)) or is_summary(text) or is_spread(text)
