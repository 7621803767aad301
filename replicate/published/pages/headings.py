"""Find where one heading ends and the next begins, when only a space lies between them."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from math import inf

from replicate.published.interpreter.labels import is_aside, roles_of
from replicate.published.interpreter.roles import K_LABEL
from replicate.published.names import Vocabulary
from replicate.published.spelling import bare
from replicate.published.words import is_statistic, titled_roles

Misfit = Callable[[int, int, int], float]  # of the words from start to end, as the nth heading

_LONGEST_HEADING = 7  # words
_MOST_WORDS = 150
# What it costs to read words as one heading. A known name costs nothing.
_UNKNOWN = 0.3
_LIKELY_JOIN = 0.4
_UNLIKELY_JOIN = 1.5
_DROPPED_WORD = 0.7  # taken for the title of the stub
_DOUBT = 0.25  # a reading that costs at most this much more than the best is possible too
_ADJECTIVE = re.compile(
    "kernel|deep|fuzzy|sparse|robust|weighted|improved|fast|adaptive|global|our|bisecting", re.I
)
_ATTACHED = re.compile(r"[(\[↑↓*†%=]|\^\{|al\b|et\b")  # no heading starts like this


def is_heading(text: str, vocabulary: Vocabulary) -> bool:
    """Whether the text is a known name, or another word that heads columns."""
    is_word = titled_roles(text) or is_aside(text) or is_statistic(text) or K_LABEL.fullmatch(text)
    return bool(is_word or roles_of(bare(text) or text, vocabulary))  # "(ours)" shows no bounds


def _belong_together(word: str, following: str, vocabulary: Vocabulary) -> bool:
    """True of "Kernel k-means", "Average T" and "Method 2", but not of "DBSCAN Foo"."""
    is_plain_word = re.fullmatch(r"[A-Z]?[a-z]+\.?", word) and not roles_of(word, vocabulary)
    is_noun = re.fullmatch(r"[a-z]+", following) and not roles_of(following, vocabulary)
    has_sign = {word, following} & {"-", "+", "–"}
    return bool(is_plain_word or is_statistic(word) or is_noun or following.isdigit() or has_sign)


def _cost(words: Sequence[str], vocabulary: Vocabulary) -> float:
    text = " ".join(words)
    if _ATTACHED.match(text) or text.count("(") != text.count(")"):
        return inf
    if re.search(r"(?:\]|[↑↓]) [^\W\d]", text):  # a citation or an arrow ends a heading
        return inf
    if is_heading(text, vocabulary):
        return 0
    if _ADJECTIVE.fullmatch(words[-1]):
        return _UNLIKELY_JOIN * len(words)
    pairs = pairwise(re.sub(r"\(.*?\)", "", bare(text)).split())
    joins = (
        _LIKELY_JOIN if _belong_together(*pair, vocabulary) else _UNLIKELY_JOIN for pair in pairs
    )
    return _UNKNOWN + sum(joins)


def split_headings(
    words: Sequence[str],
    count: int,
    vocabulary: Vocabulary,
    misfit: Misfit = lambda *_: 0,
    has_title: bool = False,
) -> list[str] | None:
    """The words as `count` headings, with "" for each that is in doubt. None if they cannot be.

    Unless the stub `has_title` already, unknown words at the start may be that.
    """
    if not count <= len(words) <= _MOST_WORDS:
        return None
    costs = {
        (start, end): _cost(words[start:end], vocabulary)
        for start in range(len(words))
        for end in range(start + 1, min(start + _LONGEST_HEADING, len(words)) + 1)
    }

    def cost(start: int, end: int, n: int) -> float:
        return costs[start, end] + misfit(start, end, n)

    @cache
    def before(end: int, n: int) -> float:
        """The least cost of the first n headings, if they end at this word."""
        if n == 0:
            has_name = any(is_heading(word, vocabulary) for word in words[:end])
            return inf if has_name or (has_title and end) else end * _DROPPED_WORD
        starts = range(max(end - _LONGEST_HEADING, 0), end)
        return min((before(s, n - 1) + cost(s, end, n - 1) for s in starts), default=inf)

    @cache
    def after(start: int, n: int) -> float:
        """The least cost of the headings from the nth on, if they start at this word."""
        if n == count:
            return 0 if start == len(words) else inf
        ends = range(start + 1, min(start + _LONGEST_HEADING, len(words)) + 1)
        return min((cost(start, e, n) + after(e, n + 1) for e in ends), default=inf)

    best = before(len(words), count)
    if best == inf:
        return None
    headings = []
    for n in range(count):
        readings = {
            " ".join(words[start:end])
            for start, end in costs
            if before(start, n) + cost(start, end, n) + after(end, n + 1) <= best + _DOUBT
        }
        headings.append(readings.pop() if len(readings) == 1 else "")
    return headings
