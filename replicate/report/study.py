"""The tables and figures of each part of a study."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from replicate.analysis.comparing import grouped
from replicate.analysis.curves import (
    RESTART_QUANTILES,
    exponents,
    percent_above_lowest,
    points,
    restart_points,
)
from replicate.analysis.digits import formatted
from replicate.analysis.ranking import ALPHA, FEWEST_DATASETS, Pair, records_against
from replicate.analysis.summary import Score
from replicate.analysis.tables import TableResult
from replicate.config.spaces import given_values, is_number
from replicate.config.specs import TRIAL, Better, Clock, Metric, Part, Role
from replicate.config.study_cells import AS_GIVEN, ITERATION
from replicate.data.dataset import NOISE
from replicate.names import table_file_name
from replicate.report.charts import (
    PLACE,
    Chart,
    chart_grid,
    number,
    panels_of,
    placed,
    short_name,
    title_of,
)
from replicate.report.grids import Entry, Grid
from replicate.report.layouts import table_grids
from replicate.report.study_notes import caveats, protocol
from replicate.report.sweeps import (
    cells_by_axes,
    charts_along,
    curve_panels,
    interval_note,
    metrics_in,
    sweep_charts,
)

_EXCESS = Metric(
    "sse", "SSE above the lowest (%)", better=Better.LOWER, decimals=2, bounds=(0, None)
)
_RESTARTS = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000)
_CLOCKS = {Clock.INITIALIZER: "initializer", Clock.FIT: "whole fit"}
_BY_METHOD = [*PLACE, "method"]


@dataclass(frozen=True)
class Exhibits:
    grids: Sequence[Grid] = ()
    charts: Sequence[Chart] = ()


def _label(result: TableResult, method_label: str) -> str:
    method = result.table.methods[method_label]
    return title_of(method) + method_label.removeprefix(method.name)


def _record(pair: Pair | None) -> Entry:
    if pair is None:
        return Entry("–")
    record = f"{pair.wins}/{pair.ties}/{pair.losses}"
    if math.isnan(pair.p_holm):
        return Entry(record)
    return Entry(record, f"(p = {pair.p_holm:.2g}{', significant' * (pair.p_holm < ALPHA)})")


def _versus(result: TableResult, scores: list[Score], own: str, suffix: str) -> Grid:
    metrics = [metric for metric in result.table.metrics if metric.better]
    records = {metric: records_against(scores, metric, own) for metric in metrics}
    by_rival = {m: {pair.method: pair for pair in pairs} for m, pairs in records.items() if pairs}
    rivals = dict.fromkeys(rival for pairs in by_rival.values() for rival in pairs)
    rows = [
        [Entry(_label(result, rival)), *(_record(each.get(rival)) for each in by_rival.values())]
        for rival in rivals
    ]
    frame = pd.DataFrame(
        [{"metric": m.name, **pair._asdict()} for m, pairs in records.items() for pair in pairs]
    )
    name = _label(result, own)
    note = (
        f"Each rival's wins/ties/losses against {name}, over the data sets where both compete. "
        f"p is from a two-sided Wilcoxon test, Holm-corrected over the rivals, and significant "
        f"below {ALPHA}; it needs {FEWEST_DATASETS} data sets."
    )
    title = ", ".join(filter(None, [f"The rivals against {name}", scores[0].setting]))
    file_name = table_file_name(f"{result.table.name}_versus{suffix}")
    header = ["rival", *(metric.title for metric in by_rival)]
    return Grid(file_name, title, header, rows, notes=(note,), frame=frame)


def _chosen_settings(result: TableResult) -> Grid:
    chosen = result.scored_runs.drop_duplicates("cell")
    chosen = chosen[["dataset", "setting", "method_label", TRIAL]]
    titles = {data.name: data.title for data in result.table.datasets}
    rows = [
        [
            Entry(f"{titles[dataset]}, {setting}".removesuffix(", ")),
            Entry(_label(result, label)),
            Entry(trial),
        ]
        for dataset, setting, label, trial in chosen.to_numpy().tolist()
        if trial != AS_GIVEN
    ]
    note = "The setting that was chosen in most repeats, where it is not the method as given."
    name, header = table_file_name(f"{result.table.name}_tuned"), ["data set", "method", "setting"]
    return Grid(name, "Settings that tuning chose", header, rows, 2, (note,), chosen)


def _main(result: TableResult, part: Part) -> Exhibits:
    own = [label for label, method in result.table.methods.items() if method.name == part.own]
    by_setting = grouped(result.scores, lambda score: score.setting)
    contests = [(scores, label) for scores in by_setting.values() for label in own]
    grids = [
        _versus(result, scores, label, f"_{at}" if len(contests) > 1 else "")
        for at, (scores, label) in enumerate(contests, 1)
    ]
    if part.tuned_by:
        grids.append(_chosen_settings(result))
    return Exhibits([grid for grid in grids if grid.rows], list(sweep_charts(result)))


def _along_the_axis(result: TableResult, part: Part) -> tuple[pd.DataFrame, Chart]:
    """The runs, and a chart with a panel per metric."""
    table = result.table
    runs = placed(result, table.cells, [part.axis])
    metrics = metrics_in(result, runs)
    panels = [panel for metric in metrics for panel in curve_panels(result, runs, metric)]
    note = " ".join(dict.fromkeys(interval_note(runs, metric) for metric in metrics))
    return runs, Chart(table.name, table.title, note, short_name(part.axis), tuple(panels))


def _robustness(result: TableResult, part: Part) -> Exhibits:
    _, chart = _along_the_axis(result, part)
    if any((data.labellings[0] == NOISE).any() for data in result.data.values()):
        note = f"{chart.note} Noise and outliers are clustered, but not scored against a class."
        chart = replace(chart, note=note)
    first = [panel for panel in chart.panels if panel.metric is chart.panels[0].metric]
    return Exhibits([chart_grid(chart, first)], [chart])


def _scaling(result: TableResult, part: Part) -> Exhibits:
    runs, chart = _along_the_axis(result, part)
    note = f"{chart.note} Each run is timed on one thread, after a warm-up."
    if runs.groupby("line")["x"].max().min() < max(
        dict(c.coordinates)[part.axis] for c in result.table.cells
    ):
        note += f" A curve ends once a fit fails or takes over {part.most_seconds:g} s."
    fits, metrics = [], metrics_in(result, runs)
    for metric in metrics:
        curves = points(runs, [*PLACE, "x"], metric, "draw")
        fits.append(exponents(curves, PLACE).assign(metric=metric.name))
    frame, rows = pd.concat(fits, ignore_index=True), []
    for (panel, line), of_line in frame.groupby(PLACE, sort=False):
        by_metric = {fit["metric"]: fit for fit in of_line.to_dict("records")}
        row = [f"{line}, {panel}" if frame["panel"].nunique() > 1 else str(line)]
        row.append(f"{number(of_line['from'].min())}–{number(of_line['to'].max())}")
        for metric in metrics:
            fit = by_metric.get(metric.name)
            row += (
                [f"{fit['exponent']:z.2f}", formatted(metric, fit["last_value"])] if fit else "––"
            )
        rows.append([Entry(text) for text in row])
    header = ["method", chart.x_label]
    for metric in metrics:
        clock = _CLOCKS.get(metric.clock or Clock.FIT)
        header += [f"exponent, {clock}", f"seconds, {clock}"]
    how = (
        f"The exponent is the slope of log time on log {chart.x_label} over the upper half of "
        "each curve, which is the range shown. The seconds are those at its end."
    )
    name, title = table_file_name(f"{chart.name}_exponents"), f"{chart.title}: fitted exponents"
    frame = frame.rename(columns={"panel": "dataset", "line": "method"})
    grid = Grid(name, title, header, rows, notes=(how, note), frame=frame)
    return Exhibits([grid] if rows else [], [replace(chart, note=note)])


def _convergence(result: TableResult, part: Part) -> Exhibits:
    table = result.table
    runs = placed(result, table.cells, [ITERATION])
    note = interval_note(runs, _EXCESS)
    runs = percent_above_lowest(runs, ["sse", "initial_sse"], "panel")
    shortest = runs[runs["x"] == runs["x"].min()]
    runs = pd.concat([shortest.assign(x=0, sse=shortest["initial_sse"]), runs])
    panels = panels_of(result, points(runs, [*_BY_METHOD, "x"], _EXCESS), _EXCESS)
    note += (
        " Every point of a curve has the same starts, whose own SSE is at 0. The lowest SSE is "
        "that of any run in the panel."
    )
    if len({cell.method.name for cell in table.cells}) < len(table.config.get("methods", ())):
        note += " Clusterers are left out."
    chart = Chart(table.name, table.title, note, "iterations", tuple(panels))
    return Exhibits([chart_grid(chart, panels)] if panels else [], [chart])


def _restarts(result: TableResult, part: Part) -> Exhibits:
    table = result.table
    runs = percent_above_lowest(placed(result, table.cells, []), ["sse"], "panel")
    count = max(cell.repeats for cell in table.cells)
    restarts = [each for each in _RESTARTS if each <= max(count / 2, 1)]
    panels = panels_of(result, restart_points(runs, _BY_METHOD, "sse", restarts), _EXCESS)
    low, high = RESTART_QUANTILES
    note = (
        f"The best SSE of so many restarts, averaged over every way to pick them from {count} "
        f"runs; bands and bars span the {low:.0%} and {high:.0%} quantiles. Deterministic methods are "
        "level. The lowest SSE is that of any run in the panel."
    )
    if len({cell.method.name for cell in table.cells}) < len(table.config.get("methods", ())):
        note += " Clusterers that are deterministic or choose their own k are left out."
    chart = Chart(table.name, table.title, note, "restarts", tuple(panels))
    return Exhibits([chart_grid(chart, panels)] if panels else [], [chart])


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
                note = f"{chart.note} The dotted line marks the value as given."
                chart = replace(chart, given=given, note=note)
            charts.append(chart)
    has_only_words = not grids or () in cells_by_axes(result.table.cells)
    return Exhibits([*grids, *(table_grids(result, ()) if has_only_words else ())], charts)


_BY_ROLE: dict[Role, Callable[[TableResult, Part], Exhibits]] = {
    Role.MAIN: _main,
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
        grids = [replace(grid, title=_within(table.title, grid.title)) for grid in grids]
    return Exhibits(
        [replace(grid, notes=tuple(dict.fromkeys([*grid.notes, *common]))) for grid in grids],
        [replace(chart, note=" ".join([chart.note, *common])) for chart in exhibits.charts],
    )


def _within(table_title: str, title: str) -> str:
    return title if title == table_title else f"{table_title}: {title}"
