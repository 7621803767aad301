"""Cut lines into cells by counting, for text that lost its columns when it was copied."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import groupby, pairwise
from math import inf

from replicate.errors import ReplicateError
from replicate.published.formats.page import Line
from replicate.published.grid import Cell
from replicate.published.labels import is_aside, roles_of
from replicate.published.names import Vocabulary
from replicate.published.roles import K_LABEL
from replicate.published.spelling import bare
from replicate.published.values import is_entry
from replicate.published.words import hint_named, is_statistic, is_title

_LONGEST_HEADING = 7  # words
_MOST_WORDS = 150
# What it costs to read words as one heading. Readings within the margin of the best are in doubt.
_UNKNOWN_WORD, _JOINED_TO_ADJECTIVE, _JOINED_OTHERWISE, _DROPPED_TITLE = 0.3, 0.4, 1.5, 0.7
_MARGIN = 0.25
_ATTACHED = re.compile(r"[(\[↑↓*†%=]|\^\{|al\b|et\b")  # no heading starts like this


class _Splitter:
    """Find where one heading ends and the next begins, by the names that are known."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary

    def is_known(self, text: str) -> bool:
        is_word = is_title(text) or is_aside(text) or is_statistic(text) or K_LABEL.fullmatch(text)
        return bool(is_word or roles_of(text, self.vocabulary))

    def cost(self, words: Sequence[str]) -> float:
        text = " ".join(words)
        if _ATTACHED.match(text) or text.count("(") != text.count(")"):
            return inf
        if self.is_known(text):
            return 0
        plain_words = re.sub(r"\(.*?\)", "", bare(text)).split()
        joins = (
            _JOINED_TO_ADJECTIVE if self._joins_next(word, following) else _JOINED_OTHERWISE
            for word, following in pairwise(plain_words)
        )
        return _UNKNOWN_WORD + sum(joins)

    def _joins_next(self, word: str, following: str) -> bool:
        """ "Kernel k-means", "Average T" and "Method 2", but not "DBSCAN Foo"."""
        is_plain_word = re.fullmatch(r"[A-Z]?[a-z]+\.?", word) and not roles_of(
            word, self.vocabulary
        )
        is_suffix = following.isdigit() or (
            following.isalpha() and following.islower() and not self.is_known(following)
        )
        return bool(
            is_plain_word or is_statistic(word) or is_suffix or {word, following} & {"-", "+", "–"}
        )

    def split(self, words: Sequence[str], count: int) -> list[str] | None:
        """`count` headings, with "" for each that is in doubt. A title of the stub may lead."""
        words = words[:_MOST_WORDS]
        costs = {
            (start, end): self.cost(words[start:end])
            for start in range(len(words))
            for end in range(start + 1, min(start + _LONGEST_HEADING, len(words)) + 1)
        }

        @cache
        def before(end: int, headings: int) -> float:
            if headings == 0:
                is_a_name = end > 0 and any(self.is_known(word) for word in words[:end])
                return inf if is_a_name else end * _DROPPED_TITLE
            starts = range(max(end - _LONGEST_HEADING, 0), end)
            return min((before(s, headings - 1) + costs[s, end] for s in starts), default=inf)

        @cache
        def after(start: int, headings: int) -> float:
            if headings == 0:
                return 0 if start == len(words) else inf
            ends = range(start + 1, min(start + _LONGEST_HEADING, len(words)) + 1)
            return min((costs[start, e] + after(e, headings - 1) for e in ends), default=inf)

        best = before(len(words), count) if count <= len(words) else inf
        if best == inf:
            return None
        headings = []
        for n in range(count):
            readings = {
                " ".join(words[start:end])
                for (start, end), cost in costs.items()
                if before(start, n) + cost + after(end, count - n - 1) <= best + _MARGIN
            }
            headings.append(readings.pop() if len(readings) == 1 else "")
        return headings


def _cells(line: Line) -> list[str]:
    """Each entry, and each run of other words."""
    cells: list[str] = []
    for are_entries, group in groupby((token.text for token in line.tokens), is_entry):
        texts = list(group)
        cells += texts if are_entries else [" ".join(texts)]
    return cells


def _last_entries(cells: Sequence[str]) -> int:
    return next((n for n, cell in enumerate(reversed(cells)) if not is_entry(cell)), len(cells))


def _body(rows: Sequence[list[str]]) -> list[list[str]]:
    """Every row with one label and the usual number of cells. One that does not fit is emptied."""
    pattern, count = Counter(tuple(map(is_entry, row)) for row in rows).most_common(1)[0]
    is_side_by_side = pattern.count(False) > 1 and 2 * count > len(rows)
    width = (
        len(pattern) - (not pattern[0])
        if is_side_by_side
        else _last_entries(["0" if each else "" for each in pattern])
    )
    body = []
    for row in rows:
        label, cells = row[: max(len(row) - width, 0)], row[-width:]
        has_stray_result = any(re.fullmatch(r"-?\d*[.,]\d{2,}.*|[-–—]", each) for each in label)
        fits = tuple(map(is_entry, cells)) == pattern[-width:] and not has_stray_result
        body.append([" ".join(label), *cells] if fits else [" ".join(row), *["…"] * width])
    return body


