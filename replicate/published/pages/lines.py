"""A page as words with positions, from a PDF or from text. Positions grow right and down."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from replicate.published.grid import CAPTION
from replicate.published.values import is_entry, spread_alone, value_in, values_in

# Distances, in units of the font's size.
WORD_SPACE = 0.45  # the widest space within a cell
PROSE_SPACE = 0.9  # the widest in justified prose
_AFTER_FULL_STOP = 0.15  # TeX widens the space there, also in "Avg. rank"
_AFTER_LABEL = 2.5
_LEAST_TICKS = 4
_SAME_LINE = 0.25
_LONGEST_ENTRY = 7  # words, as in "3.1 × 10 8 ± 0.2 %"
_SMALL_WORDS = re.compile(
    r"(?<!number )(?<!no\. )(?<!# )\b(?:the|of|on|and|in(?! ?%)|is|are|we|to|for|with|by|that|over)"
    r"\b(?![-.])",
    re.I,
)
# TeX's bitmap fonts do not say what their characters are. These are the usual ones (T1).
TEX_CHARACTERS = {21: "–", 22: "—", 27: "ff", 28: "fi", 29: "fl", 30: "ffi", 31: "ffl"}
_SUBCAPTION = re.compile(r"\([a-h]\) \S")


@dataclass(frozen=True)
class Word:
    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool = False
    is_turned: bool = False

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2


@dataclass(frozen=True)
class Rule:
    """A horizontal line."""

    left: float
    right: float
    height: float


@dataclass(frozen=True)
class Page:
    words: Sequence[Word]
    rules: Sequence[Rule] = ()
    name: str = ""
    may_drift: bool = False  # in text, the columns are only roughly straight


def joined(words: Sequence[Word]) -> Word:
    first = words[0]
    text = " ".join(word.text for word in words)
    left, right = min(word.left for word in words), max(word.right for word in words)
    return Word(text, left, right, first.baseline, first.size, first.bold)


def gap(before: Word, after: Word) -> float:
    extra = _AFTER_FULL_STOP if before.text.endswith(".") else 0
    return (after.left - before.right) / max(before.size, after.size) - extra


def runs(words: Iterable[Word], widest_gap: float) -> list[list[Word]]:
    groups: list[list[Word]] = []
    for word in words:
        if groups and gap(groups[-1][-1], word) <= widest_gap:
            groups[-1].append(word)
        else:
            groups.append([word])
    return groups


def is_prose(text: str) -> bool:
    words = text.split()
    if 5 * sum(map(is_entry, words)) > 2 * len(words):
        return False
    lower_case = sum(bool(re.fullmatch(r"[a-z]{2,}[,.;]?", word)) for word in words)
    small = len(_SMALL_WORDS.findall(text))
    is_chinese = re.search(r"[\u4e00-\u9fff，、]{12}|。", text)
    is_punctuated = re.search(r"[a-z]{3}[,.](?: |$)", text)
    is_latin = len(words) >= 6 and 3 * lower_case >= 2 * len(words) and (small or is_punctuated)
    is_sentence = len(words) >= 4 and small and re.search(r"[a-z]{4}\.$", text)
    return bool(is_chinese or is_latin or is_sentence or (len(words) >= 5 and small >= 2))


def has_small_words(text: str) -> bool:
    return bool(_SMALL_WORDS.search(text))


def starts_caption(text: str) -> bool:
    """ "Table 2: ARI of ...", but not "Table 2 shows" or "Table 2, where"."""
    numbered = CAPTION.match(text)
    goes_on_as_prose = numbered and re.match(r"[,;)]| (?!cont|k-)[a-z]", text[numbered.end() :])
    return bool(numbered) and not goes_on_as_prose


def starts_subcaption(text: str) -> bool:
    return bool(_SUBCAPTION.match(text))


@dataclass(frozen=True)
class Line:
    words: tuple[Word, ...]

    @cached_property
    def whole(self) -> Word:
        return joined(self.words)

    @cached_property
    def size(self) -> float:
        return max(word.size for word in self.words)

    @property
    def baseline(self) -> float:
        return self.whole.baseline

    @cached_property
    def runs(self) -> list[list[Word]]:
        """Words that could be prose. "Table 2" goes with what follows it, even after a gap."""
        result: list[list[Word]] = []
        for run in runs(self.words, PROSE_SPACE):
            label = joined(result[-1]).text if result and len(result[-1]) <= 2 else ""
            is_label = CAPTION.fullmatch(label.rstrip(".:")) or re.fullmatch(r"\([a-h]\)", label)
            if is_label and gap(result[-1][-1], run[0]) < _AFTER_LABEL:
                result[-1] += run
            else:
                result.append(run)
        return result

    @cached_property
    def phrases(self) -> list[Word]:
        return [joined(run) for run in self.runs]

    @cached_property
    def tokens(self) -> list[Word]:
        """The words, with those that make one entry joined: "0.95 ± 0.02"."""
        tokens, start = [], 0
        is_roomy = (
            sum(gap(*pair) > WORD_SPACE for pair in pairwise(self.words)) > len(self.words) / 2
        )
        while start < len(self.words):
            ends = range(min(start + _LONGEST_ENTRY, len(self.words)), start + 1, -1)
            end = next((end for end in ends if _is_one_entry(self.words[start:end])), start + 1)
            if end == start + 1 and is_roomy and _is_grouped(self.words[start : start + 2]):
                end += 1
            tokens.append(joined(self.words[start:end]))
            start = end
        return tokens

    @cached_property
    def entries(self) -> int:
        return sum(is_entry(token.text) for token in self.tokens)

    @cached_property
    def is_caption(self) -> bool:
        return starts_caption(self.whole.text)

    @property
    def is_subcaption(self) -> bool:
        return starts_subcaption(self.whole.text) and len(self.phrases) == 1

    @cached_property
    def is_prose(self) -> bool:
        is_figure = re.match(r"Fig(?:ure|\.) ?\d", self.whole.text)
        return bool(is_figure) or any(is_prose(phrase.text) for phrase in self.phrases)

    @cached_property
    def has_numbers(self) -> bool:
        """Whether it could be a row of a table's body."""
        texts = [token.text for token in self.tokens]
        if len(texts) < 2 or self.is_caption or self.is_prose or self.is_axis:
            return False
        numbers = [text for text in texts if values_in(text) or spread_alone(text)]
        ends_in_count = re.search(r"[a-z]{3} \d{1,4}\.?$", self.whole.text)  # "see Section 4"
        if not numbers or (len(numbers) == 1 and ends_in_count and len(self.phrases) == 1):
            return False
        return any(map(is_entry, texts[-2:])) and not _is_equation(texts, numbers)

    @cached_property
    def is_axis(self) -> bool:
        """Whether it holds only the evenly spaced fractions along a figure's axis."""
        texts = [word.text for word in self.words]
        if len(texts) < _LEAST_TICKS or not all(re.fullmatch(r"-?\d+(?:\.\d+)?", t) for t in texts):
            return False
        steps = {round(float(b) - float(a), 9) for a, b in pairwise(texts)}
        return len(steps) == 1 and 0 not in steps and any("." in text for text in texts)


