"""Cut a page in two columns wherever it is set in two."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from math import inf

from replicate.published.formats.page import (
    PROSE_SPACE,
    Line,
    Page,
    Rule,
    Word,
    is_prose,
    joined,
    lines_of,
    runs,
    starts_caption,
)

_GUTTER_PLACES = [0.5 + side * step / 100 for step in range(21) for side in (1, -1)]  # of the width
_LEAST_LINE_NUMBERS = 10
_BESIDE = 0.65  # of the font's size: just over half the distance between lines
_LEAST_COLUMN_LINES = 5
_LONG_PHRASE = 7  # words


@dataclass(frozen=True)
class Flow:
    """Lines that are read from top to bottom, between two edges."""

    lines: list[Line]
    rules: list[Rule]
    left: float = -inf
    right: float = inf


@dataclass(frozen=True)
class _Piece:
    """A phrase or a rule."""

    left: float
    right: float
    height: float
    size: float = 0  # of a phrase's font
    is_text: bool = False  # prose or a caption, as opposed to cells


@dataclass(frozen=True)
class _Band:
    top: float
    bottom: float
    evidence: int  # that it is set in two columns


def _without_line_numbers(words: Sequence[Word]) -> list[Word]:
    """Papers under review have a ruler in the margin."""
    others = [word for word in words if not word.text.isdigit()]
    if not others:
        return list(words)
    left, right = min(word.left for word in others), max(word.right for word in others)
    outside = [word for word in words if word.right < left or word.left > right]
    numbers = {int(word.text) for word in outside if word.text.isdecimal() and len(word.text) < 6}
    is_ruler = sum(number + 1 in numbers for number in numbers) >= _LEAST_LINE_NUMBERS
    return [word for word in words if not (is_ruler and (word.right < left or word.left > right))]


def _is_text(phrase: Word) -> bool:
    words = phrase.text.split()
    is_long = sum(word.isalpha() and word.islower() for word in words) >= _LONG_PHRASE
    return is_long or is_prose(phrase.text) or starts_caption(phrase.text)


def _phrases(line: Line, margins: set[int]) -> Iterator[Word]:
    """A row that fills its column can come within a space of the next column's margin."""
    for run in runs(line.words, PROSE_SPACE):
        cuts = [
            i
            for i in range(1, len(run))
            if round(run[i].left) in margins and re.search(r"[\d.,)]$", run[i - 1].text)
        ]
        yield from (joined(run[start:end]) for start, end in pairwise([0, *cuts, len(run)]))


def _evidence(pieces: Sequence[_Piece], gutter: float) -> int:
    """Prose with something beside it, or two tables that each have rules of their own."""
    sides = [[p for p in pieces if p.right <= gutter], [p for p in pieces if p.left >= gutter]]
    if not all(sides):
        return 0
    beside = sum(
        any(abs(piece.height - other.height) < _BESIDE * piece.size for other in far)
        for near, far in (sides, sides[::-1])
        for piece in near
        if piece.is_text
    )
    return beside + all(map(_has_own_rule, sides))


def _has_own_rule(side: Sequence[_Piece]) -> bool:
    cells = [piece for piece in side if piece.size and not piece.is_text]
    if not cells:
        return False
    left, right = min(each.left for each in cells), max(each.right for each in cells)
    return sum(not p.size and p.left <= left + 1 and p.right >= right - 1 for p in side) > 1


def _bands(rows: Sequence[Sequence[_Piece]], gutter: float) -> list[_Band]:
    """The stretches of the page in which nothing crosses the gutter."""

    def is_crossed(row: Sequence[_Piece]) -> bool:
        return any(piece.left < gutter < piece.right for piece in row)

    bands = []
    for crossed, group in groupby(rows, is_crossed):
        pieces = [piece for row in group for piece in row]
        if not crossed and (evidence := _evidence(pieces, gutter)):
            heights = [piece.height for piece in pieces]
            bands.append(_Band(min(heights), max(heights), evidence))
    return bands


def flows_of(page: Page) -> list[Flow]:
    lines = lines_of(_without_line_numbers(page.words))
    if not lines:
        return []
    starts = Counter(round(p.left) for line in lines for p in line.phrases[1:] if _is_text(p))
    margins = {left for left, count in starts.items() if count >= _LEAST_COLUMN_LINES}
    rows = [
        [
            _Piece(p.left, p.right, line.baseline, p.size, _is_text(p))
            for p in _phrases(line, margins)
        ]
        for line in lines
    ]
    rows += [[_Piece(rule.left, rule.right, rule.height)] for rule in page.rules]
    rows.sort(key=lambda row: row[0].height)
    left = min(line.whole.left for line in lines)
    width = max(line.whole.right for line in lines) - left
    gutters = (left + place * width for place in _GUTTER_PLACES)
    gutter, bands = max(
        ((gutter, _bands(rows, gutter)) for gutter in gutters),
        key=lambda choice: sum(band.evidence for band in choice[1]),
    )

    def band_of(height: float) -> _Band | None:
        return next((band for band in bands if band.top <= height <= band.bottom), None)

    flows = []
    for band, group in groupby(lines, lambda line: band_of(line.baseline)):
        if band is None:
            flows.append(Flow(list(group), [r for r in page.rules if band_of(r.height) is None]))
            continue
        words = [word for line in group for word in line.words]
        for low, high in (-inf, gutter), (gutter, inf):
            own = lines_of(word for word in words if low <= word.middle < high)
            rules = [rule for rule in page.rules if rule.left < high and rule.right > low]
            flows.append(Flow(own, rules, low, high))
    return flows
