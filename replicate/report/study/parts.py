"""The tables and figures of each part of a study."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from replicate.analysis.comparing import grouped
from replicate.analysis.curves import (
    RESTART_QUANTILES,
    percent_above_lowest,
    points,
    restart_points,
)
from replicate.analysis.tables import TableResult
from replicate.config.spaces import given_values, is_number
from replicate.config.specs import Better, Metric, Part, Role
from replicate.config.study_cells import ITERATION
from replicate.data.dataset import NOISE
from replicate.report.charts import (
    PLACE,
    Chart,
    chart_grid,
    panels_of,
    placed,
    short_name,
)
from replicate.report.grids import Grid
from replicate.report.layouts import table_grids
from replicate.report.study.grids import chosen_settings, exponents_grid, versus_grids
from replicate.report.study.setup import caveats, protocol
from replicate.report.sweeps import (
    cells_by_axes,
    charts_along,
    curve_panels,
    how_averaged,
    metrics_in,
    sweep_charts,
)

_EXCESS = Metric(
    "sse", "SSE above the lowest (%)", better=Better.LOWER, decimals=2, bounds=(0, None)
)
_RESTARTS = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000)
_STEPS_SHOWN = 5  # in the tables that have a row per data set and method
_BY_METHOD = [*PLACE, "method"]


@dataclass(frozen=True)
class Exhibits:
    grids: Sequence[Grid] = ()
    charts: Sequence[Chart] = ()


def _main(result: TableResult, part: Part) -> Exhibits:
    grids = versus_grids(result, part)
    if part.is_tuned:
        grids.append(chosen_settings(result))
    return Exhibits([grid for grid in grids if grid.rows], list(sweep_charts(result)))


def _along_the_axis(result: TableResult, runs: pd.DataFrame, part: Part, note: str) -> Chart:
    """With a panel per metric."""
    table, metrics = result.table, metrics_in(result, runs)
    panels = tuple(panel for metric in metrics for panel in curve_panels(result, runs, metric))
    how, interval = how_averaged(runs, metrics[0])
    return Chart(
        table.name, table.title, f"{how} {note}".strip(), short_name(part.axis), panels, interval
    )


def _robustness(result: TableResult, part: Part) -> Exhibits:
    has_noise = any((data.labellings[0] == NOISE).any() for data in result.data.values())
    note = "Noise and outliers are clustered, but not scored against a class." if has_noise else ""
    chart = _along_the_axis(result, placed(result, result.table.cells, [part.axis]), part, note)
    by_metric = list(grouped(chart.panels, lambda panel: panel.metric).values())
    tabulated = by_metric if "metrics" in result.table.overridden else by_metric[:1]
    return Exhibits([chart_grid(chart, panels) for panels in tabulated], [chart])


def _scaling(result: TableResult, part: Part) -> Exhibits:
    cells = result.table.cells
    runs = placed(result, cells, [part.axis])
    note = "Seconds are for the whole fit unless stated, on one thread and after a warm-up."
    largest = max(dict(cell.coordinates)[part.axis] for cell in cells)
    if part.most_seconds and (runs.groupby("line")["x"].max() < largest).any():
        note += f" A curve ends once a fit fails or takes over {part.most_seconds:g} s."
    chart = _along_the_axis(result, runs, part, note)
    grid = exponents_grid(chart, runs, metrics_in(result, runs))
    return Exhibits([grid] if grid.rows else [], [chart])


def _convergence(result: TableResult, part: Part) -> Exhibits:
    table = result.table
    runs = placed(result, table.cells, [ITERATION])
    note, interval = how_averaged(runs, _EXCESS)
    runs = percent_above_lowest(runs, ["sse", "initial_sse"], "panel")
    shortest = runs[runs["x"] == runs["x"].min()]
    runs = pd.concat([shortest.assign(x=0, sse=shortest["initial_sse"]), runs])
    panels = panels_of(result, points(runs, [*_BY_METHOD, "x"], _EXCESS), _EXCESS)
    note += (
        " Every point of a curve has the same starts, whose own SSE is at 0. The lowest SSE is "
        "that of any run in the panel."
    )
    chart = Chart(table.name, table.title, note, "iterations", tuple(panels), interval)
    return Exhibits([chart_grid(chart, panels, most_steps=_STEPS_SHOWN)] if panels else [], [chart])


def _restarts(result: TableResult, part: Part) -> Exhibits:
    table = result.table
    runs = percent_above_lowest(placed(result, table.cells, []), ["sse"], "panel")
    count = max(cell.repeats for cell in table.cells)
    restarts = [each for each in _RESTARTS if each <= max(count / 2, 1)]
    panels = panels_of(result, restart_points(runs, _BY_METHOD, "sse", restarts), _EXCESS)
    low, high = RESTART_QUANTILES
    note = (
        f"The best SSE of so many restarts, averaged over every way to pick them from {count} "
        "runs. Deterministic methods are level. The lowest SSE is that of any run in the panel."
    )
    interval = f"Bands and bars span the {low:.0%} and {high:.0%} quantiles."
    chart = Chart(table.name, table.title, note, "restarts", tuple(panels), interval)
    return Exhibits([chart_grid(chart, panels, most_steps=_STEPS_SHOWN)] if panels else [], [chart])


def _sensitivity(result: TableResult, part: Part) -> Exhibits:
    grids, charts = [], []
    for keys, cells in cells_by_axes(result.table.cells).items():
        parameters = tuple(key for key in keys if cells[0].parameter_of(key))
        for chart in charts_along(result, parameters, cells) if parameters else ():
            note = f"{chart.note} Every setting has the same seeds."
            chart = replace(chart, title=f"{result.table.title}: {chart.title}", note=note)
            grids.append(chart_grid(chart, chart.panels, is_contest=False))
            given = given_values(cells[0].method.as_given).get(chart.x_label)
            if is_number(given) and not chart.rows_label:
                marks = f"{chart.marks} The dotted line is the value as given."
                chart = replace(chart, given=given, marks=marks)
            charts.append(chart)
    has_only_words = not grids or () in cells_by_axes(result.table.cells)
    return Exhibits([*grids, *(table_grids(result, ()) if has_only_words else ())], charts)


_BY_ROLE: dict[Role, Callable[[TableResult, Part], Exhibits]] = {
    Role.MAIN: _main,
    Role.ABLATION: _main,
    Role.ROBUSTNESS: _robustness,
    Role.SCALING: _scaling,
    Role.CONVERGENCE: _convergence,
    Role.RESTARTS: _restarts,
    Role.SENSITIVITY: _sensitivity,
}


def study_exhibits(result: TableResult, part: Part) -> Exhibits:
    """Each with the part's protocol in its note."""
    table = result.table
    has_values = any(not math.isnan(score.value) for score in result.scores)
    exhibits = _BY_ROLE[part.role](result, part) if has_values else Exhibits()
    common = [*filter(None, [table.note]), protocol(table, part), *caveats(result), *result.notes]
    grids = list(exhibits.grids)
    if part.role is Role.MAIN or not has_values:
        grids = [*table_grids(result, ()), *grids]
    if part.role is Role.MAIN:
        grids = [replace(grid, title=_main_title(result, grid)) for grid in grids]
    return Exhibits(
        [replace(grid, notes=tuple(dict.fromkeys([*grid.notes, *common]))) for grid in grids],
        [replace(chart, note=" ".join([chart.note, *common])) for chart in exhibits.charts],
    )


def _main_title(result: TableResult, grid: Grid) -> str:
    title = result.table.title
    if grid.title != title:
        return f"{title}: {grid.title}"
    return f"{title}: {result.metric_of(result.scores[0]).title}" if result.scores else title