def _is_equation(texts: Sequence[str], numbers: Sequence[str]) -> bool:
    """Or headings such as "k = 2", but not the row "DBSCAN (eps = 0.3) 0.9"."""
    has_closed_setting = re.search(r"= ?[\w.]+\) ", " ".join(texts))
    if "=" not in texts or (has_closed_setting and values_in(texts[-1])):
        return False
    is_numbered = texts[-1].startswith("(")
    return is_numbered or len(numbers) < 3 or all(map(str.isdigit, numbers))


def _is_grouped(pair: Sequence[Word]) -> bool:
    """ "1 287" with a thin space between the thousands."""
    is_spelled_so = re.fullmatch(r"[1-9]\d{0,2} \d{3}(?:\.\d+)?", joined(pair).text)
    return bool(is_spelled_so) and gap(pair[0], pair[-1]) <= WORD_SPACE


def _is_one_entry(words: Sequence[Word]) -> bool:
    texts = [word.text for word in words]
    if not re.match(r"[-–+(±*†]?\.?\d|[±(]$", texts[0]):
        return False
    text = " ".join(texts)
    are_close = len(runs(words, WORD_SPACE)) == 1
    # A dash is a gap in the next column, and "150 178" is two numbers.
    if re.search(r"(?:^| )[-–+=#a-d](?: |$)|(?<!10)(?<=\d) [-+]?\d|^[^·×x*]*\d [-+]?\d", text):
        return False
    is_signed = "±" in text and "(" not in text
    if are_close or (is_signed and len(runs(words, 4 * WORD_SPACE)) == 1):
        return bool(values_in(text) or spread_alone(text))
    is_bracket = len(words) == 2 and texts[1].startswith("(") and gap(*words) < 2 * WORD_SPACE
    return is_bracket and bool(value_in(text))


def lines_of(words: Iterable[Word]) -> list[Line]:
    groups: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.baseline):
        first = groups[-1][0] if groups else None
        if first and word.baseline - first.baseline <= _SAME_LINE * max(word.size, first.size):
            groups[-1].append(word)
        else:
            groups.append([word])
    return [Line(tuple(sorted(group, key=lambda word: word.left))) for group in groups]
