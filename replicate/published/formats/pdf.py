"""The words and rules on the pages of a PDF."""

import io
import logging
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

import pdfplumber
import pypdfium2
from pdfminer.pdftypes import resolve1

from replicate.published.grid import Grid, plain
from replicate.published.limits import UnreadableError, check_cells
from replicate.published.names import Vocabulary
from replicate.published.pages.grids import page_grids
from replicate.published.pages.lines import (
    TEX_CHARACTERS,
    WORD_SPACE,
    Page,
    Rule,
    Word,
    joined,
    lines_of,
    runs,
)

Shape = Mapping[str, Any]  # a character, line or rectangle, as pdfplumber gives it
_BOLD = re.compile(r"bold|black|demi|medi\b|-medi|bx|cmb\d|cmmib|TB$|\.B$|-B$", re.I)
_ROW_END = re.compile(r"\d\S* +\S*\d\S{0,4}\s*$|\d[.,]\d+\S{0,4}\s*$", re.MULTILINE)
# In units of the font's size.
_WITHIN_WORD = 0.18
_RAISED = 0.2
_SMALLER = 0.9
_PLOT_BYTES, _BYTES_PER_TEXT = 50_000, 500  # a larger drawing with so little text is a plot
_THICKEST_RULE = 2.5  # points
_LEAST_TURNED_ROWS = 2  # with numbers, for turned text to be a table and not labels in one


@dataclass(frozen=True)
class _Turn:
    """Coordinates in which text at this angle runs to the right."""

    degrees: int

    def __call__(self, x: float, y: float) -> tuple[float, float]:
        cos, sin = math.cos(math.radians(self.degrees)), math.sin(math.radians(self.degrees))
        return x * cos + y * sin, x * sin - y * cos  # PDF's y grows upwards, and ours downwards

    def back(self, along: float, down: float) -> tuple[float, float]:
        return self(along, down)  # a reflection is its own inverse


def _angle(character: Shape) -> int:
    a, b, *_ = character["matrix"]
    return round(math.degrees(math.atan2(b, a))) % 360


def _glyph(character: Shape, turn: _Turn) -> Word:
    a, b, _, _, x, y = character["matrix"]
    left, baseline = turn(x, y)
    width = abs(character["adv"]) * math.hypot(a, b)
    is_upright = turn.degrees % 180 == 0
    size = character["height"] if is_upright else max(character["width"], 1)
    unnamed = re.fullmatch(r"\(cid:(\d+)\)", character["text"])
    text = TEX_CHARACTERS.get(int(unnamed[1]), "�") if unnamed else character["text"]
    is_bold = bool(_BOLD.search(str(character["fontname"]).rpartition("+")[2]))
    return Word(text, left, left + width, baseline, max(size, 0.1), is_bold)


def _word(glyphs: Sequence[Word]) -> Word:
    main = max(glyphs, key=lambda glyph: round(glyph.size, 1))

    def is_raised(glyph: Word) -> bool:
        is_higher = main.baseline - glyph.baseline > _RAISED * main.size
        return is_higher and glyph.size < _SMALLER * main.size

    parts = (
        (raised, "".join(g.text for g in group)) for raised, group in groupby(glyphs, is_raised)
    )
    text = "".join(f"^{{{part}}}" if raised else part for raised, part in parts)
    text = re.sub("[´`¨ˆ˜ˇ]", "", text)  # TeX sets an accent as a character of its own
    return replace(main, text=plain(text), left=glyphs[0].left, right=glyphs[-1].right)


def _words(glyphs: Iterable[Word]) -> list[Word]:
    """Glyphs come in the order in which they were set, which within a word is its spelling."""
    groups: list[list[Word]] = [[]]
    for glyph in glyphs:
        last = groups[-1][-1] if groups[-1] else None
        if not glyph.text.strip():
            groups.append([])
            continue
        if last:
            size = max(last.size, glyph.size)
            is_level = abs(glyph.baseline - last.baseline) < 0.55 * size
            is_overprint = (
                is_level and glyph.text == last.text and abs(glyph.left - last.left) < 0.1 * size
            )
            if is_overprint:
                continue
            if not (is_level and -0.7 * size < glyph.left - last.right < _WITHIN_WORD * size):
                groups.append([])
        groups[-1].append(glyph)
    return [word for group in groups if group and (word := _word(group)).text]


def _rules(shapes: Iterable[Shape], turn: _Turn) -> list[Rule]:
    """The thin shapes that run along the text, with those that touch made one."""
    pieces = []
    for shape in shapes:
        (x0, y0), (x1, y1) = turn(shape["x0"], shape["y0"]), turn(shape["x1"], shape["y1"])
        if abs(y1 - y0) <= _THICKEST_RULE < abs(x1 - x0):
            pieces.append(Rule(min(x0, x1), max(x0, x1), round((y0 + y1) / 2)))
    rules: list[Rule] = []
    for piece in sorted(pieces, key=lambda rule: (rule.height, rule.left)):
        if rules and rules[-1].height == piece.height and piece.left <= rules[-1].right + 1.5:
            rules[-1] = replace(rules[-1], right=max(rules[-1].right, piece.right))
        else:
            rules.append(piece)
    return rules


