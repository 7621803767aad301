"""Read the results in one grid."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from replicate.data.text import decimal_mark
from replicate.errors import ReplicateError, listing
from replicate.published.captions import read_caption
from replicate.published.cells import Name, PrintedTable, Published, PublishedCell
from replicate.published.coordinates import CoordinateReader, Coordinates, Kind
from replicate.published.grid import Grid, shown
from replicate.published.labels import metrics_in, read_label
from replicate.published.layout import Axis, layout_of
from replicate.published.names import Role, Vocabulary
from replicate.published.roles import (
    FROM_CAPTION,
    FROM_NOWHERE,
    FROM_USER,
    Roles,
    assign_roles,
    split_levels,
)
from replicate.published.values import Value, is_missing, spread_alone, value_in, values_in
from replicate.published.words import hint_named, is_parameter

_WORDS = {Role.DATASET: "data set", Role.METHOD: "method", Role.METRIC: "metric"}


class NotResultsError(ReplicateError):
    """The table is about something else, such as the sizes of the data sets."""


@dataclass(frozen=True)
class _Result:
    at: Coordinates
    metric: str
    value: Value


def interpret(grid: Grid, vocabulary: Vocabulary, given: Mapping[Role, str]) -> Published:
    """`given` holds the user's names for what the table leaves out.

    A ReplicateError says why the table cannot be used, in words that follow its name.
    """
    return _TableReader(grid, vocabulary, given).read()


class _TableReader:
    def __init__(self, grid: Grid, vocabulary: Vocabulary, given: Mapping[Role, str]) -> None:
        self.grid = grid
        self.vocabulary = vocabulary
        self.given = given
        self.caption = read_caption(grid.caption, grid.context, grid.footnote, vocabulary)
        self.passed_over: dict[str, dict[str, None]] = defaultdict(dict)  # labels, by the reason

    def read(self) -> Published:
        if self.caption.is_about:
            raise NotResultsError(
                f"holds no results: its caption speaks of {self.caption.is_about}."
            )
        if self.grid.problem:
            raise ReplicateError(self.grid.problem)
        layout = layout_of(self.grid, self.vocabulary)
        entries = split_levels(layout.entries, self.vocabulary)
        if not entries:
            raise NotResultsError("holds no results.")
        has_several = 2 * sum(_count_values(e.cell.text) > 1 for e in entries) > len(entries)
        costs = {role: self._cost(role, has_several) for role in Role}
        roles = assign_roles(entries, costs, self.vocabulary)
        found = CoordinateReader(entries, roles, self.vocabulary).read()
        results = [each for each in found if each.kind is Kind.RESULT]
        self._check_usable(results, roles, costs)
        _attach_hints(found)
        _settle_k(results, self.grid.caption)
        for each in found:
            if each.kind is Kind.SUMMARY and each.because:
                self._pass_over("summaries", each.entry.labels[each.because])
        cells = self._unique(self._cells(list(self._results(found, roles))))
        if not cells:
            raise ReplicateError(f"has no cell that could be read. {' '.join(self._notes(''))}")
        rows = tuple(
            tuple("" if c.repeats_left or c.repeats_above else shown(c.text) for c in row)
            for row in self.grid.rows
        )
        table = PrintedTable(self.grid.name, shown(self.grid.caption), rows, layout.header_rows)
        return Published(tuple(cells), (table,), tuple(self._notes(f"{self.grid.name}: ")))

    def _pass_over(self, reason: str, what: str) -> None:
        self.passed_over[reason][f"'{shown(what)}'"] = None

    def _notes(self, prefix: str) -> list[str]:
        start = f"{prefix}passed" if prefix else "Passed"
        return [
            f"{start} over {why}: {listing(what, 6)}." for why, what in self.passed_over.items()
        ]

    def _cost(self, role: Role, has_several_values: bool) -> float:
        count = len(self.caption.mentions[role])
        if count == 1 or (count > 1 and role is Role.METRIC and has_several_values):
            return FROM_CAPTION
        return FROM_USER if role in self.given else FROM_NOWHERE

    def _check_usable(
        self, results: Sequence[Coordinates], roles: Roles, costs: Mapping[Role, float]
    ) -> None:
        has_metric = roles.evidence.get(Role.METRIC) or self.caption.mentions[Role.METRIC]
        if not results or not (has_metric or roles.evidence.get(Role.METHOD)):
            raise NotResultsError("names no method or metric that is known. Name some in aliases.")
        missing = [
            role
            for role in Role
            if costs[role] == FROM_NOWHERE and not any(role in each.names for each in results)
        ]
        if missing:
            words = " or ".join(_WORDS[role] for role in missing)
            keys = " and ".join(f"{role}s=" for role in missing)
            raise ReplicateError(
                f"does not say which {words} it reports. Pass {keys} with one name."
            )

    def _fallback(self, role: Role) -> str | None:
        mentioned = self.caption.mentions[role]
        return mentioned[0] if len(mentioned) == 1 else self.given.get(role)

    def _results(self, found: Sequence[Coordinates], roles: Roles) -> Iterator[_Result]:
        spreads = _spreads(found)
        for at in found:
            text = at.entry.cell.text
            if at.kind is not Kind.RESULT or is_missing(text):
                continue
            for role in Role:
                if role not in roles.names and (fallback := self._fallback(role)):
                    at.names.setdefault(role, fallback)
            metrics = list(
                self.caption.mentions[Role.METRIC] if Role.METRIC not in roles.names else ()
            )
            if Role.METRIC in at.names:
                metrics = metrics_in(at.names[Role.METRIC], self.vocabulary)
            values = _values(text, len(metrics))
            if not values:
                self._pass_over("cells that are not numbers", text)
            elif Role.DATASET not in at.names or Role.METHOD not in at.names or not metrics:
                self._pass_over("cells without a heading or row label", text)
            elif len(values) != len(metrics):
                self._pass_over("cells that do not hold one number for each metric", text)
            else:
                spread = spreads.get((at.entry.row, at.entry.column))
                for metric, value in zip(metrics, values, strict=True):
                    if value:
                        yield _Result(at, metric, replace(value, spread=value.spread or spread))

    def _name(self, role: Role, text: str) -> Name:
        if text == self.given.get(role):
            return Name(text, self.vocabulary.written(role, text).ours or text)
        return self.vocabulary.find(role, text)

    def _cells(self, results: Sequence[_Result]) -> list[PublishedCell]:
        digits = [result.value.digits for result in results]
        mark = _decimal_mark(digits, self.grid)
        numbers = [(result, result.value.spelled(mark)) for result in results]
        above_one = {result.metric for result, it in numbers if it and abs(float(it)) > 1}
        cells = []
        for result, number in numbers:
            if number is None:
                self._pass_over("cells that are not numbers", result.at.entry.cell.text)
            else:
                cells.append(self._cell(result, mark, result.metric in above_one))
        return cells

    def _cell(self, result: _Result, mark: str, goes_above_one: bool) -> PublishedCell:
        at, value, caption = result.at, result.value, self.caption
        metric = self._name(Role.METRIC, result.metric)
        method = self._name(Role.METHOD, at.names[Role.METHOD])
        parameters = self.vocabulary.with_parameters(Role.METHOD, at.names[Role.METHOD])[1]
        parameters += self.vocabulary.in_own_words(method, at.parameters)
        hints, n_clusters = dict(caption.hints) | at.hints, at.n_clusters
        for word, stated in self.vocabulary.with_parameters(Role.DATASET, at.names[Role.DATASET])[
            1
        ]:
            if hint_named(word) == "k" and isinstance(stated, int):
                n_clusters = stated
            else:
                hints[hint_named(word) or word] = str(stated)
        stated_k, parameters = self.vocabulary.without_k(method, parameters)
        can_be_percent = self.vocabulary.can_be_percent(metric)
        is_percent = value.percent or at.percent
        is_percent |= caption.percent and can_be_percent and goes_above_one
        power = at.power or caption.power
        if power == 2 and can_be_percent and goes_above_one and metric.ours:  # "ARI (×10²)"
            is_percent, power = True, 0
        spread, in_brackets = value.spread, value_in(value.bracket)
        if (
            not spread
            and in_brackets
            and caption.brackets_hold_spread
            and _has_decimals(in_brackets)
        ):
            spread = in_brackets
        elif value.bracket:
            hints["in brackets"] = value.bracket
        return PublishedCell(
            self.grid.name,
            dataset=self._name(Role.DATASET, at.names[Role.DATASET]),
            method=method,
            metric=metric,
            value=value.spelled(mark, power) or "",
            percent=is_percent,
            spread=spread.spelled(mark, power) if spread else None,
            n_clusters=stated_k or n_clusters or caption.n_clusters,
            statistic=at.statistic or caption.statistic,
            runs=caption.runs,
            parameters=parameters,
            hints=tuple((shown(name), shown(text)) for name, text in hints.items()),
            bold=at.entry.cell.bold,
            row=at.entry.row,
            column=at.entry.column,
        )

    def _unique(self, cells: Sequence[PublishedCell]) -> list[PublishedCell]:
        """Cells that claim the same thing differ in some way that was not understood."""
        groups = defaultdict(list)
        for cell in cells:
            settings = tuple(hint for hint in cell.hints if is_parameter(hint[0]))
            names = cell.dataset, cell.method, cell.metric
            groups[names, cell.n_clusters, cell.statistic, cell.parameters, settings].append(cell)
        unclear = {
            (first.dataset, first.method)
            for first, *others in groups.values()
            if any(other.value != first.value for other in others)
        }
        for dataset, method in sorted(unclear, key=str):
            what = f"{method.printed} on {dataset.printed}"
            self._pass_over("cells whose headings do not tell them apart", what)
        firsts = (group[0] for group in groups.values())
        return [cell for cell in firsts if (cell.dataset, cell.method) not in unclear]


def _has_decimals(value: Value) -> bool:
    return not value.digits.isdigit() or value.digits == "0"


def _decimal_mark(digits: Sequence[str], grid: Grid) -> str:
    remedy = "Save the table as CSV, with decimal points and no thousands separators."
    try:
        return decimal_mark(digits, grid.separator, "it", remedy)
    except ReplicateError as error:
        raise ReplicateError(f"cannot be read. {error}") from None


def _count_values(text: str) -> int:
    return len(_values(text, 2))


def _values(text: str, metrics: int) -> tuple[Value | None, ...]:
    """Under "ACC (NMI)", the number in brackets is a second result."""
    values = values_in(text)
    first = values[0] if len(values) == 1 else None
    second = value_in(first.bracket) if first and metrics == 2 else None
    return (
        (replace(first, bracket=""), second)
        if first and second and _has_decimals(second)
        else values
    )


def _line(at: Coordinates, axis: Axis) -> tuple[int, int]:
    """The row along which a level of column headings runs, or the column for row labels."""
    entry = at.entry
    return (entry.block, entry.row) if axis is Axis.COLUMNS else (-1, entry.column)


def _shares_labels(aside: Coordinates, result: Coordinates) -> bool:
    """Whether a hint or a spread stands under the same headings as a result."""
    return all(
        result.entry.labels.get(level) == text
        for level, text in aside.entry.labels.items()
        if level != aside.because
    )


def _results_by_line(found: Sequence[Coordinates]) -> dict[tuple[int, int], list[Coordinates]]:
    lines = defaultdict(list)
    for at in found:
        if at.kind is Kind.RESULT:
            lines[_line(at, Axis.COLUMNS)].append(at)
            lines[_line(at, Axis.ROWS)].append(at)
    return lines


def _attach_hints(found: Sequence[Coordinates]) -> None:
    lines = _results_by_line(found)
    for hint in found:
        if hint.kind is Kind.HINT and hint.because and not is_missing(hint.entry.cell.text):
            name = hint_named(read_label(hint.entry.labels[hint.because]).text) or ""
            for result in lines[_line(hint, hint.because.axis)]:
                if _shares_labels(hint, result):
                    result.hints[name] = hint.entry.cell.text


def _spreads(found: Sequence[Coordinates]) -> dict[tuple[int, int], Value]:
    """The entries under "Std", by the place of the result that they follow."""
    lines = _results_by_line(found)
    spreads = {}
    for spread in found:
        text = spread.entry.cell.text
        value = value_in(spread_alone(text) or text)
        if spread.kind is Kind.SPREAD and spread.because and value:
            place = spread.entry.row, spread.entry.column
            before = [
                (result.statistic == "mean", result.entry.row, result.entry.column)
                for result in lines[_line(spread, spread.because.axis)]
                if (result.entry.row, result.entry.column) < place
                and _shares_labels(spread, result)
                and spread.names.items() <= result.names.items()
            ]
            if before:
                spreads[max(before)[1:]] = value
    return spreads


def _settle_k(results: Sequence[Coordinates], caption: str) -> None:
    """A k that is different for each method is what the method found, or counts its neighbours."""
    ks: dict[str | None, dict[str | None, set[int | None]]] = defaultdict(lambda: defaultdict(set))
    for at in results:
        ks[at.names.get(Role.DATASET)][at.names.get(Role.METHOD)].add(at.n_clusters)
    is_per_method = any(
        all(len(each) == 1 for each in by_method.values())
        and len(set().union(*by_method.values())) > 1
        for by_method in ks.values()
    )
    if is_per_method or re.search(r"neighbo", caption, re.I):
        for at in results:
            if at.n_clusters:
                at.hints["k"], at.n_clusters = str(at.n_clusters), None
