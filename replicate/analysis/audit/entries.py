"""Printed cells as numbers: what each could have been before it was printed."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

from replicate.analysis.comparing import grouped
from replicate.published.paper import PublishedCell, Statistic
from replicate.published.words import is_parameter

_SURELY_PERCENT = 1.5  # a share printed above 1 and below this is taken for a slip
_FEWEST_TO_SHOW_A_HABIT = 4
_FINEST_UNIT = 1e-9  # further digits depend on the order of a sum
SHARES_OF_ROWS = ("accuracy", "accuracy_noise_matched", "error_rate", "purity")


@dataclass(frozen=True)
class Scoring:
    """What the audit must know of a printed metric. Shares run from 0 to 1."""

    readings: tuple[str, ...]  # our metrics that its name could stand for, the usual one first
    lowest: float = -math.inf
    highest: float = math.inf
    higher_is_better: bool | None = True  # None if neither is
    uses_classes: bool = True
    rising_with_k: frozenset[str] = frozenset()  # the readings that more clusters improve

    @property
    def is_share(self) -> bool:
        return self.highest == 1


class Group(NamedTuple):
    """Cells that one partition, or one set of runs, should explain together."""

    scope: str  # the table, or the first of several that give different metrics of the same runs
    dataset: str
    method: str
    parameters: tuple[tuple[str, float | str], ...]
    n_clusters: int | None
    statistic: Statistic | None
    settings: tuple[tuple[str, str], ...]  # printed beside it, in the paper's words


@dataclass(frozen=True)
class Entry:
    """A printed cell of a metric that we know."""

    number: int  # its place among all printed cells
    cell: PublishedCell
    group: Group
    scoring: Scoring
    factor: int  # 100 if a share is printed as a percentage
    value: float  # without that factor
    unit: float  # of the last digit, likewise
    may_be_percent: bool = False  # it is read as a share, but too little rules out the other

    @property
    def metric(self) -> str:
        return str(self.cell.metric)

    @property
    def varies(self) -> bool:
        """Whether a spread above zero is printed beside it."""
        return self.cell.spread is not None and float(self.cell.spread) > 0

    @property
    def is_average(self) -> bool:
        """Whether the table says that it is made of several runs' scores."""
        cell = self.cell
        if cell.spread is not None or cell.statistic in (Statistic.MEAN, Statistic.MEDIAN):
            return True
        return cell.statistic is None and (cell.runs or 1) > 1

    @property
    def printed_rows(self) -> int | None:
        """The number of rows that the table gives for the data set."""
        digits = dict(self.cell.hints).get("n", "").replace(",", "").replace(" ", "")
        return int(digits) if digits.isdecimal() else None

    def shown(self, value: float, extra_digits: int = 0) -> str:
        """One of our values, printed as this cell is."""
        decimals = max(-round(math.log10(self.unit * self.factor)), 0)
        return f"{value * self.factor:z.{decimals + extra_digits}f}"


def by_group(entries: Iterable[Entry]) -> dict[Group, list[Entry]]:
    return grouped(entries, lambda entry: entry.group)


def _with_column_habits(column: list[Entry], table_has_percent: bool) -> list[Entry]:
    """Apply what one metric's cells show together: percentages, and how many digits count."""
    usual_unit = Counter(entry.unit for entry in column if entry.value % 1).most_common(1)
    is_share = column[0].scoring.is_share
    above_one = sum(abs(entry.value) > 1 for entry in column) / len(column)
    says_percent = any(entry.cell.percent for entry in column)
    in_percent = above_one > 0.25 and max(abs(each.value) for each in column) > _SURELY_PERCENT
    in_percent = in_percent or (says_percent and above_one > 0)
    is_unsure = (says_percent or table_has_percent) and len(column) < _FEWEST_TO_SHOW_A_HABIT
    adjusted = []
    for entry in column:
        factor = 100 if is_share and (in_percent or abs(entry.value) > _SURELY_PERCENT) else 1
        unit = entry.unit
        if usual_unit and round(entry.value / usual_unit[0][0], 6) % 1 == 0:
            unit = max(unit, usual_unit[0][0])  # further zeros are padding
        if is_share and entry.value in (0, factor):
            unit = min(unit, usual_unit[0][0] if usual_unit else 0.01 * factor)
        unit = max(unit, _FINEST_UNIT * 10 ** math.ceil(math.log10(max(abs(entry.value), 1))))
        entry = replace(entry, factor=factor, value=entry.value / factor, unit=unit / factor)
        adjusted.append(replace(entry, may_be_percent=is_share and is_unsure and factor == 1))
    return adjusted


def _scopes(cells: Sequence[PublishedCell]) -> dict[str, str]:
    """By table: the earlier table whose runs it scores by other metrics, or else itself."""
    scopes: dict[str, str] = {}
    runs_in: dict[str, set[tuple[str, str]]] = {}
    metrics_in: dict[str, set[str]] = {}
    for table, own in grouped(cells, lambda cell: cell.table).items():
        runs = {(str(cell.dataset), str(cell.method)) for cell in own}
        metrics = {str(cell.metric) for cell in own}
        continued = (
            scope
            for scope in reversed(runs_in)
            if runs == runs_in[scope] and metrics.isdisjoint(metrics_in[scope])
        )
        scopes[table] = scope = next(continued, table)
        runs_in[scope] = runs
        metrics_in[scope] = metrics | metrics_in.get(scope, set())
    return scopes


def entries_of(cells: Sequence[PublishedCell], scorings: Mapping[str, Scoring]) -> list[Entry]:
    """An entry for each cell whose metric is among `scorings`, in the order of the cells."""
    entries, scopes = list[Entry](), _scopes(cells)
    for number, cell in enumerate(cells):
        if scoring := scorings.get(str(cell.metric)):
            # A table may have a block for raw data and another for scaled.
            scope = ", ".join(filter(None, (scopes[cell.table], dict(cell.hints).get("scale"))))
            names = scope, str(cell.dataset), str(cell.method)
            settings = tuple(hint for hint in cell.hints if is_parameter(hint[0]))
            group = Group(*names, cell.parameters, cell.n_clusters, cell.statistic, settings)
            unit = 10.0 ** int(Decimal(cell.value).as_tuple().exponent)
            entries.append(Entry(number, cell, group, scoring, 1, float(cell.value), unit))
    columns = grouped(entries, lambda entry: (entry.cell.table, entry.metric))
    with_percent = {
        entry.cell.table
        for entry in entries
        if entry.scoring.is_share and entry.value > _SURELY_PERCENT
    }
    adjusted = [
        entry
        for (table, _), column in columns.items()
        for entry in _with_column_habits(column, table in with_percent)
    ]
    return sorted(adjusted, key=lambda entry: entry.number)
