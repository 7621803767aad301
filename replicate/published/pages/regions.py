"""Find the tables and captions among a page's lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from replicate.published.pages.flows import Flow, flows_of
from replicate.published.pages.lines import Line, Page, Rule, has_small_words
from replicate.published.values import is_entry

# Distances between baselines, in units of the font's size.
_WITHIN_TABLE = 4.0
_WITHIN_HEADER = 2.7
_WITHIN_PARAGRAPH = 1.65
_BETWEEN_TABLES = 0.45  # between one's last rule and the next one's first
_MOST_HEADER_LINES = 7
RUNNING_LINES = 2  # of a running head or foot
_MOST_CAPTION_LINES = 12
_FOOTNOTE = re.compile(r"Notes?\b|[*†‡]|\^\{|注")


@dataclass(eq=False)
class Region:
    """A table or a caption."""

    page: int
    flow: Flow
    lines: list[Line]
    captions: list["Region"] = field(default_factory=list)  # a subtable's own comes first
    footnote: str = ""
    may_continue: bool = False  # it opens its page, and a table closed the page before
    earlier_lines: list[Line] = field(default_factory=list)  # headings left on the page before

    @property
    def text(self) -> str:
        text = "\n".join(line.whole.text for line in self.lines)
        return re.sub(r"(?<=[a-z]{2})-\n(?=[a-z])", "", text).replace("-\n", "-").replace("\n", " ")

    @cached_property
    def top(self) -> float:
        """Turned headings reach far above their baseline, up to the first rule."""
        first = self.lines[0]
        if not any(word.is_turned for word in first.words):
            return first.baseline
        above = [rule.height for rule in self.flow.rules if rule.height < first.baseline]
        return max(above, default=first.baseline) + first.size

    @property
    def bottom(self) -> float:
        return self.lines[-1].baseline

    @property
    def rules(self) -> list[Rule]:
        return [rule for rule in self.flow.rules if self.top < rule.height < self.bottom]


def _distance(upper: Line, lower: Line) -> float:
    return (lower.baseline - upper.baseline) / max(upper.size, lower.size)


def _rules_between(flow: Flow, upper: Line, lower: Line) -> list[Rule]:
    """Those that run under the greater part of one of the lines, unlike an underline."""
    return [
        rule
        for rule in flow.rules
        if upper.baseline < rule.height < lower.baseline - lower.size / 2
        and any(
            rule.left <= line.whole.left + line.size and rule.right >= line.whole.middle
            for line in (upper, lower)
        )
        and rule.right - rule.left > 8 * upper.size
    ]


def _is_break(flow: Flow, upper: Line, lower: Line) -> bool:
    """Whether no table can hold both lines."""
    heights = [rule.height for rule in _rules_between(flow, upper, lower)]
    are_two_tables = bool(heights) and max(heights) - min(heights) > _BETWEEN_TABLES * upper.size
    is_text = any(line.is_caption or line.is_prose or line.is_axis for line in (upper, lower))
    return is_text or are_two_tables or _distance(upper, lower) > _WITHIN_TABLE


def _stretches(flow: Flow) -> Iterator[range]:
    breaks = [
        i
        for i, (upper, lower) in enumerate(pairwise(flow.lines), 1)
        if _is_break(flow, upper, lower) or (upper.is_subcaption and not lower.has_numbers)
    ]
    for start, end in pairwise([0, *breaks, len(flow.lines)]):
        yield range(start, end)


def _is_ruled_off(flow: Flow, upper: int) -> bool:
    """Whether a rule lies under this line."""
    if upper < 0:
        return any(rule.height < flow.lines[0].baseline for rule in flow.rules)
    return bool(_rules_between(flow, flow.lines[upper], flow.lines[upper + 1]))


def _header_start(flow: Flow, stretch: range, first_row: int) -> int:
    lines, start = flow.lines, first_row
    while start > max(stretch.start, first_row - _MOST_HEADER_LINES):
        line = lines[start - 1]
        has_headings = any(len(each.words) > 1 for each in lines[start:first_row])
        if has_headings and _distance(line, lines[start]) > _WITHIN_HEADER:
            break
        if len(line.phrases) == 1 and not _is_under_top_rule(flow, stretch, start - 1):
            is_above_rule = has_headings and _is_ruled_off(flow, start - 1)
            ends_caption = start > 1 and _continues_text(lines[start - 2], line, has_headings)
            if is_above_rule or ends_caption or (has_headings and line.is_subcaption):
                break
        start -= 1
    return start


def _is_under_top_rule(flow: Flow, stretch: range, i: int) -> bool:
    return (
        any(
            _is_ruled_off(flow, above)
            and (above < 0 or _distance(*flow.lines[above : above + 2]) < 9)
            for above in range(max(stretch.start - 1, i - 3), i)
            if above >= 0 or i == 0
        )
        and not flow.lines[i].is_subcaption
    )


def _continues_text(above: Line, line: Line, has_headings: bool) -> bool:
    """Whether a line over a table's headings is rather the end of its caption."""
    text = line.whole.text
    if re.search(r"\w{5}\)?\.$|\)\.$", text) or (has_headings and has_small_words(text)):
        return True
    is_unfinished = (above.is_caption or above.is_prose) and not above.whole.text.endswith(".")
    is_bare_number = above.is_caption and len(above.words) <= 2
    is_close = _distance(above, line) <= _WITHIN_PARAGRAPH
    return has_headings and is_close and (is_bare_number or (is_unfinished and text.endswith(".")))


