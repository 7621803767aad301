"""Tables in plain text, as it is copied from a PDF or printed by a program."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from replicate.published.grid import Grid, plain
from replicate.published.names import Vocabulary
from replicate.published.pages.grids import grids_of, tables_on
from replicate.published.pages.lines import Page, Word, starts_caption
from replicate.published.values import is_entry
from replicate.published.words import is_title

# Positions count characters. In a font of this size, one space lies within a cell and two do not.
_SIZE = 2.6
_LINE_PITCH = 1.25 * _SIZE
_ENDS_RAISED = re.compile(r"[\d)/A–] ?(?:[*†‡]|[a-c])$|[×·] ?10(?: ?-?\d{1,2})?$")
_ONLY_MARKS = re.compile(r"(?:[*∗†‡]\s*|[ab]\s+)*[ab]?")  # raised, on a line of their own
_LONGEST_LINE = 4000  # characters; a longer one is a paragraph
_RULE = re.compile(r"[-=_+|:─-╿ ]+")


def _rebuilt(lines: Sequence[str]) -> list[str]:
    """Some viewers copy each cell to a line of its own. Put such rows together again."""
    cells = [cell for line in lines if (cell := plain(line))]
    groups = [list(group) for _, group in groupby(cells, is_entry)]
    result: list[str] = []
    width = 0  # of the table that is being rebuilt
    for group in groups:
        if not is_entry(group[0]):
            width = width if len(group) == 1 else 0
            result += group
            continue
        header = result[-len(group) - 2 : -1]
        if len(group) != width and len(header) == len(group) + 1 > 2:
            if not (is_title(header[0]) or starts_caption(header[0])):
                return list(lines)
            width = len(group)
            titled = header if is_title(header[0]) else ["", *header[1:]]
            result[-width - 1 - bool(titled[0]) : -1] = [_padded(titled)]
        if len(group) == width:
            result[-1] = _padded([result[-1], *group])
        else:
            result += group
    return result


def _mended(lines: Sequence[str]) -> list[str]:
    """Copying breaks a row at each superscript. Put it on one line again."""
    result: list[str] = []
    for line in lines:
        words, above = plain(line).split(), plain(result[-1]) if result else ""
        is_mark = bool(words) and bool(re.fullmatch(r"[*†‡]+", words[0]))
        is_broken = is_mark or _ENDS_RAISED.search(above[-20:])
        are_entries = bool(words) and re.fullmatch(
            r"[^A-Za-z]*", re.sub(r"N/?A|[a-e]\b|e-", "", line)
        )
        if is_broken and are_entries and above and "  " not in result[-1] + line:
            result[-1] += f" {line}"
        else:
            result.append(line)
    return result


def _is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line) and re.search(r"[-=_─━═]{4}", line))


def _padded(cells: Sequence[str]) -> str:
    return "".join(f"{cell:<48}  " for cell in cells)


def _page(lines: Sequence[str]) -> Page:
    lone = sum(is_entry(plain(line)) for line in lines)
    if lone >= 4 and lone > sum(len(re.findall(r"\d\.\d", line)) > 1 for line in lines):
        lines = _rebuilt(lines)
    lines = _mended(lines)
    words: list[Word] = []
    height = 0.0
    for is_blank, group in groupby(lines, lambda line: not line.strip()):
        if is_blank:
            height += _LINE_PITCH * min(len(list(group)), 3) / 2
            continue
        for line in group:
            if not _is_rule(line) and not _ONLY_MARKS.fullmatch(line.strip()):
                height += _LINE_PITCH
                words += _words(line, height)
    return Page(words)


def _words(line: str, height: float) -> Iterator[Word]:
    line = re.sub(r"(?<= )\|(?= )|^\||\|$|[│┃]", " ", line.expandtabs())
    for word in re.finditer(r"\S+", line):
        if text := plain(word[0]):
            yield Word(text, word.start(), word.end(), height, _SIZE)


def text_grids(text: str, vocabulary: Vocabulary) -> list[Grid]:
    pages = (page.splitlines() for page in text.split("\f"))
    short = ([line for line in lines if len(line) <= _LONGEST_LINE] for lines in pages)
    return grids_of(tables_on([_page(lines) for lines in short]), vocabulary)
