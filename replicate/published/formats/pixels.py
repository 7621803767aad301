"""What a page looks like: its ink, and the lines that are drawn on it.

Rules are found in the picture of the page, since a PDF has many ways to draw one.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from replicate.published.pages.lines import Area, Bar, Rule

Pixels = NDArray[np.uint8]
Mask = NDArray[np.bool_]
CONTRAST = 24  # of 255: the least that shows
_THICKEST = 1.5  # points on each side of a rule's middle
_SHORTEST_RULE = 12  # points, which is longer than a dash
_SHORTEST_BAR = 7
_WIDEST_BREAK = 3  # points, as where a double bar crosses a rule


def runs_in(mask: Mask, shortest: float) -> list[tuple[int, int, int]]:
    """The row, start and end of each horizontal run of at least this length."""
    rows = np.flatnonzero(mask.sum(axis=1) >= shortest)
    steps = np.diff(np.pad(mask[rows], ((0, 0), (1, 1))).view(np.int8), axis=1)
    (row, start), (_, end) = np.nonzero(steps == 1), np.nonzero(steps == -1)
    is_long = end - start >= shortest
    columns = rows[row[is_long]], start[is_long], end[is_long]
    return list(zip(*(column.tolist() for column in columns), strict=True))


@dataclass(frozen=True, eq=False)
class Picture:
    pixels: Pixels  # grey, from the top left
    scale: float  # pixels to a point

    def turned(self, quarters: int) -> "Picture":
        """So that text which runs at this many right angles runs to the right."""
        return Picture(np.rot90(self.pixels, -quarters), self.scale)

    def part(self, area: Area) -> Pixels:
        top, left = (max(int(edge * self.scale), 0) for edge in (area.top, area.left))
        bottom, right = (max(int(edge * self.scale) + 1, 0) for edge in (area.bottom, area.right))
        return self.pixels[top:bottom, left:right]

    def _thin_lines(self, pixels: Pixels, shortest: float) -> list[Rule]:
        reach = round(_THICKEST * self.scale)
        padded = np.pad(pixels, ((reach, reach), (0, 0)), constant_values=255).astype(np.int16)
        # Text may touch a rule on one side. The edge of a shaded row counts as a rule too.
        is_line = np.maximum(padded[: -2 * reach], padded[2 * reach :]) - pixels > CONTRAST
        pieces = [
            Rule(start / self.scale, end / self.scale, (row + 0.5) / self.scale)
            for row, start, end in runs_in(is_line, 0.5 * shortest * self.scale)
        ]
        lines: list[Rule] = []
        for piece in pieces:
            last = lines[-1] if lines else None
            if last and last.height == piece.height and piece.left - last.right <= _WIDEST_BREAK:
                lines[-1] = Rule(last.left, piece.right, last.height)
            else:
                lines.append(piece)
        long = [line for line in lines if line.right - line.left >= shortest]
        starts = {(round(line.height * self.scale - 0.5), round(line.left)) for line in long}
        return [
            line
            for line in long
            if (round(line.height * self.scale - 0.5) - 1, round(line.left)) not in starts
        ]

    def rules(self) -> list[Rule]:
        return self._thin_lines(self.pixels, _SHORTEST_RULE)

    def bars(self) -> list[Bar]:
        lines = self._thin_lines(np.ascontiguousarray(self.pixels.T), _SHORTEST_BAR)
        return [Bar(line.height, line.left, line.right) for line in lines]
