"""What was read from a paper: the cells of its tables, and what its text states."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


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


class Box(NamedTuple):
    """A place on a page of a PDF, in points from its bottom left corner."""

    page: int  # from 1
    left: float
    bottom: float
    right: float
    top: float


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
    box: Box | None = None
    is_from_ocr: bool = False  # and the user has not confirmed it


@dataclass(frozen=True)
class PrintedTable:
    """A table in its own layout, as plain text."""

    name: str
    caption: str
    rows: tuple[tuple[str, ...], ...]
    header_rows: int


class Topic(StrEnum):
    """What a paper may state. The comments give the form of a statement's value."""

    ROWS = "rows"  # a whole number, like the next two; the subject is a data set as printed
    COLUMNS = "columns"
    CLASSES = "classes"
    RUNS = "runs"  # a whole number
    STATISTIC = "statistic"  # a `Statistic`
    SCALE = "scale"  # a value of the key `scale`, and likewise for the next two
    PCA = "pca"
    DISTANCE = "distance"
    NOISE = "noise"  # a `NoiseRule`
    OWN_METHOD = "own method"  # as printed; the main one comes first, then its variants


@dataclass(frozen=True)
class Statement:
    topic: Topic
    value: str
    quote: str  # the paper's words; empty if the user said it
    page: int | None = None
    subject: str = ""  # the data set or method that it is about, as printed; empty for all


@dataclass(frozen=True)
class Paper:
    cells: tuple[PublishedCell, ...]
    tables: tuple[PrintedTable, ...]
    notes: tuple[str, ...] = ()  # what was passed over, and why
    statements: tuple[Statement, ...] = ()

    def stated(self, topic: Topic, subject: str = "") -> list[Statement]:
        return [each for each in self.statements if (each.topic, each.subject) == (topic, subject)]
