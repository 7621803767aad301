"""Tell which caption belongs to which table, and which tables a page break has cut."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise, product
from math import inf

from replicate.published.habits import by_habit
from replicate.published.pages.lines import Page
from replicate.published.pages.regions import RUNNING_LINES, PageRegions, Region, regions_on
from replicate.published.values import is_entry

_TO_CAPTION = 9.0  # at most, in units of the font's size
_MUCH_NEARER = 0.5


def _beside(table: Region, others: Sequence[Region], is_above: bool) -> Region | None:
    """The nearest of the other regions on that side of a table and its captions, if it is near."""
    top = min(each.top for each in (table, *table.captions))
    bottom = max(each.bottom for each in (table, *table.captions))

    def distance(other: Region) -> float:
        return top - other.bottom if is_above else other.top - bottom

    near = [
        other
        for other in others
        if other.flow.overlaps(table.flow)
        and 0 < distance(other) <= _TO_CAPTION * max(table.lines[0].size, other.lines[0].size)
    ]
    return min(near, key=distance, default=None)


def _drop_the_far(above: dict[Region, Region], below: dict[Region, Region]) -> None:
    """A caption is set close to its table, so one that is much nearer to another is not its own."""
    over = {table: table.top - caption.bottom for table, caption in above.items()}
    under = {table: caption.top - table.bottom for table, caption in below.items()}
    nearest: dict[Region, float] = defaultdict(lambda: inf)  # for each table and each caption
    sides = (above, over), (below, under)
    for captions, distances in sides:
        for table, caption in captions.items():
            if not table.captions and not table.footnote:  # these would stand in between
                for region in table, caption:
                    nearest[region] = min(nearest[region], distances[table])
    for captions, distances in sides:
        for table, caption in list(captions.items()):
            is_far = _MUCH_NEARER * distances[table] > min(nearest[table], nearest[caption])
            if is_far and not table.captions and not table.footnote:
                del captions[table]


def _give_captions(pages: Sequence[PageRegions], are_subcaptions: bool) -> None:
    above: dict[Region, Region] = {}
    below: dict[Region, Region] = {}
    for page in pages:
        wanted = page.subcaptions if are_subcaptions else page.captions
        for table, (side, is_above) in product(page.tables, ((above, True), (below, False))):
            nearest = _beside(table, [*page.tables, *page.captions, *wanted], is_above)
            if nearest and nearest in wanted:
                side[table] = nearest
    _drop_the_far(above, below)
    for table, caption in by_habit(above, below).items():
        table.captions.append(caption)


def _share_captions(tables: Sequence[Region]) -> None:
    """The parts of a table that is set in several have one caption, above or below them all."""
    for is_above, ordered in (True, tables), (False, tables[::-1]):
        for table in ordered:
            if any(each.lines[0].is_caption for each in table.captions):
                continue
            parts = {part: other for other in tables for part in (other, *other.captions)}
            nearest = _beside(table, [p for p in parts if parts[p] is not table], is_above)
            shared = parts[nearest].captions[-1:] if nearest else []
            if shared and shared[0].lines[0].is_caption and shared[0] is not nearest:
                table.captions.append(shared[0])


def _bridge(before: PageRegions, page: PageRegions) -> None:
    """A word processor breaks a page anywhere: under a caption, under headings or between rows."""
    ends = [*before.tables, *before.captions]
    if not ends or not page.tables:
        return
    last, first = max(ends, key=lambda region: region.bottom), page.tables[0]
    left_over = before.lines_around(last)[1]
    is_first = len(page.lines_around(first)[0]) <= RUNNING_LINES
    if first.captions:
        return
    repeats_headings = first.lines[0].whole.text == last.lines[0].whole.text
    if not (is_first or repeats_headings) or sum(line.is_prose for line in left_over) > 1:
        return
    if last in before.tables:
        first.may_continue = not any(line.is_caption for line in left_over)
    elif not any(last in table.captions for table in before.tables):
        first.captions.append(last)
        headings = [line for line in left_over if not line.is_prose and not line.has_numbers]
        if first.lines[0].has_numbers:
            first.earlier_lines = [line for line in headings if not is_entry(line.whole.text)]


def tables_on(pages: Sequence[Page]) -> list[Region]:
    """Each table, with its captions."""
    found = [regions_on(number, page) for number, page in enumerate(pages)]
    _give_captions(found, are_subcaptions=True)
    _give_captions(found, are_subcaptions=False)
    for before, page in pairwise(found):
        _bridge(before, page)
    for page in found:
        _share_captions(page.tables)
    return [table for page in found for table in page.tables]