def _is_row(line: Line) -> bool:
    """Unlike a page number, an equation or the title of a section."""
    return line.has_numbers and (line.entries > 1 or is_entry(line.tokens[-1].text))


def _tables(page: int, flow: Flow) -> Iterator[Region]:
    lines = flow.lines
    for stretch in _stretches(flow):
        rows = [i for i in stretch if _is_row(lines[i])]
        while rows and (_is_in_caption(flow, stretch, rows[0]) or _is_running_head(flow, rows[0])):
            stretch = range(rows.pop(0) + 1, stretch.stop)
        while len(rows) > 1 and _is_stray(flow, rows[-2], rows[-1]):
            rows.pop()
        if not rows:
            continue
        end = rows[-1] + 1
        while end < stretch.stop and _is_last_label(flow, end):
            end += 1
        region = Region(page, flow, lines[_header_start(flow, stretch, rows[0]) : end])
        if end < len(lines) and _FOOTNOTE.match(lines[end].whole.text):
            region.footnote = Region(page, flow, _paragraph(flow, end, set())).text
        if _is_table(region, is_at_top=rows[0] <= RUNNING_LINES):
            yield region


def _is_table(region: Region, is_at_top: bool) -> bool:
    """Unlike a running head, or the numbers in a figure."""
    rows = [line for line in region.lines if _is_row(line)]
    if len(rows) == 1:
        is_numeric = rows[0].entries > 1 and 2 * rows[0].entries >= len(rows[0].tokens)
        return is_numeric and (is_at_top or len(region.lines) > 1)
    labelled = sum(row.entries < len(row.tokens) for row in rows)
    widest = max(row.entries for row in rows)
    has_headings = any(
        len(line.words) >= widest for line in region.lines[: region.lines.index(rows[0])]
    )
    is_dense = 3 * len(rows) > len(region.lines)
    return is_dense and (2 * labelled > len(rows) or (has_headings and len(rows[0].tokens) > 2))


def _is_in_caption(flow: Flow, stretch: range, i: int) -> bool:
    """A short line of a caption can look like a row: "over 10 runs (n = 150)"."""
    line = flow.lines[i]
    is_text = len(line.phrases) == 1 and (
        has_small_words(line.whole.text) or line.whole.text.endswith(".")
    )
    return is_text and i - stretch.start < 2


def _is_running_head(flow: Flow, i: int) -> bool:
    if i > 0 or len(flow.lines) < 2 or flow.lines[1].has_numbers:
        return False
    head, below = flow.lines[:2]
    return 2 * head.entries < len(head.tokens) and _distance(head, below) > _WITHIN_PARAGRAPH


def _is_stray(flow: Flow, before: int, last: int) -> bool:
    """Whether a last line with a number is text under the table."""
    row, line = flow.lines[before], flow.lines[last]
    is_one_phrase = len(line.phrases) == 1 and len(row.phrases) > 1
    return (is_one_phrase or last - before > 3) and 2 * line.entries <= row.entries


def _is_last_label(flow: Flow, i: int) -> bool:
    """The second line of the last row's label."""
    above, line = flow.lines[i - 1], flow.lines[i]
    is_close = _distance(above, line) <= _WITHIN_PARAGRAPH and not _is_ruled_off(flow, i - 1)
    numbers = [token for token in above.tokens if is_entry(token.text)]
    is_in_stub = bool(numbers) and line.whole.right < numbers[0].left
    return (
        is_close and is_in_stub and len(above.phrases) > 1 and not _FOOTNOTE.match(line.whole.text)
    )


def _paragraph(flow: Flow, start: int, taken: set[int]) -> list[Line]:
    lines = [flow.lines[start]]
    for i in range(start + 1, min(start + _MOST_CAPTION_LINES, len(flow.lines))):
        line = flow.lines[i]
        is_bare_number = len(lines) == 1 and len(lines[0].words) <= 2
        is_close = _distance(lines[-1], line) <= (
            _WITHIN_HEADER if is_bare_number else _WITHIN_PARAGRAPH
        )
        is_new = line.is_caption or line.is_subcaption or id(line) in taken
        if is_new or not is_close or _is_ruled_off(flow, i - 1):
            break
        lines.append(line)
    return lines


@dataclass
class PageRegions:
    flows: list[Flow]
    tables: list[Region] = field(default_factory=list)
    captions: list[Region] = field(default_factory=list)
    subcaptions: list[Region] = field(default_factory=list)

    def lines_around(self, region: Region) -> tuple[list[Line], list[Line]]:
        """The lines above and below a region."""
        lines = [line for flow in self.flows if flow.overlaps(region.flow) for line in flow.lines]
        above = [line for line in lines if line.baseline < region.top]
        return above, [line for line in lines if line.baseline > region.bottom]


def regions_on(number: int, page: Page) -> PageRegions:
    found = PageRegions(flows_of(page))
    for flow in found.flows:
        tables = list(_tables(number, flow))
        found.tables += tables
        taken = {id(line) for table in tables for line in table.lines}
        for i, line in enumerate(flow.lines):
            if id(line) not in taken and (line.is_caption or line.is_subcaption):
                kind = found.captions if line.is_caption else found.subcaptions
                kind.append(Region(number, flow, _paragraph(flow, i, taken)))
    return found
