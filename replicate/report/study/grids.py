"""The tables that only a study has: records, tuned settings and exponents."""

import math
from collections.abc import Sequence

import pandas as pd

from replicate.analysis.comparing import grouped
from replicate.analysis.curves import (
    exponents,
    points,
)
from replicate.analysis.digits import formatted
from replicate.analysis.ranking import ALPHA, FEWEST_DATASETS, Pair, records_against
from replicate.analysis.summary import Score
from replicate.analysis.tables import TableResult
from replicate.config.specs import AS_GIVEN, TRIAL, Clock, Metric, Part
from replicate.names import table_file_name
from replicate.report.charts import (
    PLACE,
    Chart,
    number,
    title_of,
)
from replicate.report.grids import Entry, Grid

_CLOCKS = {Clock.INITIALIZER: "initializer", Clock.FIT: "whole fit"}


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


def chosen_settings(result: TableResult) -> Grid:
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


def versus_grids(result: TableResult, part: Part) -> list[Grid]:
    """One, unless a sweep gives several settings or several versions of the user's method."""
    own = [label for label, method in result.table.methods.items() if method.name == part.own]
    by_setting = grouped(result.scores, lambda score: score.setting)
    contests = [(scores, label) for scores in by_setting.values() for label in own]
    return [
        _versus(result, scores, label, f"_{at}" if len(contests) > 1 else "")
        for at, (scores, label) in enumerate(contests, 1)
    ]


def exponents_grid(chart: Chart, runs: pd.DataFrame, metrics: Sequence[Metric]) -> Grid:
    """`runs` are placed along the chart's axis."""
    fits = [
        exponents(points(runs, [*PLACE, "x"], metric, "draw"), PLACE).assign(metric=metric.name)
        for metric in metrics
    ]
    frame, rows = pd.concat(fits, ignore_index=True), []
    for (panel, line), of_line in frame.groupby(PLACE, sort=False):
        label = f"{line}, {panel}" if frame["panel"].nunique() > 1 else str(line)
        row = [label, f"{number(of_line['from'].min())}–{number(of_line['to'].max())}"]
        by_metric = {fit["metric"]: fit for fit in of_line.to_dict("records")}
        for metric in metrics:
            if fit := by_metric.get(metric.name):
                row += [f"{fit['exponent']:z.2f}", formatted(metric, fit["last_value"])]
            else:
                row += ["–", "–"]
        rows.append([Entry(text) for text in row])
    header = ["method", chart.x_label]
    for clock in (_CLOCKS[metric.clock] for metric in metrics if metric.clock):
        header += [f"exponent, {clock}", f"seconds, {clock}"]
    note = (
        f"The exponent is the slope of log time on log {chart.x_label} over the upper half of "
        "each curve, which is the range shown. The seconds are those at its end."
    )
    name, title = table_file_name(f"{chart.name}_exponents"), f"{chart.title}: fitted exponents"
    frame = frame.rename(columns={"panel": "dataset", "line": "method"})
    return Grid(name, title, header, rows, notes=(note, chart.note), frame=frame)
