"""Read the words in the picture of a table, on this machine.

A printed table is clean, so its words are found as blots of ink, which also gives their exact
places. Only RapidOCR's recognition model is used, from the file that its wheel holds.
"""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from statistics import median
from typing import Any

import cv2
import numpy as np

from replicate.published.formats.pixels import Picture, Pixels
from replicate.published.grid import plain
from replicate.published.limits import UnreadableError
from replicate.published.pages.lines import Area, Word

SCALE = 5  # pixels to a point
_INK = 170  # of 255
_DIGIT_HEIGHT = 0.68  # in units of the font's size, like the next three
_SPACE = 0.5  # the widest within a cell
_SHORTEST_RULE = 1.6
_MARGIN = 0.2


@cache
def _recogniser() -> Any:
    from rapidocr import RapidOCR

    models = [
        path for path in files("rapidocr").joinpath("models").iterdir() if "_rec" in path.name
    ]
    if not models:  # RapidOCR would download one
        raise UnreadableError("needs OCR, but RapidOCR has no model. Install it again.")
    settings = {"Rec.model_path": str(models[0]), "Global.log_level": "error"}
    unused = {"Global.use_det": False, "Global.use_cls": False}
    # More threads spin while they wait, which would count against the cap on time.
    return RapidOCR(params=settings | unused | {"EngineConfig.onnxruntime.intra_op_num_threads": 1})


def _blots(is_ink: Any) -> Any:
    """The left, top, width and height of each."""
    return cv2.connectedComponentsWithStats(is_ink)[2][1:, :4]


def _without_rules(pixels: Pixels) -> tuple[Pixels, float]:
    """The pixels with their lines painted out, and the font's size in pixels."""
    is_ink = (pixels < _INK).astype(np.uint8)
    heights = [height for _, _, width, height in _blots(is_ink) if SCALE < width <= height]
    size = float(np.percentile(heights or [6 * SCALE], 65)) / _DIGIT_HEIGHT
    length = round(_SHORTEST_RULE * size)
    is_grey = (pixels < 235).astype(np.uint8)
    clean = pixels.copy()
    for shape in (1, length), (length, 1):
        lines = cv2.morphologyEx(is_grey, cv2.MORPH_OPEN, np.ones(shape, np.uint8))
        shades = cv2.morphologyEx(lines, cv2.MORPH_OPEN, np.ones((length // 3,) * 2, np.uint8))
        clean[cv2.dilate(lines - shades, np.ones((3, 3), np.uint8)) > 0] = 255
    return clean, size


def _phrases(pixels: Pixels, size: float) -> Iterator[tuple[slice, slice, float]]:
    """The rows and columns of each run of letters, and its baseline."""
    is_ink = (pixels < _INK).astype(np.uint8)
    reach = np.ones((max(round(size / 10), 1), round(_SPACE * size)), np.uint8)
    for left, top, width, height in _blots(cv2.morphologyEx(is_ink, cv2.MORPH_CLOSE, reach)):
        if max(width, height) > size / 4:
            rows, columns = slice(top, top + height), slice(left, left + width)
            feet = [y + h for _, y, _, h in _blots(is_ink[rows, columns]) if h > size / 3]
            yield rows, columns, top + (median(feet) if feet else height + size / 4)


def _text(pixels: Pixels, size: float) -> str:
    if len(pixels) < size / 4:
        return "-"
    margin = round(_MARGIN * size)
    padded = np.pad(pixels, margin, constant_values=pixels.max())
    texts = _recogniser()(cv2.cvtColor(padded, cv2.COLOR_GRAY2BGR)).txts
    text = plain(texts[0]) if texts else ""
    return re.sub(r"(?<=\d) ?[士土+] ?(?=\d+\.\d)", "±", text)


def words_in(picture: Picture, area: Area) -> Iterator[Word]:
    area = Area(max(area.left - 1, 0), area.right + 1, max(area.top - 1, 0), area.bottom + 1)
    pixels, size = _without_rules(np.ascontiguousarray(picture.part(area)))
    scale = picture.scale
    for rows, columns, baseline in _phrases(pixels, size):
        text = _text(pixels[rows, columns], size)
        step = (columns.stop - columns.start) / max(len(text), 1)
        for word in re.finditer(r"\S+", text):
            left = columns.start + step * word.start()
            right = columns.start + step * min(word.end() + 0.5, len(text))
            yield Word(
                word[0],
                float(area.left + left / scale),
                float(area.left + right / scale),
                float(area.top + baseline / scale),
                size / scale,
                is_from_ocr=True,
            )
