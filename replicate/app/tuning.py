"""Give each method in a study's tuned parts its budget of settings.

This follows the loading of the data, since the radii that are worth trying depend on its units.
"""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from replicate.analysis.settings_for_data import Lengths, settings_in
from replicate.app.plan import Plan
from replicate.config.grids import grid_points
from replicate.config.spaces import given_values, is_number, ranges_around, with_parameters
from replicate.config.specs import AS_GIVEN, TRIAL, Cell, Method, Parameters, Part, Table
from replicate.data.dataset import Dataset
from replicate.errors import ReplicateError

_USUAL_STAGES = 2  # of a method's search; the later ones hold what papers seldom run


def _usual_settings(method: Method, lengths: Sequence[Lengths]) -> list[Parameters]:
    """Without other methods that share its name, and without restarts, which would add budget."""
    stages = [
        [grid for grid in stage if grid.axes and not grid.method and "n_init" not in grid.axes]
        for stage in method.search.stages
    ]
    usual = stages[:_USUAL_STAGES] if any(stages[:_USUAL_STAGES]) else stages
    grids = (grid for stage in usual for grid in stage)
    return [point for grid in grids for of in lengths for point in settings_in(grid, of, {})]


def _search_space(method: Method, lengths: Sequence[Lengths]) -> list[Parameters]:
    if method.grid:
        return grid_points(method.name, method.grid)
    space = _usual_settings(method, lengths) or grid_points(method.name, ranges_around(method))
    return [{k: v for k, v in point.items() if k not in method.fixed} for point in space]


def _in_order(point: Parameters) -> list[tuple[str, float, str]]:
    return [(name, value if is_number(value) else 0, repr(value)) for name, value in point.items()]


def _changes(point: Parameters, given: Parameters) -> Parameters:
    return {name: value for name, value in point.items() if given.get(name) != value}


def settings_to_try(space: list[Parameters], given: Parameters, count: int) -> list[Parameters]:
    """So many points that differ from the given one, and from each other.

    The sorted space is cut into equal stretches and each gives one, so no range is passed over.
    """
    by_changes = {repr(sorted(_changes(point, given).items())): point for point in space}
    points = sorted((p for p in by_changes.values() if _changes(p, given)), key=_in_order)
    if len(points) <= count or not count:
        return points[:count]
    ends, draw = [len(points) * at // count for at in range(count + 1)], random.Random(0)
    return [draw.choice(points[start:end]) for start, end in pairwise(ends)]


def _trials(cell: Cell, lengths: Sequence[Lengths], budget: int) -> Iterator[Cell]:
    """The method as given comes first. All have the cell's seeds, so each can be run again."""
    method, given = cell.method, given_values(cell.method)
    for point in {}, *settings_to_try(_search_space(method, lengths), given, budget - 1):
        changes = _changes(point, given)
        words = ", ".join(f"{name}={value}" for name, value in changes.items()) or AS_GIVEN
        yield replace(
            cell,
            method=with_parameters(method, changes),
            coordinates=(*cell.coordinates, (TRIAL, words)),
            is_guess=bool(changes) and not method.grid,
            tried=point,
        )


def _tuned(table: Table, part: Part, datasets: Mapping[str, Dataset]) -> Table:
    tuning_sets = [spec for spec in table.datasets if spec.name in part.tuned_on]
    for spec in tuning_sets or table.datasets:
        data = datasets.get(spec.key)
        if tuning_sets and not data:
            raise ReplicateError(f"{spec.name} cannot be had. Take it out of tune_on.")
        if data and part.tuned_by and "truth" in part.tuned_by.inputs and not data.labellings:
            raise ReplicateError(f"{spec.name} has no classes to tune by. Try tune=silhouette.")
    lengths = {s.key: Lengths(datasets[s.key].X) for s in table.datasets if s.key in datasets}
    cells: list[Cell] = []
    for cell in table.cells:
        if cell.data.key in datasets:
            of_data = [lengths[spec.key] for spec in tuning_sets or [cell.data]]
            cells += _trials(cell, of_data, part.budget)
        else:
            cells.append(cell)
    return replace(table, cells=tuple(cells))


def with_trials(plan: Plan, datasets: Mapping[str, Dataset]) -> Plan:
    """`datasets` are by their specs' keys."""
    tables = (
        _tuned(table, table.part, datasets) if table.part and table.part.is_tuned else table
        for table in plan.tables
    )
    return replace(plan, tables=tuple(tables))
