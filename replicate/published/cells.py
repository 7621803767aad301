"""What was read from a paper's tables."""

from dataclasses import dataclass
from enum import StrEnum


class Statistic(StrEnum):
    """What a paper made of its runs."""

    MEAN = "mean"
    MEDIAN = "median"
    MIN = "min"
    MAX = "max"
    BEST = "best"  # the minimum or maximum, whichever the metric prefers
    SINGLE = "single"


@dataclass(frozen=True)
class Name:
    """A data set, method or metric that a table speaks of."""

    printed: str
    ours: str | None = None  # None if it is unknown, or could mean several things
    meanings: tuple[str, ...] = ()  # those several things

    def __str__(self) -> str:
        return self.ours or self.printed


@dataclass(frozen=True)
class PublishedCell:
    """One printed result."""

    table: str  # as the paper calls it, such as "Table 2", or else the file's name
    dataset: Name
    method: Name
    metric: Name
    value: str  # in Python's spelling, with the printed digits: "0.950", "3.45e8"
    percent: bool = False  # the cell, its heading or the caption says so
    spread: str | None = None  # what follows ±
    n_clusters: int | None = None
    statistic: Statistic | None = None
    runs: int | None = None
    parameters: tuple[tuple[str, float | str], ...] = ()  # that the method's name states
    hints: tuple[tuple[str, str], ...] = ()  # columns beside it that are not results: n, d, eps
    bold: bool = False
    row: int = 0  # its place in `PrintedTable.rows`
    column: int = 0


@dataclass(frozen=True)
class PrintedTable:
    """A table in its own layout, as plain text."""

    name: str
    caption: str
    rows: tuple[tuple[str, ...], ...]
    header_rows: int


@dataclass(frozen=True)
class Published:
    cells: tuple[PublishedCell, ...]
    tables: tuple[PrintedTable, ...]
    notes: tuple[str, ...] = ()  # what was passed over, and why
