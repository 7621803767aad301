"""Read the results in one grid."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from replicate.data.text import decimal_mark
from replicate.errors import ReplicateError, listing
from replicate.published.grid import Grid, shown
from replicate.published.interpreter.asides import attach_hints, settle_k, spreads_by_place
from replicate.published.interpreter.captions import read_caption
from replicate.published.interpreter.coordinates import CoordinateReader, Coordinates, Kind
from replicate.published.interpreter.labels import metrics_in
from replicate.published.interpreter.layout import layout_of
from replicate.published.interpreter.roles import (
    FROM_CAPTION,
    FROM_NOWHERE,
    FROM_USER,
    Roles,
    assign_roles,
    split_levels,
)
from replicate.published.names import Parameters, Role, Vocabulary
from replicate.published.paper import Name, Paper, PrintedTable, PublishedCell
from replicate.published.values import Value, is_missing, value_in, values_in
from replicate.published.words import hint_named, is_parameter

_WORDS = {Role.DATASET: "data set", Role.METHOD: "method", Role.METRIC: "metric"}


class NotResultsError(ReplicateError):
    """The table is about something else, such as the sizes of the data sets."""


@dataclass(frozen=True)
class _Result:
    at: Coordinates
    metric: str
    value: Value


def interpret(grid: Grid, vocabulary: Vocabulary, given: Mapping[Role, str]) -> Paper:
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

    def read(self) -> Paper:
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
        attach_hints(found)
        settle_k(results, self.grid.caption)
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
        return Paper(tuple(cells), (table,), tuple(self._notes(f"{self.grid.name}: ")))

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
        spreads = spreads_by_place(found)
        for at in found:
            text = at.entry.cell.text
            if at.kind is not Kind.RESULT or is_missing(text):
                continue
            for role in Role:
                if role not in roles.names and (fallback := self._fallback(role)):
                    at.names.setdefault(role, fallback)
            if Role.METRIC in at.names:
                metrics = metrics_in(at.names[Role.METRIC], self.vocabulary)
            else:
                metrics = (
                    [] if Role.METRIC in roles.names else [*self.caption.mentions[Role.METRIC]]
                )
            values = _values(text, len(metrics))
            if not values:
                self._pass_over("cells that are not numbers", text)
            elif Role.DATASET not in at.names or Role.METHOD not in at.names or not metrics:
                self._pass_over("cells without a heading or row label", text)
            elif len(values) != len(metrics):
                self._pass_over("cells that do not hold one number for each metric", text)
            else:
                spread = spreads.get(at.entry.place)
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

    def _settings(
        self, at: Coordinates, method: Name
    ) -> tuple[int | None, Parameters, dict[str, str]]:
        """The number of clusters, the parameters and the hints, from wherever they are stated."""
        vocabulary = self.vocabulary
        hints, n_clusters = dict(self.caption.hints) | at.hints, at.n_clusters
        _, sizes = vocabulary.with_parameters(Role.DATASET, at.names[Role.DATASET])
        for word, size in sizes:
            if hint_named(word) == "k" and isinstance(size, int):
                n_clusters = size
            else:
                hints[hint_named(word) or word] = str(size)
        _, in_name = vocabulary.with_parameters(Role.METHOD, at.names[Role.METHOD])
        in_headings = vocabulary.in_own_words(method, at.parameters)
        in_columns = vocabulary.settings_among(method, at.hints)
        stated_k, parameters = vocabulary.without_k(
            method, tuple(dict(in_columns + in_headings + in_name).items())
        )
        return stated_k or n_clusters or self.caption.n_clusters, parameters, hints

    def _scale(self, result: _Result, metric: Name, goes_above_one: bool) -> tuple[bool, int]:
        """Whether the value is in percent, and the power of ten that a heading gives it."""
        could_be_percent = goes_above_one and self.vocabulary.can_be_percent(metric)
        power = result.at.power or self.caption.power
        if power == 2 and could_be_percent and metric.ours:  # "ARI (×10²)"
            return True, 0
        is_marked = result.value.percent or result.at.percent
        return is_marked or (self.caption.percent and could_be_percent), power

    def _cell(self, result: _Result, mark: str, goes_above_one: bool) -> PublishedCell:
        at, value, caption = result.at, result.value, self.caption
        metric = self._name(Role.METRIC, result.metric)
        method = self._name(Role.METHOD, at.names[Role.METHOD])
        n_clusters, parameters, hints = self._settings(at, method)
        is_percent, power = self._scale(result, metric, goes_above_one)
        spread, in_brackets = value.spread, _fraction_in(value.bracket)
        if in_brackets and caption.brackets_hold_spread and not spread:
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
            n_clusters=n_clusters,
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


def _fraction_in(bracket: str) -> Value | None:
    """A whole number in brackets is a rank or a count, and no result or spread."""
    value = value_in(bracket)
    return value if value and (not value.digits.isdigit() or value.digits == "0") else None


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
    second = _fraction_in(first.bracket) if first and metrics == 2 else None
    return (replace(first, bracket=""), second) if first and second else values
