"""Join the lines of cells that were too long for one line."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest
from statistics import fmean

from replicate.published.grid import Cell
from replicate.published.interpreter.labels import roles_of
from replicate.published.names import Vocabulary
from replicate.published.pages.lines import Line, Rule
from replicate.published.values import is_entry, spread_alone
from replicate.published.words import titled_roles

_SAME_MIDDLE = 0.35  # of the font's size


@dataclass
class Row:
    line: Line
    cells: dict[int, Cell]  # by their column
    is_body: bool

    @property
    def results(self) -> set[int]:
        """The columns in which it has an entry, other than a spread."""
        texts = {j: cell.text for j, cell in self.cells.items() if self.is_body}
        return {j for j, text in texts.items() if is_entry(text) and not spread_alone(text)}


def _merged(rows: Sequence[Row]) -> Row:
    cells: dict[int, Cell] = {}
    for row in rows:
        for j, cell in row.cells.items():
            above = cells[j].text if j in cells else ""
            text = f"{above}{'' if above.endswith('-') else ' '}{cell.text}".strip()
            cells[j] = replace(cells.get(j, cell), text=text)
    return Row(rows[-1].line, cells, any(row.is_body for row in rows))


def _are_centred(rows: Sequence[Row]) -> bool:
    """Whether these are one row whose cells have different numbers of lines, about one middle."""
    heights = defaultdict(list)
    for row in rows:
        for j in row.cells:
            heights[j].append(row.line.baseline)
    middles = [fmean(each) for each in heights.values()]
    results = [j for row in rows for j in row.results]
    is_one_row = len(results) == len(set(results)) and all(
        len(heights[j]) == 1 or any(spread_alone(r.cells[j].text) for r in rows if j in r.cells)
        for j in results
    )
    is_staggered = len({len(each) % 2 for each in heights.values()}) > 1
    are_level = max(middles) - min(middles) < _SAME_MIDDLE * rows[0].line.size
    starts_with_title = all(titled_roles(cell.text) for cell in rows[0].cells.values())
    return not starts_with_title and is_one_row and is_staggered and are_level


def _with_centred_joined(rows: Sequence[Row]) -> Iterator[Row]:
    start = 0
    while start < len(rows):
        windows = (rows[start : start + length] for length in (7, 5, 3))
        fitting = (
            each for each in windows if len(each) > 2 and _are_centred(each) and _alternate(each)
        )
        lines = next(fitting, rows[start : start + 1])
        yield _merged(lines)
        start += len(lines)


def _alternate(rows: Sequence[Row]) -> bool:
    """Lines half a line apart cannot share a column."""
    return not any(set(upper.cells) & set(lower.cells) for upper, lower in pairwise(rows))


def _is_second_line(row: Row, above: Row, stub: set[int]) -> bool:
    """Whether it holds the spreads of the row above, and perhaps the rest of its label."""
    body = {j: cell.text for j, cell in row.cells.items() if j not in stub}
    are_spreads = all(spread_alone(text) and j in above.results for j, text in body.items())
    return bool(body) and are_spreads and set(row.cells) <= set(above.cells)


def _runs_on(row: Row, above: Row, rules: Sequence[Rule], may_be_section: bool) -> bool:
    """Whether a label on a line of its own ends the one above, and is no title of a section."""
    text = row.line.whole.text
    is_unfinished = above.cells[min(row.cells)].text.endswith("-")
    is_ruled_off = any(
        above.line.baseline < rule.height < row.line.baseline and rule.left <= row.line.whole.middle
        for rule in rules
    )
    is_an_ending = text[0].islower() or text[0] in "([" or is_unfinished
    return not is_ruled_off and (is_an_ending or not may_be_section)


def unwrapped(
    lines: Sequence[Row], stub: set[int], rules: Sequence[Rule], vocabulary: Vocabulary
) -> list[Row]:
    rows = list(_with_centred_joined(lines))
    first = next(i for i, row in enumerate(rows) if row.is_body)
    has_sections = first > 1 and set(rows[first - 1].cells) <= stub
    always_labelled = {j for j in stub if all(j in row.cells for row in rows if row.results)}
    result = rows[: first + 1]
    for row, following in zip_longest(rows[first + 1 :], rows[first + 2 :]):
        above = result[-1]
        is_label = above.is_body and set(row.cells) <= always_labelled and not row.is_body
        is_heading_next = (
            following is not None and not following.is_body and len(following.cells) > 1
        )
        is_rest = is_label and not is_heading_next
        if is_rest:
            roles_above = roles_of(above.cells[min(row.cells)].text, vocabulary)
            is_another_role = (
                roles_above and roles_of(row.line.whole.text, vocabulary) - roles_above
            )
            is_rest = _runs_on(row, above, rules, has_sections or bool(is_another_role))
        if is_rest or _is_second_line(row, above, stub):
            result[-1] = _merged([above, row])
        else:
            result.append(row)
    return result
