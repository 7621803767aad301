"""What every format is turned into: a rectangle of plain text, with a caption."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from replicate.published.limits import check_cells

MAX_CELL_CHARACTERS = 300  # longer text is prose, and is cut here
_RAISED, _LEVEL = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵃᵇᶜᵈ", "0123456789+-abcd"
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u2060\u2061\u2062\ufeff\xad"))
_NUMBERING = r"(?:[A-Z]\.?)?\d+(?:[.-]\d+)*[a-z]?|[IVXL]+\b"
CAPTION = re.compile(
    rf"(?:Supplementary )?(?:Table|TABLE|Tab\.|Tabla|Tabelle|Tableau|Tabela|续?表) ?({_NUMBERING})"
)
CONTINUED = re.compile(r"\bcont(?:inued|'?d|\.)|续", re.IGNORECASE)


def plain(text: str) -> str:
    """One spelling of each character. A superscript becomes ^{...}, so that 10⁸ is not 108."""
    lowered = str.maketrans(_RAISED, _LEVEL)
    text = re.sub(f"[{_RAISED}]+", lambda run: f"^{{{run[0].translate(lowered)}}}", text)
    text = unicodedata.normalize("NFKC", text).translate(_INVISIBLE)
    return " ".join(text.replace("−", "-").replace("∗", "*").split())


def shown(text: str) -> str:
    """Plain text as a reader would want it, with its superscripts raised again."""
    raised = str.maketrans(_LEVEL, _RAISED)
    return re.sub(r"\^\{([^{}]*)\}", lambda superscript: superscript[1].translate(raised), text)


@dataclass(frozen=True)
class Cell:
    text: str = ""
    bold: bool = False
    across: int = 1  # the columns and rows that it spans
    down: int = 1
    # In a grid, a spanning cell is repeated in every place that it covers.
    repeats_left: bool = False
    repeats_above: bool = False


@dataclass(frozen=True)
class Grid:
    rows: tuple[tuple[Cell, ...], ...]
    caption: str = ""
    context: str = ""  # a LaTeX label, a sheet's name or the heading of the section
    name: str = ""  # if the format knows it, and the caption does not say
    footnote: str = ""
    separator: str = ""  # of a CSV file, where it tells what a comma in a number is
    is_certain: bool = True  # False for numbers on a page with no caption, which may be a figure
    problem: str = ""  # why its cells could not be told apart


def laid_out(rows: Iterable[Sequence[Cell]]) -> tuple[tuple[Cell, ...], ...]:
    """Place cells as HTML does, each in the next free place. Empty rows and columns go."""
    rows = list(rows)
    places: dict[tuple[int, int], Cell] = {}
    for top, row in enumerate(rows):
        left = 0
        for cell in row:
            while (top, left) in places:
                left += 1
            down = min(cell.down, len(rows) - top)
            check_cells(len(places) + cell.across * down)
            cell = replace(cell, text=plain(cell.text[:MAX_CELL_CHARACTERS]))
            for i in range(down):
                for j in range(cell.across):
                    is_copy = i > 0 or j > 0
                    places[top + i, left + j] = (
                        replace(cell, repeats_left=j > 0, repeats_above=i > 0) if is_copy else cell
                    )
            left += cell.across
    used_rows = sorted({i for (i, _), c in places.items() if c.text and not c.repeats_above})
    used_columns = sorted({j for (_, j), c in places.items() if c.text and not c.repeats_left})
    check_cells(len(used_rows) * len(used_columns))
    empty = Cell()
    return tuple(tuple(places.get((i, j), empty) for j in used_columns) for i in used_rows)
