"""Give each method in a study's main tables its budget of settings.

This follows the loading of the data, since the radii that are worth trying depend on its units.
"""

import random
from collections.abc import Iterator, Mapping
from dataclasses import replace

from replicate.analysis.settings_for_data import Lengths, settings_in
from replicate.app.plan import Plan
from replicate.config.grids import grid_points
from replicate.config.spaces import given_values, ranges_around, with_parameters
from replicate.config.specs import AS_GIVEN, TRIAL, Cell, Method, Parameters, Table
from replicate.data.dataset import Dataset
from replicate.errors import ReplicateError
from replicate.names import run_seed

_USUAL_STAGES = 2  # of a method's search; the later ones hold what papers seldom run


def _usual_settings(method: Method, data: Dataset) -> list[Parameters]:
    """Without other methods that share its name, and without restarts, which would add budget."""
    grids = [
        grid
        for stage in method.search.stages[:_USUAL_STAGES]
        for grid in stage
        if grid.axes and not grid.method and "n_init" not in grid.axes
    ]
    if not grids:
        return []
    lengths = Lengths(data.X)
    return [setting for grid in grids for setting in settings_in(grid, lengths, {})]


def _search_space(method: Method, data: Dataset) -> list[Parameters]:
    if method.grid:
        return grid_points(method.name, method.grid)
    return _usual_settings(method, data) or grid_points(method.name, ranges_around(method))


def settings_to_try(method: Method, space: list[Parameters], budget: int) -> list[Parameters]:
    """The method as given, then points of the space drawn without replacement.

    If they run out, a random method tries them again, and will have other seeds.
    """
    given = given_values(method)
    changes = (
        {name: value for name, value in point.items() if given.get(name) != value}
        for point in space
    )
    others = list({repr(sorted(each.items())): each for each in changes if each}.values())
    settings = [{}, *random.Random(0).sample(others, min(len(others), budget - 1))]
    count = budget if method.random else len(settings)
    return [settings[trial % len(settings)] for trial in range(count)]


def _trials(cell: Cell, data: Dataset, budget: int) -> Iterator[Cell]:
    method, space = cell.method, _search_space(cell.method, data)
    if not method.grid:
        space = [{k: v for k, v in point.items() if k not in method.fixed} for point in space]
    for trial, setting in enumerate(settings_to_try(method, space, budget)):
        words = ", ".join(f"{name}={value}" for name, value in setting.items()) or AS_GIVEN
        yield replace(
            cell,
            method=with_parameters(method, setting),
            seed=run_seed(cell.seed, "", TRIAL, trial) if trial else cell.seed,
            coordinates=(*cell.coordinates, (TRIAL, words)),
            is_guess=bool(setting) and not method.grid,
        )


def _tuned(table: Table, datasets: Mapping[str, Dataset]) -> Table:
    part = table.part
    if not (part and part.is_tuned and part.tuned_by):
        return table
    cells: list[Cell] = []
    for cell in table.cells:
        data = datasets.get(cell.data.key)
        if data and "truth" in part.tuned_by.inputs and not data.labellings:
            raise ReplicateError(
                f"{cell.data.name} has no classes to tune by. Try tune=silhouette."
            )
        cells += _trials(cell, data, part.budget) if data else [cell]
    return replace(table, cells=tuple(cells))


def with_trials(plan: Plan, datasets: Mapping[str, Dataset]) -> Plan:
    """`datasets` are by their specs' keys."""
    return replace(plan, tables=tuple(_tuned(table, datasets) for table in plan.tables))
