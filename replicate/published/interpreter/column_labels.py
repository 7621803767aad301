"""Give each column its headings, also those that span columns or are broken over lines."""

import re
from collections import Counter
from itertools import groupby

from replicate.published.interpreter.blocks import Block
from replicate.published.interpreter.labels import roles_of
from replicate.published.interpreter.spans import spread_labels
from replicate.published.names import Role, Vocabulary
from replicate.published.spelling import key
from replicate.published.words import (
    hint_named,
    is_statistic,
    is_title,
    titled_roles,
)


def heading_in(block: Block, i: int) -> list[str]:
    """A row's text over each column of the body. A title across the whole table is no heading."""
    row = block.rows[i]
    is_banner = bool(block.stub) and row[block.body[0]].repeats_left
    banner = row[block.stub[-1]].text if is_banner else None
    return [
        "" if row[j].repeats_above or row[j].text == banner else row[j].text for j in block.body
    ]


def corner_of(block: Block, i: int) -> str:
    """The text beside a row of headings, unless it is the title of the stub under it."""
    if not block.stub:
        return ""
    cell = block.rows[i][block.stub[-1]]
    if re.search(r"[\\/]", cell.text):  # "Method \ k" is the title of both
        return cell.text
    is_the_stubs = titled_roles(cell.text) and cell.text == block.title(block.stub[-1])
    return "" if cell.down > 1 or is_the_stubs else cell.text


def replaced(block: Block, old: list[int], new: list[int]) -> list[int]:
    """Rows of headings in the middle of a table replace those with about as many labels."""
    if len(new) >= len(old):
        return new

    def count(i: int) -> int:
        return sum(bool(text) for text, _ in groupby(heading_in(block, i)))

    current = list(old)
    for i in new:
        distances = [abs(count(i) - count(each)) for each in current]
        if min(distances) > 0 and count(i) == 1:
            current.insert(0, i)  # the first title of a section
        else:
            current[distances.index(min(distances))] = i
    return current


def _inner_first(block: Block, rows: list[int]) -> list[int]:
    """From the lowest row up, unless a row with fewer labels stands under the innermost."""
    full = [
        i
        for i in rows
        if all(block.rows[i][j].text and not block.rows[i][j].repeats_left for j in block.body)
    ]
    return sorted(rows, key=lambda i: (i not in full[-1:], -i))


class _BrokenHeadings:
    """Tell "Kernel" over "k-means", which is one heading, from "ARI" over "k-means"."""

    def __init__(
        self, outer: list[str], inner: list[list[str]], has_spans: bool, vocabulary: Vocabulary
    ) -> None:
        self.vocabulary = vocabulary
        self.outer = outer
        self.inner = inner[0]
        paths = [labels for labels in zip(*inner, strict=True) if any(labels)]
        self.has_groups = len(set(paths)) < len(paths) or has_spans
        roles = Counter(role for text in self.inner for role in roles_of(text, vocabulary))
        self.inner_role = roles.most_common(1)[0][0] if roles else None
        self.pairs = Counter(zip(outer, self.inner, strict=True))
        self.heads_metrics = sum(map(bool, outer)) == 1 and self.inner_role is Role.METRIC
        self.heads_statistics = all(map(is_statistic, filter(None, self.inner)))

    def is_one(self, outer: str, inner: str, whole: str) -> bool:
        if whole.endswith(outer) and outer[0] in "([↑↓":
            return True
        is_known = any(self.vocabulary.knows(role, whole) for role in Role)
        groups_metrics = self.has_groups and is_statistic(outer) and self.inner_role is Role.METRIC
        if is_known and not is_statistic(inner) and not groups_metrics:
            return True
        if self.has_groups:  # then a broken heading comes again in each group
            return self.pairs[outer, inner] > 1 and not all(self.outer)
        roles = roles_of(outer, self.vocabulary)
        is_another_role = bool(roles) and self.inner_role not in roles
        stands_alone = is_title(outer) or hint_named(outer) or is_another_role
        return not (stands_alone or self.heads_metrics or self.heads_statistics)


def _filled_heading(heading: list[str], below: list[list[str]]) -> list[str]:
    """A heading that is printed once for several columns, in a format without spans."""
    inner = [tuple(key(row[place]) for row in below) for place in range(len(heading))]
    grouped = [place for place, labels in enumerate(inner) if any(labels)]
    printed = {float(n): heading[place] for n, place in enumerate(grouped) if heading[place]}
    groups = [inner[place] for place in grouped]
    filled = list(heading)
    for place, label in zip(grouped, spread_labels(printed, groups), strict=True):
        filled[place] = label
    return filled


def column_labels(block: Block, rows: list[int], vocabulary: Vocabulary) -> list[list[str]]:
    """For each of these rows of headings, from the outside in, the label of each column."""
    ordered = _inner_first(block, rows)
    filled = [heading_in(block, i) for i in ordered[:1]]
    for i in ordered[1:]:
        outer, inner = heading_in(block, i), filled[0]
        spans = [any(cell.repeats_left for cell in block.rows[i][j : j + 2]) for j in block.body]
        broken = _BrokenHeadings(list(outer), filled, any(spans), vocabulary)
        for place, lines in enumerate(zip(outer, inner, strict=True)):
            whole = " ".join(reversed(lines) if i > ordered[0] else lines)
            if all(lines) and not spans[place] and broken.is_one(*lines, whole):
                outer[place], inner[place] = "", whole
        filled.insert(0, outer if any(spans) or all(outer) else _filled_heading(outer, filled))
    return filled
