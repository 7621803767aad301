"""Give each row its labels, also those that are broken over lines or printed once for a group."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence

from replicate.published.grid import in_one_line
from replicate.published.interpreter.blocks import Block
from replicate.published.interpreter.spans import spread_labels
from replicate.published.values import is_entry
from replicate.published.words import is_statistic, is_summary, is_title

_SETTING = re.compile(r"\w ?= ?[-\w.]|^\w{1,6} \S [\d.]+")  # old fonts may garble the "="


def _summary_rows(stub: Sequence[Sequence[str]]) -> set[int]:
    """Rows whose only label is a single "Average" or the like. They belong to no group."""
    rows = [[text for text in row if text] for row in zip(*stub, strict=True)]
    counts = Counter(text for row in rows for text in set(row))
    return {
        place
        for place, row in enumerate(rows)
        if len(set(row)) == 1
        and is_summary(row[0])
        and (counts[row[0]] == 1 or not is_statistic(row[0]))
    }


class RowLabels:
    def __init__(self, block: Block) -> None:
        self.block = block
        self.used_rows: set[int] = set()  # without numbers, which so are no headings
        self.beside_settings: set[int] = set()
        self.settings: dict[tuple[int, int], str] = {}  # printed under the entry at this place
        printed = {j: [block.rows[i][j].text for i in block.body_rows] for j in block.stub}
        summaries = _summary_rows(list(printed.values()))
        self.grouped = [place for place in range(len(block.body_rows)) if place not in summaries]
        self.by_column: dict[int, list[str]] = {}  # the label of each row of the body
        self._take_settings()
        for j in sorted(printed, key=lambda j: (self._gaps(printed[j]), -j)):  # from the inside out
            has_groups = self.by_column and self._gaps(printed[j])
            self.by_column[j] = (self._filled if has_groups else self._unbroken)(j, printed[j])
        self.used_rows |= self.beside_settings

    def _gaps(self, labels: Sequence[str]) -> int:
        return sum(not labels[place] for place in self.grouped)

    def _has_sections(self) -> bool:
        block, above = self.block, self.block.body_rows[0] - 1
        return (
            above > 0
            and bool(block.texts(above, block.stub))
            and not block.texts(above, block.body)
        )

    def _take_settings(self) -> None:
        """Lines such as "eps = 0.3" under a row's label or its entries."""
        block = self.block
        for above in block.body_rows:
            for i in range(above + 1, len(block.rows)):
                labels, texts = block.texts(i, block.stub), block.texts(i, block.body)
                stating = [text for text in texts or labels if _SETTING.search(text)]
                is_heading = any(map(is_title, labels)) or (not texts and self._has_sections())
                if i in block.body_rows or is_heading or 2 * len(stating) <= len(texts or labels):
                    break
                # A label beside such a line is the second line of the row's.
                (self.beside_settings if texts and labels else self.used_rows).add(i)
                for j in block.body:
                    text = block.rows[i][j].text if texts else " ".join(labels)
                    self.settings[above, j] = f"{self.settings.get((above, j), '')} {text}".strip()

    def _lone_labels(self, column: int) -> dict[int, str]:
        """By the row, the text in this column where the body has none."""
        block = self.block
        return {
            i: text
            for i in range(max(block.header_rows - 1, 0), len(block.rows))
            for text in block.texts(i, [column])
            if (i in self.beside_settings or not any(block.rows[i][j].text for j in block.body))
            and i not in self.used_rows
            and not is_title(text)
        }

    def _unbroken(self, column: int, printed: list[str]) -> list[str]:
        """A lone label goes on from the row above, unless it is the title of a section."""
        rows, labels = self.block.body_rows, list(printed)
        for i, text in self._lone_labels(column).items():
            place = bisect_left(rows, i)
            starts_again = place < len(rows) and printed[place] in printed[:place]
            is_before_headings = i + 1 not in rows and self.block.texts(
                min(i + 1, rows[-1]), self.block.body
            )
            is_ending = (
                text[0] in "(["
                or i in self.beside_settings
                or (place and labels[place - 1].endswith("-"))
            )
            is_section = (
                self._has_sections() or starts_again or (is_before_headings and i < rows[-1])
            )
            if place and (is_ending or not is_section):
                labels[place - 1] = in_one_line([labels[place - 1], text])
                self.used_rows.add(i)
        return labels

    def _inner_labels(self) -> list[tuple[str, ...]]:
        """For each row, what the fuller columns say. Words tell groups better than numbers do."""
        columns = [[labels[place] for place in self.grouped] for labels in self.by_column.values()]
        words = [column for column in columns if not all(map(is_entry, column))]
        return list(zip(*(words or columns), strict=True))

    def _filled(self, column: int, printed: list[str]) -> list[str]:
        inner = self._inner_labels()
        labels = {float(n): printed[p] for n, p in enumerate(self.grouped) if printed[p]}
        grouped_rows = [self.block.body_rows[place] for place in self.grouped]
        lone = {bisect_left(grouped_rows, i) - 0.5: i for i in self._lone_labels(column)}
        if labels and -0.5 in lone:  # then those before a group's first row title sections
            starts = {n - 0.5 for n, path in enumerate(inner) if path == inner[0]}
            lone = {place: i for place, i in lone.items() if place not in starts}
        labels |= {place: self.block.rows[i][column].text for place, i in lone.items()}
        self.used_rows |= set(lone.values())
        filled = list(printed)
        for place, label in zip(self.grouped, spread_labels(labels, inner), strict=True):
            filled[place] = label
        return filled
