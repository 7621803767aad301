"""Give each row its labels, also those that are printed once for a group of rows."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence

from replicate.published.interpreter.blocks import Block
from replicate.published.interpreter.spans import spread_labels
from replicate.published.values import (
    is_entry,
)
from replicate.published.words import (
    is_summary,
    is_title,
)


def _summary_rows(stub: Sequence[Sequence[str]]) -> set[int]:
    """Rows whose only label is a single "Average" or the like. They belong to no group."""
    rows = [[text for text in row if text] for row in zip(*stub, strict=True)]
    counts = Counter(text for row in rows for text in set(row))
    return {
        place
        for place, row in enumerate(rows)
        if len(set(row)) == 1 and counts[row[0]] == 1 and is_summary(row[0])
    }


class RowLabels:
    def __init__(self, block: Block) -> None:
        self.block = block
        self.body_rows = block.body_rows()
        # Labels on a line of their own, which would otherwise pass for the titles of sections.
        self.between_rows: set[tuple[int, int]] = set()
        printed = {j: [block.rows[i][j].text for i in self.body_rows] for j in block.stub}
        summaries = _summary_rows(list(printed.values()))
        self.grouped = [place for place in range(len(self.body_rows)) if place not in summaries]
        self.by_column: dict[int, list[str]] = {}  # the label of each row of the body
        for j in sorted(printed, key=lambda j: (self._gaps(printed[j]), -j)):  # from the inside out
            has_groups = self.by_column and self._gaps(printed[j])
            self.by_column[j] = self._filled(j, printed[j]) if has_groups else printed[j]

    def _gaps(self, labels: Sequence[str]) -> int:
        return sum(not labels[place] for place in self.grouped)

    def _inner_labels(self) -> list[tuple[str, ...]]:
        """For each row, what the fuller columns say. Words tell groups better than numbers do."""
        columns = [[each[place] for place in self.grouped] for each in self.by_column.values()]
        words = [column for column in columns if not all(map(is_entry, column))]
        return list(zip(*(words or columns), strict=True))

    def _lone_labels(self, column: int) -> dict[float, int]:
        """The rows without numbers that have text in this column, by their place among the rest."""
        block, body_rows = self.block, set(self.body_rows)
        grouped_rows = [self.body_rows[place] for place in self.grouped]
        lone = {}
        for i in range(max(block.header_rows - 1, 0), len(block.rows)):
            row, cell = block.rows[i], block.rows[i][column]
            is_bare = i not in body_rows and not any(row[j].text for j in block.body)
            if is_bare and cell.text and not cell.repeats_above and not is_title(cell.text):
                lone[bisect_left(grouped_rows, i) - 0.5] = i
        return lone

    def _filled(self, column: int, printed: list[str]) -> list[str]:
        inner = self._inner_labels()
        labels = {float(n): printed[p] for n, p in enumerate(self.grouped) if printed[p]}
        lone = self._lone_labels(column)
        if labels and -0.5 in lone:  # then those before a group's first row title sections
            starts = {n - 0.5 for n, each in enumerate(inner) if each == inner[0]}
            lone = {place: i for place, i in lone.items() if place not in starts}
        labels |= {place: self.block.rows[i][column].text for place, i in lone.items()}
        self.between_rows |= {(i, column) for i in lone.values()}
        filled = list(printed)
        for place, label in zip(self.grouped, spread_labels(labels, inner), strict=True):
            filled[place] = label
        return filled
