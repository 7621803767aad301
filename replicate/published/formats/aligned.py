"""Cut lines into cells by the positions of their words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from replicate.published.formats.page import WORD_SPACE, Line, Rule, Word, gap, joined, runs
from replicate.published.grid import Cell
from replicate.published.labels import roles_of
from replicate.published.names import Vocabulary
from replicate.published.values import is_entry, spread_alone

_DENSE = 0.7  # the share of the columns that the innermost row of headings fills, at least
_HALF_LINE = 0.9  # of the font's size: lines that are closer than this overlap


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


@dataclass
class _Row:
    line: Line
    cells: dict[int, Cell]
    is_body: bool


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
    lefts = [round(word.left) for word in starts if not is_entry(word.text)]

    def is_same_cell(before: Word, after: Word) -> bool:
        if gap(before, after) > WORD_SPACE or (is_entry(before.text) and is_entry(after.text)):
            return False
        if is_entry(after.text):
            return not any(column.overlap(after) > 0 for column in numbers)
        return lefts.count(round(after.left)) < 2

    rows = []
    for line in lines:
        cells = [line.tokens[0]]
        for token in line.tokens[1:]:
            if is_same_cell(cells[-1], token):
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


class _Headings:
    def __init__(
        self, columns: list[_Column], rules: Sequence[Rule], vocabulary: Vocabulary
    ) -> None:
        self.columns = columns
        self.rules = rules
        self.vocabulary = vocabulary
        self.numeric = [j for j, column in enumerate(columns) if column.entries >= column.labels]

    def cells(self, line: Line, is_lowest: bool) -> dict[int, Cell]:
        groups = runs(line.words, WORD_SPACE)
        phrases = [joined(group) for group in groups]
        cut = [piece for group in groups for piece in self._cut(group, is_lowest)]
        covered = {_nearest(piece, self.columns) for piece in cut}
        if len(covered.intersection(self.numeric)) >= _DENSE * len(self.numeric):
            phrases = cut
        places = [_nearest(phrase, self.columns) for phrase in phrases]
        if len(set(places)) < len(places) and len(phrases) in (
            len(self.columns),
            len(self.numeric),
        ):
            is_full = len(phrases) == len(self.columns)  # then the order says more than the places
            places = list(range(len(phrases))) if is_full else self.numeric
        cells = _placed(phrases, places)
        for phrase, place in zip(phrases, places, strict=True):
            span = self._span(phrase, phrases, line)
            if len(span) > 1 and place in span and not (set(span) - {place}) & set(places):
                cells[span[0]] = replace(cells.pop(place), across=len(span))
        return cells

    def _cut(self, words: list[Word], is_lowest: bool) -> list[Word]:
        """Headings that are only a space apart, as one for each column."""
        whole = joined(words)
        pieces = [
            joined(list(group)) for _, group in groupby(words, lambda w: _nearest(w, self.columns))
        ]
        are_names = all(roles_of(piece.text, self.vocabulary) for piece in pieces)
        is_one = roles_of(whole.text, self.vocabulary) or not (is_lowest or are_names)
        return [whole] if is_one else pieces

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


def _merged(first: _Row, second: _Row) -> dict[int, Cell]:
    cells = dict(first.cells)
    for place, cell in second.cells.items():
        above = cells[place].text if place in cells else ""
        text = f"{above}{'' if above.endswith('-') else ' '}{cell.text}".strip()
        cells[place] = replace(cells.get(place, cell), text=text)
    return cells


def _join_centred(rows: list[_Row]) -> None:
    """Cells of two lines beside cells of one make three lines, half a line apart."""
    i = 0
    while i + 2 < len(rows):
        top, middle, bottom = rows[i : i + 3]
        overlap = all(
            lower.line.baseline - upper.line.baseline < _HALF_LINE * middle.line.size
            for upper, lower in ((top, middle), (middle, bottom))
        )
        texts = [cell.text for cell in bottom.cells.values()]
        is_second_line = not bottom.is_body or all(map(spread_alone, texts))
        is_apart = not set(top.cells) & set(middle.cells)
        if overlap and is_second_line and is_apart and set(top.cells) == set(bottom.cells):
            top.cells = _merged(top, bottom)
            middle.cells = _merged(top, middle)
            middle.is_body |= top.is_body
            rows[i : i + 3] = [middle]
        i += 1


def _join_second_lines(rows: list[_Row], stub: Sequence[int], rules: Sequence[Rule]) -> None:
    """A label that runs on to a line of its own, as opposed to the title of a section."""
    body = [row for row in rows if row.is_body]
    full = {j for j in stub if all(j in row.cells for row in body)}
    first = next(i for i, row in enumerate(rows) if row.is_body)
    has_sections = first > 1 and set(rows[first - 1].cells) <= set(stub)
    for i in range(len(rows) - 1, first, -1):
        above, row = rows[i - 1], rows[i]
        if row.is_body or not set(row.cells) <= full or not set(row.cells) <= set(above.cells):
            continue
        text = row.line.whole.text
        runs_on = (
            text[0].islower() or text[0] in "([" or above.cells[min(row.cells)].text[-1] == "-"
        )
        is_ruled_off = any(
            above.line.baseline < rule.height < row.line.baseline
            and rule.left <= row.line.whole.middle
            for rule in rules
        )
        is_heading_next = (
            i + 1 < len(rows) and not rows[i + 1].is_body and len(rows[i + 1].cells) > 1
        )
        if not is_ruled_off and not is_heading_next and (runs_on or not has_sections):
            above.cells = _merged(above, rows.pop(i))


def aligned_rows(
    lines: Sequence[Line], rules: Sequence[Rule], vocabulary: Vocabulary
) -> list[list[Cell]] | None:
    """None if the numbers do not stand in columns."""
    body = [line for line in lines if line.has_numbers]
    if len(body) > 1 and _is_heading(body[0], body[1]):
        body.pop(0)
    cells = dict(zip(map(id, body), _body_cells(body), strict=True))
    columns = _columns(list(cells.values()))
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
    headings = _Headings(columns, rules, vocabulary)
    rows = []
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        if words := cells.get(id(line)):
            places = [_nearest(word, columns) for word in words]
            rows.append(_Row(line, _placed(words, places), True))
        else:
            is_lowest = following is None or id(following) in cells or len(following.words) < 3
            rows.append(_Row(line, headings.cells(line, is_lowest), False))
    _join_centred(rows)
    _join_second_lines(rows, [j for j in range(len(columns)) if j not in headings.numeric], rules)
    return [_as_list(row.cells, len(columns)) for row in rows]


def _is_heading(line: Line, following: Line) -> bool:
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