def _with_underscores(glyphs: list[Word], rules: Sequence[Rule]) -> list[Word]:
    """TeX draws an underscore as a short rule."""
    short = defaultdict(list)
    for rule in rules:
        short[rule.height].append(rule)
    result = []
    for glyph in glyphs:
        result.append(glyph)
        heights = (round(glyph.baseline) + step for step in (-1, 0, 1))
        for rule in (rule for height in heights for rule in short.get(height, ())):
            if (
                -0.1 < rule.left - glyph.right < 0.2 * glyph.size
                and rule.right - rule.left < 0.6 * glyph.size
            ):
                result.append(replace(glyph, text="_", left=glyph.right, right=rule.right))
    return result


def _laid_flat(words: Sequence[Word], turn: _Turn, onto: _Turn) -> Iterator[Word]:
    """Turned labels as upright words: headings where they start, and row labels at their middle."""
    phrases = [joined(run) for line in lines_of(words) for run in runs(line.words, WORD_SPACE)]
    starts = [onto(*turn.back(phrase.left, phrase.baseline)) for phrase in phrases]
    for phrase, (x, y) in zip(phrases, starts, strict=True):
        is_heading = sum(abs(y - other) < 1 for _, other in starts) > 2
        if not is_heading:
            x, y = onto(*turn.back(phrase.middle, phrase.baseline))
            y += phrase.size / 4
        is_slanted = (turn.degrees - onto.degrees) % 90 != 0
        left = x if is_slanted else x - 0.7 * phrase.size
        yield replace(phrase, left=left, right=left + 0.8 * phrase.size, baseline=y, is_turned=True)


def _forget_plots(page: Any) -> None:
    """A scatter plot can take a minute to parse, and holds no table. Leave such drawings out."""
    resources = dict(resolve1(page.page_obj.resources) or {})
    kept = {}
    for name, reference in (resolve1(resources.get("XObject")) or {}).items():
        drawing = resolve1(reference)
        is_form = getattr(drawing.get("Subtype"), "name", "") == "Form"
        content = drawing.get_data() if is_form else b""
        texts = content.count(b"Tj") + content.count(b"TJ")
        if is_form and len(content) < _PLOT_BYTES + texts * _BYTES_PER_TEXT:
            kept[name] = reference
    page.page_obj.resources = resources | {"XObject": kept}


def _layers(page: Any) -> Iterator[Page]:
    """The page once for each direction in which a table runs on it."""
    shapes = [*page.lines, *page.rects]
    characters = defaultdict(list)
    for character in page.chars:
        characters[_Turn(_angle(character))].append(character)
    rules = {turn: _rules(shapes, turn) for turn in characters if turn.degrees % 90 == 0}
    words = {
        turn: _words(_with_underscores([_glyph(c, turn) for c in each], rules.get(turn, ())))
        for turn, each in characters.items()
    }
    tables = [
        turn
        for turn in rules
        if turn.degrees == 0
        or sum(line.has_numbers for line in lines_of(words[turn])) >= _LEAST_TURNED_ROWS
    ]
    for turn in tables:
        labels = [
            label
            for other in words
            if other not in tables
            for label in _laid_flat(words[other], other, turn)
            if any(r.left - 2 <= label.middle <= r.right for r in rules[turn])  # not the margin's
        ]
        yield Page(words[turn] + labels, rules[turn], f"Page {page.page_number}")


def _pages_with_numbers(content: bytes) -> list[int]:
    """PDFium reads text far faster than pdfplumber places it, so it picks the pages."""
    with closing(pypdfium2.PdfDocument(content)) as document:
        numbers, has_text, count = [], False, 0
        for number, page in enumerate(document, 1):
            text_page = page.get_textpage()
            text = text_page.get_text_range()
            check_cells(count := count + len(re.findall(r"\d\.\d", text)))
            has_text |= bool(text.strip())
            if _ROW_END.search(text) and (len(_ROW_END.findall(text)) > 1 or "Table" in text):
                numbers.append(number)
    if not has_text:
        raise UnreadableError("holds only pictures of pages. Run OCR on it, or type the table.")
    return numbers


def pdf_grids(content: bytes, vocabulary: Vocabulary) -> list[Grid]:
    logging.getLogger("pdfminer").setLevel(logging.ERROR)  # it warns of every odd font and colour
    pages: list[Page] = []
    with pdfplumber.open(io.BytesIO(content), pages=_pages_with_numbers(content)) as document:
        for page in document.pages:
            _forget_plots(page)
            pages += _layers(page)
            page.close()
    return page_grids(pages, vocabulary)
