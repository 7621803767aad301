"""Running text with citations and references, which only LaTeX shows."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Cite(NamedTuple):
    keys: tuple[str, ...]


class See(NamedTuple):
    """Tables and figures, by their file names. A paper prints the tables that its text names."""

    tables: tuple[str, ...] = ()
    figures: tuple[str, ...] = ()


Paragraph = Sequence[str | Cite | See]  # the strings bring their own spaces


def sentences(parts: Iterable[str]) -> str:
    """Each once, and with a space in front."""
    return "".join(f" {part}" for part in dict.fromkeys(parts) if part)


def plain(paragraph: Paragraph) -> str:
    return "".join(piece for piece in paragraph if isinstance(piece, str)).strip()
