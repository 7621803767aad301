"""The words of a table that are not names: titles, statistics, summaries and hints."""

import re
from functools import lru_cache

from replicate.published.lexicon import alternatives, pattern, word_list
from replicate.published.names import Role
from replicate.published.paper import Statistic, SummaryKind
from replicate.published.spelling import bare, key, split_bracket

COUNTS = ("n", "d", "classes", "k")
_HINT_LETTERS = {"n": "n", "d": "d", "c": "classes", "k": "k"}


def is_word(text: str, *keys: str) -> bool:
    """Whether the whole text is in this list of words.yaml."""
    return bool(pattern("words", *keys).fullmatch(key(text)))


@lru_cache(maxsize=4096)
def titled_roles(text: str) -> tuple[Role, ...]:
    """The roles that a heading such as "Method" or "dataset \\ algorithm" announces, in order."""
    parts = re.split(r"[\\/|]", bare(text))
    words = text.split()
    if len(words) == 2 and all(map(titled_roles, words)):  # the two halves of a corner
        parts = words
    return tuple(role for part in parts for role in Role if is_word(part, "titles", role))


@lru_cache(maxsize=4096)
def is_title(text: str) -> bool:
    """Whether a heading only says what kind of thing stands under it."""
    return bool(titled_roles(text)) or is_word(text, "group_titles")


@lru_cache(maxsize=4096)
def statistic_named(text: str) -> Statistic | None:
    listed = word_list("words")["statistics"]
    return next((Statistic(name) for name in listed if is_word(text, "statistics", name)), None)


def is_spread(text: str) -> bool:
    return text == "±" or is_word(text, "spreads")


@lru_cache(maxsize=4096)
def is_statistic(text: str) -> bool:
    is_other = is_word(text, "worst") or is_word(text, "other_statistics")
    return bool(statistic_named(text) or is_spread(text) or is_other)


@lru_cache(maxsize=4096)
def summary_named(text: str) -> SummaryKind | None:
    """How a row or column sums up the others, if it does."""
    if re.search(r"[<>≤≥⩽⩾] ?\d", text):  # it counts cases
        return SummaryKind.OTHER
    name = split_bracket(bare(text))[0]
    kinds = word_list("words")["summaries"]
    return next((SummaryKind(kind) for kind in kinds if is_word(name, "summaries", kind)), None)


def is_summary(text: str) -> bool:
    return summary_named(text) is not None


@lru_cache(maxsize=4096)
def hint_named(text: str) -> str | None:
    """The name of a column that is not a result: n, d, classes, k, or else as it is printed."""
    text = bare(text)
    if len(letter := text.lstrip("# ").rstrip(".")) == 1 and letter.lower() in _HINT_LETTERS:
        return _HINT_LETTERS[letter.lower()]
    spellings = key(text), key(split_bracket(text)[0])
    for name in COUNTS:
        words = word_list("words")["count_of"] + alternatives("words", "counts", name)
        if any(re.fullmatch(words, spelled) for spelled in spellings):
            return name
    is_hint = text in ("m", "p") or _is_parameter_word(text) or is_word(text, "descriptions")
    return text if is_hint else None


def _is_parameter_word(text: str) -> bool:
    is_acronym = text.isascii() and text.isupper() and len(text) <= 2  # DC is a name, and dc not
    name = split_bracket(text)[0]
    return is_word(name, "parameters") or (is_word(name, "parameter_names") and not is_acronym)


def is_parameter(hint: str) -> bool:
    """Whether two results can differ in this hint alone."""
    return hint in ("k", "scale") or _is_parameter_word(hint)


def is_own_method(text: str) -> bool:
    return is_word(text, "own_method")
