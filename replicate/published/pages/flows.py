"""Cut a page in two columns wherever it is set in two."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from math import inf
from statistics import median

from replicate.published.grid import CAPTION
from replicate.published.pages.lines import (
    Line,
    Page,
    Rule,
    Word,
    is_prose,
    joined,
    lines_of,
    starts_caption,
    starts_subcaption,
)

_GUTTER_PLACES = [0.5 + side * step / 100 for step in range(29) for side in (1, -1)]  # of the width
_LEAST_LINE_NUMBERS = 10
_SHORT_RULE = 40  # points: an underline
_CELLS_PER_LINE = 5  # in tables with rules of their own, these count as one line of prose
_TINY = 0.65  # of the usual font's size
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

    def overlaps(self, other: "Flow") -> bool:
        return other.left < self.right and self.left < other.right


@dataclass(frozen=True)
class _Piece:
    """A phrase or a rule."""

    left: float
    right: float
    height: float
    size: float = 0  # of a phrase's font
    is_text: bool = False  # prose or a caption, as opposed to cells
    is_label: bool = False  # only "Table 2"


@dataclass(frozen=True)
class _Band:
    top: float
    bottom: float
    gutter: float
    evidence: int  # that it is set in two columns


def _without_line_numbers(words: Sequence[Word]) -> list[Word]:
    """Papers under review number their lines, in the margin or in a tiny font."""
    others = [word for word in words if not word.text.isdecimal()]
    if not others:
        return list(words)
    left, right = min(word.left for word in others), max(word.right for word in others)
    tiny = _TINY * median(word.size for word in others)
    suspects = {
        word
        for word in words
        if re.fullmatch(r"\d{1,5}", word.text)
        and (word.right < left or word.left > right or word.size < tiny)
    }
    numbers = {int(word.text) for word in suspects}
    is_ruler = sum(number + 1 in numbers for number in numbers) >= _LEAST_LINE_NUMBERS
    return [word for word in words if not (is_ruler and word in suspects)]


def _is_text(phrase: Word) -> bool:
    words = phrase.text.split()
    is_long = sum(word.isalpha() and word.islower() for word in words) >= _LONG_PHRASE
    return (
        is_long
        or is_prose(phrase.text)
        or starts_caption(phrase.text)
        or starts_subcaption(phrase.text)
    )


def _phrases(line: Line, margins: set[int]) -> Iterator[Word]:
    """A row that fills its column can come within a space of the next column's margin."""
    for run in line.runs:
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
    if min(map(len, sides)) == 1 and not all(any(p.is_text for p in side) for side in sides):
        return 0  # a short caption in the margin's corner, or a stray label
    beside = 0
    for near, far in sides, sides[::-1]:
        heights = [piece.height for piece in far]
        for piece in near:
            if piece.is_text:
                reach = _BESIDE * piece.size
                beside += bisect(heights, piece.height - reach) < bisect(
                    heights, piece.height + reach
                )
    return beside + all(map(_has_own_rule, sides)) * len(pieces) // _CELLS_PER_LINE


def _has_own_rule(side: Sequence[_Piece]) -> bool:
    """Whether two equal rules enclose all the cells between them."""
    rules = [piece for piece in side if not piece.size and piece.right - piece.left > _SHORT_RULE]
    for upper, lower in pairwise(rules):
        cells = [piece for piece in side if upper.height < piece.height < lower.height]
        are_equal = abs(upper.left - lower.left) < 1 and abs(upper.right - lower.right) < 1
        are_inside = all(upper.left - 1 <= c.left and c.right <= upper.right + 1 for c in cells)
        if cells and are_equal and are_inside:
            return True
    return False


def _bands(rows: Sequence[Sequence[_Piece]], gutter: float) -> list[_Band]:
    """The stretches of the page in which nothing crosses the gutter."""

    def is_crossed(row: Sequence[_Piece]) -> bool:
        return any(piece.left < gutter < piece.right for piece in row)

    bands = []
    for crossed, group in groupby(rows, is_crossed):
        stretch = list(group)
        if len(stretch[-1]) == 1 and stretch[-1][0].is_label:  # its words follow across the page
            stretch.pop()
        pieces = [piece for row in stretch for piece in row]
        if not crossed and (evidence := _evidence(pieces, gutter)):
            heights = [piece.height for piece in pieces]
            bands.append(_Band(min(heights), max(heights), gutter, evidence))
    return bands


def _piece(phrase: Word, line: Line) -> _Piece:
    is_label = bool(CAPTION.fullmatch(phrase.text))
    return _Piece(phrase.left, phrase.right, line.baseline, phrase.size, _is_text(phrase), is_label)


def _rows(lines: Sequence[Line], rules: Sequence[Rule]) -> list[list[_Piece]]:
    starts = Counter(round(p.left) for line in lines for p in line.phrases[1:] if _is_text(p))
    margins = {left for left, count in starts.items() if count >= _LEAST_COLUMN_LINES}
    rows = [[_piece(phrase, line) for phrase in _phrases(line, margins)] for line in lines]
    rows += [[_Piece(rule.left, rule.right, rule.height)] for rule in rules]
    return sorted(rows, key=lambda row: row[0].height)


def _best_bands(lines: Sequence[Line], rules: Sequence[Rule]) -> list[_Band]:
    """The page's own gutter first. Tables side by side may then have one elsewhere."""
    rows = _rows(lines, rules)
    left = min(line.whole.left for line in lines)
    width = max(line.whole.right for line in lines) - left
    choices = [_bands(rows, left + place * width) for place in _GUTTER_PLACES]
    choices.sort(key=lambda bands: -sum(band.evidence for band in bands))
    chosen = choices[0]
    for band in (band for bands in choices[1:] for band in bands if band.evidence > 1):
        if all(band.bottom < other.top or other.bottom < band.top for other in chosen):
            chosen.append(band)
    return chosen


def flows_of(page: Page) -> list[Flow]:
    lines = lines_of(_without_line_numbers(page.words))
    bands = _best_bands(lines, page.rules) if lines else []

    def band_of(height: float) -> _Band | None:
        return next((band for band in bands if band.top <= height <= band.bottom), None)

    flows = []
    for band, group in groupby(lines, lambda line: band_of(line.baseline)):
        own = list(group)
        if band is None:
            flows.append(Flow(own, [r for r in page.rules if band_of(r.height) is None]))
            continue
        for low, high in (-inf, band.gutter), (band.gutter, inf):
            words = (word for line in own for word in line.words if low <= word.middle < high)
            rules = [rule for rule in page.rules if rule.left < high and rule.right > low]
            flows.append(Flow(lines_of(words), rules, low, high))
    return flows