def _two_labels(labels: Sequence[str]) -> list[tuple[str, str]] | None:
    """Cut "Iris ACC", "NMI", "Wine ACC", "NMI" into an outer and a repeating inner label."""
    words = [label.split() for label in labels]
    for period in range(2, len(words) // 2 + 1):
        whole = words[: len(words) - len(words) % period]
        endings = [_common_ending(whole[phase::period]) for phase in range(period)]
        if all(endings):
            cuts = [len(each) - endings[i % period] for i, each in enumerate(whole)]
            cuts += [len(each) for each in words[len(whole) :]]
            pairs = [
                (" ".join(w[:cut]), " ".join(w[cut:])) for w, cut in zip(words, cuts, strict=True)
            ]
            if len({inner for _, inner in pairs[:period]}) == period:
                return pairs
    return None


def _common_ending(labels: Sequence[Sequence[str]]) -> int:
    endings = zip(*(reversed(label) for label in labels), strict=False)
    return next(
        (n for n, words in enumerate(endings) if len(set(words)) > 1), min(map(len, labels))
    )


def _group_starts(headings: Sequence[str]) -> list[int]:
    named = [j for j, text in enumerate(headings) if text and not is_title(text)]
    counts = Counter(headings[j] for j in named)
    first = next((j for j in named if counts[headings[j]] > 1), None)
    return [] if first is None else [j for j in named if headings[j] == headings[first]]


def _without_titles(words: list[str]) -> tuple[list[str], list[str]]:
    """The titles of the stub that a line starts with, and its other words."""
    titles = []
    while length := next((n for n in (3, 2, 1) if _is_one_title(words[:n], n)), 0):
        titles.append(" ".join(words[:length]))
        words = words[length:]
    return titles, words


def _is_one_title(words: Sequence[str], length: int) -> bool:
    is_corner = length == 3 and words[1:2] in (["\\"], ["/"])
    has_slash = bool({"\\", "/"} & set(words))
    return len(words) == length and is_title(" ".join(words)) and is_corner == has_slash


class _Header:
    def __init__(self, width: int, vocabulary: Vocabulary) -> None:
        self.width = width
        self.splitter = _Splitter(vocabulary)
        self.starts: list[int] = []

    def rows(self, lines: Sequence[Line], is_first: bool) -> list[tuple[list[str], list[str]]]:
        """For each of a run of lines without numbers, its cells in the stub and in the body."""
        parts = [_without_titles([word.text for word in line.words]) for line in lines]
        inner = max(range(len(parts)), key=lambda i: (min(len(parts[i][1]), self.width), i))
        for _, words in parts[:inner]:  # "Data set n d ARI NMI" over the methods
            hints = 0
            while hints < len(words) - 1 and hint_named(words[hints]):
                hints += 1
            parts[inner][1][:0] = words[:hints]
            del words[:hints]
        is_label = not is_first and self.width == 1
        headings = None if is_label else self.splitter.split(parts[inner][1], self.width)
        if headings and not is_first and not any(map(self.splitter.is_known, headings)):
            headings = None
        if headings:
            self.starts = _group_starts(headings)
        elif is_first:
            raise ReplicateError(
                f"has {self.width} columns of numbers, which its headings do not match. "
                "Pass the PDF, or put two spaces between the columns."
            )
        return [
            (titles, headings) if headings and i == inner else self._outer(titles, words)
            for i, (titles, words) in enumerate(parts)
        ]

    def _outer(self, titles: list[str], words: list[str]) -> tuple[list[str], list[str]]:
        cells = [""] * self.width
        is_one_name = self.splitter.is_known(" ".join(words))
        groups = self.splitter.split(words, len(self.starts)) if self.starts else None
        if not groups or is_one_name:
            return [*titles, *([" ".join(words)] if words else [])], cells
        for start, text in zip(self.starts, groups, strict=True):
            cells[start] = text or "?"
        return titles, cells


def unaligned_rows(lines: Sequence[Line], vocabulary: Vocabulary) -> list[list[Cell]]:
    numeric = [line for line in lines if line.has_numbers]
    width = Counter(_last_entries(_cells(line)) for line in numeric).most_common(1)[0][0]
    if width > 1 and _last_entries(_cells(numeric[0])) == 1 and len(numeric[0].words) > width:
        numeric.pop(0)  # a heading that ends in a number
    body = _body([_cells(line) for line in numeric])
    pairs = _two_labels([row[0] for row in body])
    stubs = [list(pair) for pair in pairs] if pairs else [row[:1] for row in body]
    stub_width, width = len(stubs[0]), len(body[0]) - 1
    body_rows = {
        id(line): stub + row[1:] for line, stub, row in zip(numeric, stubs, body, strict=True)
    }
    header = _Header(width, vocabulary)
    rows: list[list[str]] = []
    for is_body, group in groupby(lines, lambda line: id(line) in body_rows):
        if is_body:
            rows += [body_rows[id(line)] for line in group]
            continue
        for stub, cells in header.rows(list(group), is_first=not rows):
            stub = stub if len(stub) <= stub_width else [" / ".join(stub)]
            rows.append([*stub, *[""] * (stub_width - len(stub)), *cells])
    return [[Cell(text) for text in row] for row in rows]
