"""Give each column its headings, also those that span columns or are broken over lines."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise, takewhile

from replicate.published.grid import in_one_line
from replicate.published.interpreter.blocks import Block
from replicate.published.interpreter.labels import roles_of
from replicate.published.interpreter.spans import group_starts, spread_labels
from replicate.published.names import Role, Vocabulary
from replicate.published.spelling import key
from replicate.published.words import hint_named, is_statistic, is_title, is_word

Labels = dict[int, str]  # by the column


@dataclass(frozen=True)
class HeadingRow:
    labels: Labels
    corner: str = ""  # the text beside it, such as "k" beside 10, 25 and 50


def _is_no_name(text: str) -> bool:
    return bool(is_title(text) or hint_named(text) or is_word(text, "conditions"))


class Headings:
    """The rows of headings that hold at each point on the way down a block."""

    def __init__(self, block: Block, joins_lines: bool, vocabulary: Vocabulary) -> None:
        """`joins_lines` takes two full rows for one heading that is broken over two lines."""
        self.block, self.joins_lines, self.vocabulary = block, joins_lines, vocabulary
        self.levels: list[HeadingRow] = []  # from the outside in
        self.titles_groups = False  # the rows between the parts name each group of columns

    def _printed(self, i: int, columns: Sequence[int]) -> Labels:
        row = self.block.rows[i]
        return {j: row[j].text for j in columns if row[j].text and not row[j].repeats_above}

    def _spans(self, i: int) -> bool:
        return any(self.block.rows[i][j].across > 1 for j in self._printed(i, self.block.body))

    def _width(self, i: int, j: int) -> int:
        """Of the part of a cell from this column on."""
        return 1 + len(list(takewhile(lambda it: it.repeats_left, self.block.rows[i][j + 1 :])))

    def _corner(self, i: int) -> str:
        return "".join(self.block.texts(i, self.block.stub)[-1:])

    def title_in(self, i: int, columns: Sequence[int]) -> str:
        """The name in the stub of a row without numbers, or in a banner across the block."""
        texts = self.block.texts(i, self.block.stub)
        printed = self._printed(i, self.block.body)
        if not texts and len(set(printed.values())) == 1 and i >= self.block.header_rows - 1:
            is_under_headings = bool(self.levels) or i > 0
            is_banner = len(printed) == len(self.block.body) and self._spans(i)
            is_alone = len(columns) > 1 and (bool(self.levels) or self._has_later_titles())
            texts = list(printed.values()) if is_under_headings and (is_banner or is_alone) else []
        return next((text for text in texts if not _is_no_name(text)), "")

    def _has_later_titles(self) -> bool:
        block = self.block
        later = set(range(block.header_rows, len(block.rows))) - set(block.body_rows)
        return any(len(block.texts(i, block.stub + block.body)) == 1 for i in later)

    def _by_repetition(self, i: int, columns: Sequence[int], inner: Sequence[HeadingRow]) -> Labels:
        """A label for each group of columns, if the inner headings come again in as many groups."""
        grouped = [j for j in columns if any(level.labels.get(j) for level in inner)]
        paths = [tuple(key(level.labels.get(j, "")) for level in inner) for j in grouped]
        printed, row = self._printed(i, grouped), self.block.rows[i]
        starts = [j for j in printed if not row[j].repeats_left or j == grouped[0]]
        places = {
            min(grouped.index(j) + (self._width(i, j) - 1) / 2, len(grouped) - 1): printed[j]
            for j in starts
        }
        groups = group_starts(paths)
        if len(places) == len(groups) - 1 > 0 and min(places) >= groups[1]:
            title = self.title_in(i, ())  # the first group's name may stand in the stub
            places |= {0.0: title} if title else {}
        is_one_each = len(places) == len(groups) > 1 and len(set(places.values())) > 1
        are_alike = (
            len({tuple(paths[a:b]) for a, b in zip(groups, [*groups[1:], None], strict=True)}) == 1
        )
        is_one_each &= all(b - a > 1 for a, b in pairwise([*groups, len(paths)])) or are_alike
        if not is_one_each or (self._spans(i) and not are_alike) or len(starts) == len(grouped):
            return {}
        return self._printed(i, columns) | dict(
            zip(grouped, spread_labels(places, paths), strict=True)
        )

    def _heads_all(self, text: str, inner: HeadingRow) -> bool:
        """Tell "ARI" over "k-means" from "Kernel" over "k-means", which is one heading."""
        labels = list(inner.labels.values())
        if any(
            roles_of(f"{text} {label}", self.vocabulary)
            for label in labels
            if not is_statistic(label)
        ):
            return False
        inner_roles = [role for label in labels for role in roles_of(label, self.vocabulary)]
        role = max(Role, key=inner_roles.count) if inner_roles else None
        own = roles_of(text, self.vocabulary)
        heads_names = (
            role is Role.METRIC and not hint_named(text) and text[0] != "(" and not text.islower()
        )
        is_other = bool(own) and role not in own
        return is_title(text) or is_other or heads_names or all(map(is_statistic, labels))

    def _outer(self, i: int, columns: Sequence[int], inner: Sequence[HeadingRow]) -> Labels | None:
        """A row's labels as a level of their own, or None if they are lines of the inner ones."""
        printed = self._printed(i, columns)
        if labels := self._by_repetition(i, columns, inner):
            return labels
        texts = [text for text, _ in groupby(printed.values())]
        is_whole = self.block.has_neighbours and self._spans(i)
        is_one = len(texts) == 1 and (len(printed) == 1 or self._spans(i))
        if is_one and (is_whole or self._heads_all(texts[0], inner[-1])):
            return dict.fromkeys(columns, texts[0])
        is_known = any(
            roles_of(text, self.vocabulary) for text in [*texts, *inner[-1].labels.values()]
        )
        could_be_level = len(printed) == len(columns) and (
            is_known or len(set(texts)) < len(columns)
        )
        is_separate = could_be_level and not self.joins_lines
        return printed if self._spans(i) or is_separate else None

    def _levels_in(
        self, rows: Sequence[int], lowest: int, columns: Sequence[int]
    ) -> list[HeadingRow]:
        levels = [HeadingRow(self._printed(lowest, columns), self._corner(lowest))]
        lines = {lowest: levels[0].labels}
        for i in sorted(set(rows) - {lowest}, key=lambda i: (i < lowest, abs(i - lowest))):
            labels = self._outer(i, columns, levels)
            if labels is None:
                lines[i] = self._printed(i, columns)
                whole = {
                    j: in_one_line(lines[n].get(j, "") for n in sorted(lines)) for j in columns
                }
                levels[-1] = HeadingRow(whole, levels[-1].corner)
            else:
                levels.insert(0, HeadingRow(labels, self._corner(i)))
                self.titles_groups |= i > lowest and len(set(labels.values())) > 1
        return levels

    def take(self, rows: Sequence[int], columns: Sequence[int]) -> list[str]:
        """Take in a run of rows without numbers. Returns the titles of sections among them."""
        plain = [i for i in rows if not self._spans(i)] or list(rows) * (not self.levels)
        lowest = max(plain, key=lambda i: (len(self._printed(i, columns)), i), default=None)
        if (
            lowest is not None
            and self.levels
            and 2 * len(self._printed(lowest, columns)) <= len(columns)
        ):
            lowest = None
        titles, headings = [], []
        for i in rows:
            is_inner = i == lowest
            printed = self._printed(i, columns)
            is_outer = bool(printed) and len(self.levels) > 1 and i < (lowest or 0)
            has_groups = self.levels and self._by_repetition(i, columns, self.levels[-1:])
            is_heading = not is_inner and (is_outer or has_groups)
            title = "" if is_heading else self.title_in(i, () if is_inner else columns)
            titles += [title] * bool(title)
            headings += [i] * (is_inner or bool(set(printed.values()) - {title}))
        if lowest is not None:
            levels = self._levels_in(headings, lowest, columns)
            self.levels = [*self.levels[: -len(levels)], *levels]
        elif headings and self.levels:
            outer = self._outer(headings[-1], columns, self.levels[-1:])
            if outer is not None:
                self._replace_outer(outer)
        elif titles and self.titles_groups:
            self._replace_outer(dict.fromkeys(columns, titles.pop()))
        used = {text for level in self.levels for text in level.labels.values()}
        return [title for title in titles if title not in used]

    def _replace_outer(self, labels: Labels) -> None:
        self.titles_groups = True
        self.levels = [*self.levels[:-2], HeadingRow(labels), self.levels[-1]]
