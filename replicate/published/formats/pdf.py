"""The tables and the text of a PDF."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import pypdfium2
from PIL import Image

from replicate.published.formats.glyphs import Frame, words_by_direction
from replicate.published.formats.pictures import picture_beside
from replicate.published.formats.pixels import Picture
from replicate.published.grid import CAPTION, Document, Grid, Passage, plain
from replicate.published.limits import UnreadableError, check_cells
from replicate.published.names import Vocabulary
from replicate.published.pages.grids import Found, grids_of, tables_on
from replicate.published.pages.lines import (
    TOLERANCES,
    Area,
    Page,
    Rule,
    Word,
    joined,
    lines_of,
    middle,
    runs,
    starts_caption,
)
from replicate.published.paper import Box

_SCALE = 2  # pixels to a point
_MOST_PIXELS = 2400  # along a page's longer side
_UNDERLINE = 0.25  # font sizes below the baseline, at most
_MARGIN = 4  # points around a table's picture
_ROW = re.compile(r"\d\.\d\S* +\S*\d\S{0,8}\s*$|(?: \d+){3}\s*$|^\s*\d+\.\d+\s*$", re.MULTILINE)
_STARTS_ANEW = re.compile(r"(?:Table \d+[:.] [A-Z]|TABLE |Fig(?:ure|\.) \d+[:.] |\d\d?\) [A-Z]|•)")
_LEAST_ROWS = 2  # with numbers, for a page without a caption or for turned text to hold a table
_NUMBERED_LINES = 0.6  # the share of a page's lines, in a manuscript that numbers them


@dataclass(frozen=True)
class Sheet:
    """A page, turned so that its tables are upright."""

    page: Page
    frame: Frame
    picture: Picture


class _Sheets:
    def __init__(self, sheets: Sequence[Sheet]) -> None:
        self.by_page = {sheet.page: sheet for sheet in sheets}

    def box(self, page: Page, area: Area) -> Box:
        frame = self.by_page[page].frame
        corners = frame.to_pdf(area.left, area.top), frame.to_pdf(area.right, area.bottom)
        xs, ys = (sorted(round(edge, 1) for edge in axis) for axis in zip(*corners, strict=True))
        return Box(page.number or 0, xs[0], ys[0], xs[1], ys[1])

    def picture(self, page: Page, area: Area) -> bytes:
        wider = Area(
            area.left - _MARGIN, area.right + _MARGIN, area.top - _MARGIN, area.bottom + _MARGIN
        )
        png = io.BytesIO()
        Image.fromarray(self.by_page[page].picture.part(wider)).save(png, "PNG", compress_level=3)
        return png.getvalue()


def _rendered(page: Any, scale: float) -> Picture:
    scale = min(scale, scale / _SCALE * _MOST_PIXELS / max(page.get_size()))
    bitmap = page.render(scale=scale, grayscale=True, draw_annots=False)
    return Picture(bitmap.to_numpy().reshape(bitmap.height, -1).copy(), scale)


def _laid_flat(words: Sequence[Word], frame: Frame, onto: Frame) -> Iterator[Word]:
    """Turned labels as upright words: headings where they start, and row labels at their middle."""
    phrases = [
        joined(run) for it in lines_of(words) for run in runs(it.words, TOLERANCES.label_space)
    ]
    starts = [onto.from_pdf(*frame.to_pdf(phrase.left, phrase.baseline)) for phrase in phrases]
    for phrase, (x, y) in zip(phrases, starts, strict=True):
        is_heading = sum(abs(y - other) < 1 for _, other in starts) > 2
        if not is_heading:
            x, y = onto.from_pdf(*frame.to_pdf(middle(phrase), phrase.baseline))
            y += phrase.size / 4
        is_slanted = (frame.degrees - onto.degrees) % 90 != 0
        left = x if is_slanted else x - 0.7 * phrase.size
        if is_heading or not is_slanted:  # or it is a watermark
            yield replace(phrase, left=left, right=left + 0.8 * phrase.size, baseline=y)


def _is_in_text(rule: Rule, words: Sequence[Word]) -> bool:
    """As an underline is, or a row of serifs."""
    level = [it for it in words if -it.size < rule.height - it.baseline < _UNDERLINE * it.size]
    ends = rule.left, rule.right
    return all(any(it.left - 1 <= end <= it.right + 1 for it in level) for end in ends)


def _sheets(page: Any, number: int) -> Iterator[Sheet]:
    """The page once for each direction in which a table runs on it."""
    picture = _rendered(page, _SCALE)
    words = words_by_direction(page, page.get_textpage(), picture)
    most_used = max(words, key=lambda frame: len(words[frame]), default=None)
    frames = [
        frame
        for frame in words
        if frame.degrees % 90 == 0
        and (
            frame == most_used
            or not frame.degrees
            or sum(line.entries > 1 for line in lines_of(words[frame])) >= _LEAST_ROWS
        )
    ]
    for frame in frames:
        turned = picture.turned(frame.degrees // 90)
        others = (other for other in words if other not in frames)
        labels = [label for other in others for label in _laid_flat(words[other], other, frame)]
        rules = [rule for rule in turned.rules() if not _is_in_text(rule, words[frame])]
        yield Sheet(Page(words[frame] + labels, rules, turned.bars(), number), frame, turned)


def _prose(text: str) -> str:
    """A page's text without its tables' rows, its line numbers and its line breaks."""
    lines = re.sub(r"[\x02\ufffe]\s*", "", text).splitlines()
    for pattern in r"^\s*(\d{1,4})(?: |$)", r" (\d{1,4})\s*$":
        numbers = [int(found[1]) for line in lines if (found := re.search(pattern, line))]
        if sum(b - a == 1 for a, b in pairwise(numbers)) > _NUMBERED_LINES * len(lines):
            lines = [re.sub(pattern, "", line) for line in lines]
    kept = ("." if len(re.findall(r"\d\.\d\S* +[\d.]", line)) > 1 else line for line in lines)
    # A caption or an item starts a sentence, whatever came before it in the file.
    return plain(" ".join(f". {line}" if _STARTS_ANEW.match(line) else line for line in kept))


def _may_hold_tables(text: str) -> bool:
    has_caption = any(starts_caption(plain(line[:40])) for line in text.splitlines())
    return has_caption or len(_ROW.findall(text)) >= _LEAST_ROWS


def _pictures(found: Found, sheets: _Sheets) -> Iterator[tuple[Sheet, Area, str]]:
    for caption in found.lone_captions:
        sheet = sheets.by_page[caption.page]
        if area := picture_beside(caption, sheet.picture, found.captions_are_above):
            yield sheet, area, caption.text


def _with_ocr(document: Any, found: Found, sheets: _Sheets) -> _Sheets:
    from replicate.published.formats.ocr import SCALE, words_in

    read = dict(sheets.by_page)
    for sheet, area, _ in _pictures(found, sheets):
        page = document[sheet.page.number - 1]  # type: ignore[operator]
        page.set_rotation(0)
        sharper = _rendered(page, SCALE).turned(sheet.frame.degrees // 90)
        earlier = read[sheet.page].page
        words = [*earlier.words, *words_in(sharper, area)]
        read[sheet.page] = replace(sheet, page=replace(earlier, words=words))
    return _Sheets(list(read.values()))


def sheets_and_prose(document: Any) -> tuple[list[Sheet], list[Passage]]:
    texts, numbers = [], 0
    for page in document:
        texts.append(page.get_textpage().get_text_range())
        check_cells(numbers := numbers + len(re.findall(r"\d\.\d", texts[-1])))
    if not any(text.strip() for text in texts):
        raise UnreadableError("holds only pictures of pages. Run OCR on it, or type the table.")
    sheets: list[Sheet] = []
    for number, text in enumerate(texts, 1):
        if _may_hold_tables(text):
            page = document[number - 1]
            page.set_rotation(0)  # of the copy in memory
            sheets += _sheets(page, number)
    return sheets, [Passage(_prose(text), number) for number, text in enumerate(texts, 1)]


def pdf_document(content: bytes, vocabulary: Vocabulary, uses_ocr: bool) -> Document:
    with closing(pypdfium2.PdfDocument(content)) as document:
        listed, prose = sheets_and_prose(document)
        sheets = _Sheets(listed)
        found = tables_on(list(sheets.by_page))
        if uses_ocr:
            sheets = _with_ocr(document, found, sheets)
            found = tables_on(list(sheets.by_page))
    grids = grids_of(found, vocabulary, sheets)
    numbers = {named[1] for grid in grids if (named := CAPTION.match(grid.caption))}
    grids += [
        Grid(
            (),
            caption,
            page=sheet.page.number,
            picture=sheets.picture(sheet.page, area),
            is_picture=True,
        )
        for sheet, area, caption in _pictures(found, sheets)
        if (named := CAPTION.match(caption)) and named[1] not in numbers
    ]
    return Document(sorted(grids, key=lambda grid: grid.page or 0), prose=prose)
