"""Read the results in one grid: choose among its readings, and name each number."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from replicate.errors import ReplicateError, listing
from replicate.published.grid import UNCLEAR, Grid, shown
from replicate.published.interpreter.asides import attach_hints, settle_k, spreads_by_place
from replicate.published.interpreter.blocks import first_body_row
from replicate.published.interpreter.captions import named_in_text, read_caption
from replicate.published.interpreter.cells import CellMaker, Result, values_for
from replicate.published.interpreter.coordinates import CoordinateReader, Coordinates, Kind
from replicate.published.interpreter.evidence import WEIGHTS, Evidence
from replicate.published.interpreter.labels import metrics_in, read_label
from replicate.published.interpreter.layout import Axis, Entry, layouts_of
from replicate.published.interpreter.roles import (
    Roles,
    names_both_halves,
    readings_of,
    split_levels,
    split_off_metrics,
)
from replicate.published.names import Role
from replicate.published.paper import Paper, PrintedTable, PublishedCell
from replicate.published.values import is_missing
from replicate.published.words import hint_named, is_parameter

_WORDS = {Role.DATASET: "data set", Role.METHOD: "method", Role.METRIC: "metric"}
_DOWN = Axis.SECTIONS, Axis.ROWS
_UNNAMED_DATA = "unnamed data"


class NotResultsError(ReplicateError):
    """The table is about something else, such as the sizes of the data sets."""


@dataclass(frozen=True)
class Told:
    """What the user says of a table."""

    down: tuple[str, ...] | None = None
    across: tuple[str, ...] | None = None
    names: dict[Role, str] = field(default_factory=dict)  # for all its cells


def interpret(grid: Grid, evidence: Evidence, told: Told) -> Paper:
    """A ReplicateError says why the table cannot be used, in words that follow its name."""
    return _TableReader(grid, evidence, told).read()


class _TableReader:
    def __init__(self, grid: Grid, evidence: Evidence, told: Told) -> None:
        self.grid, self.evidence, self.told = grid, evidence, told
        self.vocabulary = evidence.vocabulary
        self.caption = read_caption(grid, evidence)
        self.passed_over: dict[str, dict[str, None]] = defaultdict(dict)  # labels, by the reason
        self.unread_rows: set[int] = set()
        self.unread = 0
        self.values_in_a_cell = 1

    def read(self) -> Paper:
        self._check_subject(self.caption.is_about)
        if self.grid.problem:
            raise ReplicateError(self.grid.problem)
        roles, is_doubtful = self._best_reading()
        if roles.evidence.get(Role.METRIC, 0) < WEIGHTS.telling_word:
            self._check_subject(self.caption.may_be_about)
        found = CoordinateReader(roles, self.evidence).read()
        results = [at for at in found if at.kind is Kind.RESULT]
        self._fill_in_names(found, roles)
        self._check_usable(results, roles)
        attach_hints(found)
        settle_k(results, self.grid.caption)
        maker = CellMaker(self.grid, self.caption, self.evidence, found)
        cells = self._unique(self._with_values(maker, list(self._results(found))))
        if 2 * len(cells) <= self.unread or not cells:
            raise ReplicateError(f"could not be read. {' '.join(self._notes(''))}")
        rows = tuple(
            tuple("" if it.repeats_left or it.repeats_above else shown(it.text) for it in row)
            for row in self.grid.rows
        )
        table = PrintedTable(
            self.grid.name,
            shown(self.grid.caption),
            rows,
            first_body_row(self.grid.rows),
            self.grid.page,
            self.grid.picture,
            roles.along(*_DOWN),
            roles.along(Axis.COLUMNS),
            is_doubtful,
        )
        return Paper(
            tuple(cells),
            (table,),
            tuple(self._notes(f"{self.grid.name}: ")),
            summaries=tuple(maker.summaries()),
            rows_passed_over=len(self.unread_rows),
        )

    def _check_subject(self, subject: str) -> None:
        if subject and self.told == Told():
            raise NotResultsError(f"holds no results: its caption speaks of {subject}.")

    def _pass_over(self, reason: str, what: str, row: int) -> None:
        self.passed_over[reason][f"'{shown(what)}'"] = None
        self.unread_rows.add(row)
        self.unread += 1

    def _notes(self, prefix: str) -> list[str]:
        start = f"{prefix}passed" if prefix else "Passed"
        return [
            f"{start} over {why}: {listing(what, 6)}." for why, what in self.passed_over.items()
        ]

    def _from_elsewhere(self, role: Role) -> tuple[tuple[str, ...], float]:
        """The names that stand in if no level has this role, and what taking them costs."""
        count = self.values_in_a_cell if role is Role.METRIC else 1
        named = self.caption.mentions[role]
        if role in self.told.names:
            return tuple(metrics_in(self.told.names[role], self.vocabulary)), -WEIGHTS.known
        if len(named) == count or (len(named) > 1 and self.caption.takes_turns):
            return named, 0 if len(named) == count else WEIGHTS.from_text
        if role in self.evidence.given:
            return (self.evidence.given[role],), WEIGHTS.from_user
        in_text = () if named else named_in_text(role, self.grid, self.evidence)
        if len(in_text) == count:
            return in_text, WEIGHTS.from_text
        return (), WEIGHTS.from_nowhere

    def _best_reading(self) -> tuple[Roles, bool]:
        """The reading with the most evidence, and whether another comes near it."""
        has_metric = bool(self.caption.mentions[Role.METRIC])
        layouts = [
            split_levels(it, has_metric, self.vocabulary)
            for it in layouts_of(self.grid, self.vocabulary)
        ]
        if not layouts:
            raise NotResultsError("holds no results.")
        listed = max(len(self.caption.mentions[Role.METRIC]), 1)
        counts = Counter(len(values_for(entry.cell.text, listed)) for entry in layouts[0])
        self.values_in_a_cell = max(counts, key=lambda count: counts[count] * bool(count)) or 1
        readings = self._readings(layouts)
        split = [split_off_metrics(entries, self.vocabulary) for entries in layouts]
        if split != layouts and not self._is_complete(max(readings, key=lambda it: it.score)):
            split_readings = list(filter(names_both_halves, self._readings(split)))
            is_possible = any(map(self._is_as_told, split_readings))
            if is_possible and not any(map(self._conflict, split_readings)):
                readings = split_readings
        allowed = [reading for reading in readings if self._is_as_told(reading)]
        if not allowed:
            first = readings[0]
            raise ReplicateError(
                f"does not fit. Its levels of labels are {len(first.along(*_DOWN))} "
                f"down, and {len(first.along(Axis.COLUMNS))} across."
            )
        best = max(allowed, key=lambda reading: reading.score)
        axes = {role: level.axis for role, level in best.names.items()}
        rivals = (
            it
            for it in allowed
            if any(axes.get(role, at.axis) != at.axis for role, at in it.names.items())
        )
        return best, any(best.score - rival.score < WEIGHTS.doubt for rival in rivals)

    def _readings(self, layouts: Sequence[Sequence[Entry]]) -> list[Roles]:
        costs = {role: self._from_elsewhere(role)[1] for role in Role}
        readings = [it for entries in layouts for it in readings_of(entries, costs, self.evidence)]
        return [replace(it, score=it.score - self._conflict(it)) for it in readings]

    def _is_complete(self, reading: Roles) -> bool:
        """With a level of metrics and no name lacking, "Test ACC" is one name and not two."""
        has_all_names = all(role in reading.names or self._from_elsewhere(role)[0] for role in Role)
        return has_all_names and Role.METRIC in reading.names and _knows_a_name(reading)

    def _conflict(self, reading: Roles) -> float:
        """Under the caption "ARI of ...", the headings "CH index" and "Gap" are methods."""
        named, level = self.caption.mentions[Role.METRIC], reading.names.get(Role.METRIC)
        if (
            len(named) != 1
            or level is None
            or reading.evidence[Role.METRIC] <= WEIGHTS.telling_word
        ):
            return 0
        meant = set(self.vocabulary.candidates(Role.METRIC, named[0]))
        listed = (
            self.vocabulary.candidates(Role.METRIC, read_label(it).text)
            for it in reading.levels[level]
        )
        is_listed = any(meant.intersection(it) for it in listed) or any(
            it in named[0] or named[0] in it for it in reading.levels[level]
        )
        return 0 if is_listed else WEIGHTS.conflict

    def _is_as_told(self, reading: Roles) -> bool:
        told = (
            (self.told.down, reading.along(*_DOWN)),
            (self.told.across, reading.along(Axis.COLUMNS)),
        )
        return all(wanted in (None, found) for wanted, found in told)

    def _fill_in_names(self, found: Sequence[Coordinates], roles: Roles) -> None:
        for role in Role:
            names = () if role in roles.names else self._from_elsewhere(role)[0]
            shares_cells = role is Role.METRIC and len(names) == self.values_in_a_cell
            if len(names) == 1 or (names and shares_cells):
                for at in found:
                    at.names.setdefault(role, " / ".join(names))
            elif names:
                _in_turn(role, names, found)
        for at in found:
            if at.conditions:  # so the data is not the set of that name
                at.hints["condition"] = condition = ", ".join(at.conditions)
                at.names[Role.DATASET] = (
                    f"{at.names.get(Role.DATASET, _UNNAMED_DATA)} ({condition})"
                )

    def _check_usable(self, results: Sequence[Coordinates], roles: Roles) -> None:
        has_metric = self.caption.mentions[Role.METRIC] or self.told != Told()
        is_known = _knows_a_name(roles)
        if self.grid.page and not self.grid.is_certain:  # it may be a figure
            is_known = (
                sum(share >= WEIGHTS.telling_word / 2 for share in roles.evidence.values()) > 1
            )
            has_metric = False
        if not results or not (has_metric or is_known):
            raise NotResultsError("names no method or metric that is known. Name some in aliases.")
        if missing := [role for role in Role if not any(role in at.names for at in results)]:
            words = " or ".join(_WORDS[role] for role in missing)
            keys = " and ".join(f"{role}s=" for role in missing)
            raise ReplicateError(
                f"does not say which {words} it reports. Pass {keys} with one name."
            )

    def _results(self, found: Sequence[Coordinates]) -> Iterator[Result]:
        spreads = spreads_by_place(found)
        for at in found:
            text, row = at.entry.cell.text, at.entry.row
            if text == UNCLEAR:
                self._pass_over(
                    "rows that do not fill the columns",
                    " ".join(it.text for it in self.grid.rows[row][:1]),
                    row,
                )
            if at.kind is not Kind.RESULT or is_missing(text):
                continue
            metrics = metrics_in(at.names.get(Role.METRIC, ""), self.vocabulary)
            values = values_for(text, len(metrics))
            if not values:
                self._pass_over("cells that are not numbers", text, row)
            elif len(at.names) < len(Role):
                self._pass_over("cells without a heading or row label", text, row)
            elif len(values) != len(metrics):
                self._pass_over("cells that do not hold one number for each metric", text, row)
            else:
                pairs = [(it, value) for it, value in zip(metrics, values, strict=True) if value]
                at.hints |= {
                    it: value.digits for it, value in pairs if len(pairs) > 1 and hint_named(it)
                }
                for metric, value in pairs:
                    if len(pairs) == 1 or not hint_named(metric):
                        spread = value.spread or spreads.get(at.entry.place)
                        yield Result(at, metric, replace(value, spread=spread))

    def _with_values(self, maker: CellMaker, results: Sequence[Result]) -> list[PublishedCell]:
        cells = maker.cells(results)
        for result, cell in zip(results, cells, strict=True):
            if not cell.value:
                self._pass_over("cells that are not numbers", result.at.entry.cell.text, cell.row)
        return [cell for cell in cells if cell.value]

    def _unique(self, cells: Sequence[PublishedCell]) -> list[PublishedCell]:
        """Cells that claim the same thing differ in some way that was not understood."""
        groups = defaultdict(list)
        for cell in cells:
            settings = tuple(hint for hint in cell.hints if is_parameter(hint[0]) or hint[0] == "n")
            names = cell.dataset, cell.method, cell.metric
            groups[names, cell.n_clusters, cell.statistic, cell.parameters, settings].append(cell)
        kept = []
        for first, *others in groups.values():
            if all(other.value == first.value for other in others):
                kept.append(first)
                continue
            what = f"{first.method.printed} on {first.dataset.printed}"
            for cell in first, *others:
                self._pass_over("cells whose headings do not tell them apart", what, cell.row)
        return kept


def _knows_a_name(reading: Roles) -> bool:
    """Whether more than their shape speaks for its methods or its metrics."""
    return any(reading.evidence.get(role, 0) > WEIGHTS.shape for role in (Role.METRIC, Role.METHOD))


def _in_turn(role: Role, names: Sequence[str], found: Sequence[Coordinates]) -> None:
    """The nth entry with the same labels gets the nth name."""
    repeats = defaultdict(list)
    for at in found:
        repeats[tuple(at.entry.labels.values())].append(at)
    for same in repeats.values():
        if len(same) == len(names):
            for at, name in zip(same, names, strict=True):
                at.names.setdefault(role, name)
