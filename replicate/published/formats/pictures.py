"""Find the picture that a caption belongs to, where its table is not text."""

from itertools import pairwise
from math import inf

import numpy as np

from replicate.published.formats.pixels import CONTRAST, Picture
from replicate.published.pages.captions import Caption
from replicate.published.pages.lines import TOLERANCES, Area, middle
from replicate.published.pages.regions import words_between


def _ink_beside(caption: Caption, picture: Picture, lane: Area, is_below: bool) -> Area | None:
    """The ink between the caption and the next text, up to the first wide gap."""
    own, size, page = caption.area, caption.lines[0].size, caption.page
    if is_below:
        top = own.bottom + size / 3
        words = words_between(page, lane, top, inf)
        bottom = min((word.baseline - word.size for word in words), default=lane.bottom)
    else:
        bottom = own.top - size / 3
        words = words_between(page, lane, -inf, bottom)
        top = max((word.baseline + word.size / 3 for word in words), default=0)
    is_ink = picture.part(Area(lane.left, lane.right, top, bottom)) < 255 - CONTRAST
    rows = np.flatnonzero(is_ink.any(axis=1)).tolist()[:: 1 if is_below else -1]
    widest = TOLERANCES.after_number * size * picture.scale
    lengths = is_ink.sum(axis=1)
    # A smaller gap ends it under a rule, where a figure may follow closely.
    ends = (
        row
        for row, following in pairwise(rows)
        if abs(following - row)
        > (widest / 2 if lengths[row] > lengths[rows[:5]].max() / 2 else widest)
    )
    last = next(ends, rows[-1] if rows else 0)
    if not rows or abs(last - rows[0]) < widest:
        return None
    first, last = sorted((rows[0], last))
    columns = np.flatnonzero(is_ink[first : last + 1].any(axis=0)) / picture.scale + lane.left
    return Area(columns[0], columns[-1], top + first / picture.scale, top + last / picture.scale)


def picture_beside(caption: Caption, picture: Picture, is_below: bool) -> Area | None:
    """In the caption's half of the page, unless the ink crosses the middle."""
    height, width = (count / picture.scale for count in picture.pixels.shape)
    words, size = caption.page.words, caption.lines[0].size
    lefts, rights = sorted(word.left for word in words), sorted(word.right for word in words)
    outliers = len(words) // 100  # such as a stamp in the margin
    centre = (lefts[outliers] + rights[-1 - outliers]) / 2
    if abs(centre - width / 2) > width / 10:  # the page has little text to tell it by
        centre = width / 2
    left, right = (0, centre) if middle(caption.area) < centre else (centre, width)
    for side in is_below, not is_below:
        area = _ink_beside(caption, picture, Area(left, right, 0, height), side)
        if area and min(abs(area.left - centre), abs(area.right - centre)) < size / 8:
            area = _ink_beside(caption, picture, Area(0, width, 0, height), side) or area
        if area:
            return area
    return None
