"""Give each result the hints and the spread that stand in other cells."""

import re
from collections import defaultdict
from collections.abc import Sequence

from replicate.published.interpreter.coordinates import Coordinates, Kind
from replicate.published.interpreter.labels import read_label
from replicate.published.interpreter.layout import Axis
from replicate.published.names import Role
from replicate.published.values import (
    Value,
    is_missing,
    spread_alone,
    value_in,
)
from replicate.published.words import (
    hint_named,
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


def attach_hints(found: Sequence[Coordinates]) -> None:
    lines = _results_by_line(found)
    for hint in found:
        if hint.kind is Kind.HINT and hint.because and not is_missing(hint.entry.cell.text):
            name = hint_named(read_label(hint.entry.labels[hint.because]).text) or ""
            for result in lines[_line(hint, hint.because.axis)]:
                if _shares_labels(hint, result):
                    result.hints[name] = hint.entry.cell.text


def spreads_by_place(found: Sequence[Coordinates]) -> dict[tuple[int, int], Value]:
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


def settle_k(results: Sequence[Coordinates], caption: str) -> None:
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
