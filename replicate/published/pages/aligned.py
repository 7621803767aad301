"""Cut lines into cells by the positions of their words."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise, takewhile
from math import inf
from statistics import median

from replicate.published.grid import Cell
from replicate.published.names import Vocabulary
from replicate.published.pages.headings import is_heading, split_headings
from replicate.published.pages.lines import WORD_SPACE, Line, Rule, Word, gap, joined, runs
from replicate.published.pages.wrapped import Row, unwrapped
from replicate.published.values import is_entry
from replicate.published.words import titled_roles

_DENSE = 0.7  # the share of the columns that the innermost row of headings fills, at least
_FARTHEST_DRIFT = 6  # times the font's size
_MISFIT = 0.06  # the cost of a heading that lies the font's size off the middle of its column


@dataclass
class _Column:
    left: float
    right: float
    entries: int = 0
    labels: int = 0

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2

    def overlap(self, word: Word) -> float:
        """Negative where they are apart."""
        return min(self.right, word.right) - max(self.left, word.left)


def _body_cells(lines: Sequence[Line]) -> list[list[Word]]:
    """Words a space apart are one cell, unless other rows show that a column starts between."""
    starts = [
        after
        for line in lines
        for before, after in pairwise(line.tokens)
        if gap(before, after) > WORD_SPACE
    ]
    numbers = (
        _columns([[word for word in starts if is_entry(word.text)]], must_be_apart=False) or []
    )
    lefts = Counter(round(word.left) for word in starts if not is_entry(word.text))

    usual = Counter(line.entries for line in lines).most_common(1)[0][0]

    def is_same_cell(before: Word, after: Word, line: Line) -> bool:
        if gap(before, after) > WORD_SPACE or (is_entry(before.text) and is_entry(after.text)):
            return False
        if is_entry(after.text):
            is_a_result = "." in after.text and line.entries <= usual
            return not is_a_result and not any(column.overlap(after) > 0 for column in numbers)
        return lefts[round(after.left)] < 2

    rows = []
    for line in lines:
        cells = [line.tokens[0]]
        for token in line.tokens[1:]:
            if is_same_cell(cells[-1], token, line):
                cells[-1] = joined([cells[-1], token])
            else:
                cells.append(token)
        rows.append(cells)
    return rows


def _columns(rows: Sequence[Sequence[Word]], must_be_apart: bool = True) -> list[_Column] | None:
    """The stretches that the cells cover. None if two cells of a row fall in one."""
    columns: list[_Column] = []
    for row in sorted(rows, key=len, reverse=True):
        used = set()
        for word in row:
            under = [column for column in columns if column.overlap(word) > 0]
            if not under:
                columns.append(under_word := _Column(word.left, word.right))
                under = [under_word]
            if len(under) > 1:
                continue  # it spans columns
            column = under[0]
            if must_be_apart and id(column) in used and is_entry(word.text):
                return None
            used.add(id(column))
            column.left, column.right = min(column.left, word.left), max(column.right, word.right)
            column.entries += is_entry(word.text)
            column.labels += not is_entry(word.text)
    return sorted(columns, key=lambda column: column.left)


def _has_too_many(columns: Sequence[_Column], rows: Sequence[Sequence[Word]]) -> bool:
    """Whether most rows have the same number of entries, and yet there are more columns."""
    counts = [sum(is_entry(word.text) for word in row) for row in rows]
    is_regular = counts.count(max(counts)) >= _DENSE * len(counts)
    return is_regular and sum(column.entries >= column.labels for column in columns) > max(counts)


def _columns_by_order(rows: Sequence[Sequence[Word]]) -> list[_Column] | None:
    """Text made from a PDF drifts sideways. Its full rows still show where the columns are."""
    width = max(map(len, rows))
    full = [row for row in rows if len(row) == width]
    if len({tuple(is_entry(word.text) for word in row) for row in full}) > 1 or len(full) < 2:
        return None
    return [
        _Column(
            median(word.left for word in words),
            median(word.right for word in words),
            entries=is_entry(words[0].text),
            labels=not is_entry(words[0].text),
        )
        for words in zip(*full, strict=True)
    ]


def _nearest(word: Word, columns: Sequence[_Column]) -> int:
    under = [j for j, column in enumerate(columns) if column.overlap(word) > 0]
    if len(under) == 1:
        return under[0]
    if under and columns[under[0]].labels > columns[under[0]].entries:
        return under[0]  # a label that starts in the stub
    if under:
        return min(under, key=lambda j: abs(columns[j].middle - word.middle))
    return max(range(len(columns)), key=lambda j: columns[j].overlap(word))


def _placed(words: Sequence[Word], places: Sequence[int]) -> dict[int, Cell]:
    cells = {}
    for place, group in groupby(zip(places, words, strict=True), lambda pair: pair[0]):
        whole = joined([word for _, word in group])
        cells[place] = Cell(whole.text, whole.bold)
    return cells


def _with_endings(words: Sequence[Word]) -> list[Word]:
    """With each arrow or citation made part of the word before it."""
    result: list[Word] = []
    for word in words:
        is_ending = re.fullmatch(r"[↑↓]|\[[\d,]+\]|\(%\)", word.text)
        if (
            result
            and is_ending
            and word.text[0] != result[-1].text[:1]
            and gap(result[-1], word) <= WORD_SPACE
        ):
            word = joined([result.pop(), word])
        result.append(word)
    return result


class _Headings:
    def __init__(
        self, columns: list[_Column], rules: Sequence[Rule], may_drift: bool, vocabulary: Vocabulary
    ) -> None:
        self.columns = columns
        self.rules = rules
        self.may_drift = may_drift
        self.vocabulary = vocabulary
        self.numeric = [j for j, column in enumerate(columns) if column.entries >= column.labels]

    def cells(self, line: Line, is_lowest: bool) -> dict[int, Cell]:
        words = _with_endings(line.words)
        groups = runs(words, WORD_SPACE)
        phrases = [joined(group) for group in groups]
        if is_lowest and self.may_drift and (in_order := self._in_order(words, phrases)):
            return in_order
        taken = Counter(_nearest(phrase, self.columns) for phrase in phrases)
        cut = [piece for group in groups for piece in self._cut(group, is_lowest, taken)]
        covered = {_nearest(piece, self.columns) for piece in cut}
        if len(covered.intersection(self.numeric)) >= _DENSE * len(self.numeric):
            phrases = cut
        places = [_nearest(phrase, self.columns) for phrase in phrases]
        cells = _placed(phrases, places)
        for phrase, place in zip(phrases, places, strict=True):
            span = self._span(phrase, phrases, line)
            if len(span) > 1 and place in span and not (set(span) - {place}) & set(places):
                cells[span[0]] = replace(cells.pop(place), across=len(span))
        return cells

    def _in_order(self, words: list[Word], phrases: list[Word]) -> dict[int, Cell] | None:
        """Where places cannot be trusted, cut by the known names and give one to each column."""
        titles = list(takewhile(lambda phrase: titled_roles(phrase.text), phrases))
        if len(phrases) == len(self.columns) > 2 and titles:
            return _placed(phrases, range(len(phrases)))
        if not titles:
            titles = list(takewhile(lambda word: titled_roles(word.text), words))
        rest = [word for word in words if not titles or word.left >= titles[-1].right]
        if not rest or not self.numeric or is_heading(joined(rest).text, self.vocabulary):
            return None
        # Columns such as n and d may have their headings on another line.
        firsts = dict.fromkeys([self.numeric[0], _nearest(rest[0], self.columns)])
        choices = [range(first, len(self.columns)) for first in firsts]
        readings = [
            dict(zip(places, headings, strict=True))
            for places in choices
            if len(places) > 1
            and set(places) <= set(self.numeric)
            and (headings := self._split(rest, places))
        ]
        if not readings:
            return None
        best = min(
            readings, key=lambda r: sum(not is_heading(t, self.vocabulary) for t in r.values())
        )
        places = [
            min(_nearest(title, self.columns), max(self.numeric[0] - 1, 0)) for title in titles
        ]
        return _placed(titles, places) | {j: Cell(text) for j, text in best.items()}

    def _split(self, words: Sequence[Word], places: range) -> list[str] | None:
        def misfit(start: int, end: int, n: int) -> float:
            middle = (words[start].left + words[end - 1].right) / 2
            distance = abs(middle - self.columns[places[n]].middle) / words[0].size
            is_split = any(gap(*pair) > WORD_SPACE for pair in pairwise(words[start:end]))
            return inf if is_split or distance > _FARTHEST_DRIFT else _MISFIT * distance

        texts = [word.text for word in words]
        headings = split_headings(texts, len(places), self.vocabulary, misfit, has_title=True)
        return headings if headings and all(headings) else None

    def _cut(self, words: list[Word], is_lowest: bool, taken: Counter[int]) -> list[Word]:
        """Headings that are only a space apart, as one for each column that has none."""
        whole = joined(words)
        by_column = {
            j: joined(list(group))
            for j, group in groupby(words, lambda w: _nearest(w, self.columns))
        }
        are_free = not any(taken[j] for j in by_column if j != _nearest(whole, self.columns))
        are_names = all(is_heading(piece.text, self.vocabulary) for piece in by_column.values())
        is_several = (
            are_free and (is_lowest or are_names) and not is_heading(whole.text, self.vocabulary)
        )
        return list(by_column.values()) if is_several else [whole]

    def _span(self, phrase: Word, phrases: Sequence[Word], line: Line) -> list[int]:
        """The columns of the short rule under a heading."""
        for rule in self.rules:
            above = [each for each in phrases if rule.left < each.middle < rule.right]
            is_under = 0 < rule.height - line.baseline < line.size
            if is_under and above == [phrase] and rule.left > self.columns[0].middle:
                span = [j for j, c in enumerate(self.columns) if rule.left < c.middle < rule.right]
                is_centred = abs((rule.left + rule.right) / 2 - phrase.middle) < 2 * line.size
                return span if is_centred or _nearest(phrase, self.columns) in span[:1] else []
        return []


def aligned_rows(
    lines: Sequence[Line], rules: Sequence[Rule], may_drift: bool, vocabulary: Vocabulary
) -> list[list[Cell]] | None:
    """None if the numbers do not stand in columns."""
    body = [line for line in lines if line.has_numbers]
    if len(body) > 1 and _ends_in_number(body[0], body[1]):
        body.pop(0)
    cells = dict(zip(map(id, body), _body_cells(body), strict=True))
    columns = _columns(list(cells.values()))
    has_drifted = columns is None or (may_drift and _has_too_many(columns, list(cells.values())))
    if has_drifted:
        columns = _columns_by_order(list(cells.values())) or columns
    if columns is None:
        return None
    # A label between two rows can be all that shows its column.
    lone = [
        [joined(run)]
        for line in lines
        if id(line) not in cells and body[0].baseline < line.baseline
        for run in runs(line.words, WORD_SPACE)
        if not any(column.overlap(joined(run)) > 0 for column in columns)
        and _is_before_labels(joined(run), columns)
    ]
    columns = sorted(columns + (_columns(lone) or []), key=lambda column: column.left)
    headings = _Headings(columns, rules, may_drift, vocabulary)
    rows = []
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        if words := cells.get(id(line)):
            places = _places(words, columns, headings.numeric, has_drifted)
            rows.append(Row(line, _placed(words, places), True))
        else:
            is_lowest = following is None or id(following) in cells or len(following.words) < 3
            rows.append(Row(line, headings.cells(line, is_lowest), False))
    stub = set(range(len(columns))) - set(headings.numeric)
    rows = unwrapped(rows, stub, rules, vocabulary)
    if may_drift and not rows[0].is_body and rows[1].is_body:
        rows[0].cells = _in_order(rows[0].cells, headings.numeric)
    return [_as_list(row.cells, len(columns)) for row in rows]


def _in_order(headings: dict[int, Cell], numeric: list[int]) -> dict[int, Cell]:
    """Headings that have drifted off their columns, if there is still one for each."""
    titles = {j: cell for j, cell in headings.items() if titled_roles(cell.text.split()[0])}
    others = [cell for j, cell in sorted(headings.items()) if j not in titles]
    fits = len(others) == len(numeric) and not set(titles) & set(numeric)
    return titles | dict(zip(numeric, others, strict=True)) if fits else headings


def _places(
    words: Sequence[Word], columns: Sequence[_Column], numeric: list[int], has_drifted: bool
) -> list[int]:
    places = [_nearest(word, columns) for word in words]
    if has_drifted and len(words) == len(columns):
        return list(range(len(columns)))
    if has_drifted and sum(is_entry(word.text) for word in words) == len(numeric):
        in_order = iter(numeric)
        return [
            next(in_order) if is_entry(w.text) else j for w, j in zip(words, places, strict=True)
        ]
    return places


def _ends_in_number(line: Line, following: Line) -> bool:
    """A heading can end in a number: "Data set   Method 1   Method 2"."""
    entries = [sum(is_entry(token.text) for token in each.tokens) for each in (line, following)]
    cells = [joined(run).text for run in runs(line.words, WORD_SPACE)]
    return 2 * entries[0] <= len(line.tokens) and 2 * sum(map(is_entry, cells)) < entries[1]


def _is_before_labels(word: Word, columns: Sequence[_Column]) -> bool:
    following = next((column for column in columns if column.left > word.left), None)
    return following is not None and (
        following is columns[0] or following.labels > following.entries
    )


def _as_list(cells: dict[int, Cell], width: int) -> list[Cell]:
    row, place = [], 0
    while place < width:
        row.append(cells.get(place, Cell()))
        place += row[-1].across
    return row
