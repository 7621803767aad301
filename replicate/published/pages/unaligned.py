"""Cut lines into cells by counting, for text that lost its columns when it was copied."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby, takewhile

from replicate.errors import ReplicateError
from replicate.published.grid import UNCLEAR, Cell
from replicate.published.names import Vocabulary
from replicate.published.pages.headings import is_heading, split_headings
from replicate.published.pages.lines import Line
from replicate.published.values import is_entry
from replicate.published.words import hint_named, is_title


def _cells(line: Line) -> list[str]:
    """Each entry, and each run of other words."""
    cells: list[str] = []
    for are_entries, group in groupby((token.text for token in line.tokens), is_entry):
        texts = list(group)
        cells += texts if are_entries else [" ".join(texts)]
    return cells


def _last_entries(are_entries: Iterable[bool]) -> int:
    """How many entries a row ends in."""
    return len(list(takewhile(bool, reversed(list(are_entries)))))


def _body(rows: Sequence[list[str]]) -> list[list[str]]:
    """Every row with one label and the usual number of cells. One that does not fit is emptied."""
    pattern, count = Counter(tuple(map(is_entry, row)) for row in rows).most_common(1)[0]
    is_side_by_side = pattern.count(False) > 1 and 2 * count > len(rows)
    width = len(pattern) - (not pattern[0]) if is_side_by_side else _last_entries(pattern)
    body = []
    for row in rows:
        label, cells = row[: max(len(row) - width, 0)], row[-width:]
        has_stray_result = any(re.fullmatch(r"-?\d*[.,]\d{2,}.*|[-–—]", each) for each in label)
        fits = tuple(map(is_entry, cells)) == pattern[-width:] and not has_stray_result
        body.append([" ".join(label), *cells] if fits else [" ".join(row), *[UNCLEAR] * width])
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
        self.vocabulary = vocabulary
        self.starts: list[int] = []

    def rows(self, lines: Sequence[Line], is_first: bool) -> list[tuple[list[str], list[str]]]:
        """For each of a run of lines without numbers, its cells in the stub and in the body."""
        parts = [_without_titles([word.text for word in line.words]) for line in lines]
        inner = max(range(len(parts)), key=lambda i: (min(len(parts[i][1]), self.width), i))
        for _, words in parts[:inner]:  # "Data set n d ARI NMI" over the methods
            hints = 0
            while hints < len(words) and hint_named(words[hints]):
                hints += 1
            parts[inner][1][:0] = words[:hints]
            del words[:hints]
        is_label = not is_first and self.width == 1
        headings = (
            None
            if is_label
            else split_headings(
                parts[inner][1],
                self.width,
                self.vocabulary,
                has_title=any(titles for titles, _ in parts),
            )
        )
        if headings and not is_first and not any(is_heading(h, self.vocabulary) for h in headings):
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
        is_one_name = is_heading(" ".join(words), self.vocabulary)
        groups = split_headings(words, len(self.starts), self.vocabulary) if self.starts else None
        if not groups or is_one_name:
            return [*titles, *([" ".join(words)] if words else [])], cells
        for start, text in zip(self.starts, groups, strict=True):
            cells[start] = text or "?"
        return titles, cells


def unaligned_rows(lines: Sequence[Line], vocabulary: Vocabulary) -> list[list[Cell]]:
    numeric = [line for line in lines if line.has_numbers]
    width = Counter(_last_entries(map(is_entry, _cells(line))) for line in numeric).most_common(1)[
        0
    ][0]
    in_first = _last_entries(map(is_entry, _cells(numeric[0])))
    if width > 1 and in_first == 1 and len(numeric[0].words) > width:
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
