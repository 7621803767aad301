"""Lay a table's summary out as grids: some coordinates across, and some down."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from replicate.analysis.comparing import as_cost, grouped
from replicate.analysis.decision import Verdict
from replicate.analysis.digits import formatted
from replicate.analysis.ranking import Ranking
from replicate.analysis.summary import Score
from replicate.analysis.tables import TableResult
from replicate.analysis.verdicts import Judgement
from replicate.config.specs import Layout, Metric
from replicate.names import table_file_name
from replicate.report.exports import scores_frame
from replicate.report.grids import Entry, Grid, marked
from replicate.report.notes import ranking_note, table_notes

_NOTHING = Entry("–")


def _spread(metric: Metric, score: Score) -> str:
    parts = []
    if score.runs > 1:
        parts.append(f"± {formatted(metric, score.std, score.value)}")
    if score.runs < score.repeats:
        parts.append(f"({score.runs} of {score.repeats} runs)")
    if metric.skips_noise and score.noise_share > 0:
        decimals = 0 if 1 <= score.noise_share <= 99 else 1
        parts.append(f"({max(score.noise_share, 0.1):.{decimals}f}% noise)")
    return " ".join(parts)


def _entry(result: TableResult, score: Score | None, rivals: Sequence[Score]) -> Entry:
    """`rivals` are the scores, this one among them, that compete for the best value."""
    if score is None or math.isnan(score.value):
        return Entry("failed") if score and score.failed else _NOTHING
    metric = result.metric_of(score)
    text = formatted(metric, score.value)
    values = [each.value for each in rivals if each.competes and not math.isnan(each.value)]
    is_best = False
    if metric.better and score.competes and len(values) > 1:
        is_best = text == formatted(metric, min(values, key=lambda value: as_cost(metric, value)))
    verdict = Verdict(score.verdict) if score.verdict else None
    return Entry(text, _spread(metric, score), is_best, score.published, verdict)


def _row_label(dataset: str, setting: str) -> Entry:
    return Entry(f"{dataset}, {setting}" if setting else dataset)


def _column_title(result: TableResult, score: Score) -> str:
    metric = result.metric_of(score)
    return f"{metric.title} {score.metric[len(metric.name) + 1 :]}".strip()


def _by_column(result: TableResult, scores: Sequence[Score]) -> dict[str, list[Score]]:
    """In the order of the table's metrics."""
    groups = grouped(scores, lambda score: score.metric)
    position = {metric: at for at, metric in enumerate(result.table.metrics)}
    return dict(sorted(groups.items(), key=lambda item: position[result.metric_of(item[1][0])]))


def _unrun_rows(
    result: TableResult, judgements: Sequence[Judgement], column: str, methods: list[str]
) -> list[list[Entry]]:
    """Published values stay in view when their data is missing."""
    absent = {spec.name for spec in result.table.datasets} - set(result.data)
    unrun = [j for j in judgements if j.has_value and j.metric == column and j.dataset in absent]
    rows = []
    for dataset, group in grouped(unrun, lambda each: each.dataset).items():
        by_method = grouped(group, lambda each: each.method)
        entries = {
            method: Entry("not run", published=only[0].published, verdict=only[0].verdict)
            for method, only in by_method.items()
            if len(only) == 1
        }
        rows.append([Entry(dataset), *(entries.get(name, Entry("not run")) for name in methods)])
    return rows


def _methods_across(result: TableResult, judgements: Sequence[Judgement]) -> list[Grid]:
    """A grid per column of scores: data sets down, methods across."""
    table, grids = result.table, []
    only_means = table.mean_row == "only"
    scores = [score for score in result.scores if score.is_mean_row or not only_means]
    columns = _by_column(result, scores) or {table.metrics[0].name: []}
    ran = {score.method_label for score in scores} or set(table.methods)
    methods = {label: method for label, method in table.methods.items() if label in ran}
    for column, group in columns.items():
        rows = []
        for (dataset, setting), row in grouped(group, lambda s: (s.dataset, s.setting)).items():
            by_method = {score.method_label: score for score in row}
            rivals = group if only_means else row
            entries = [_entry(result, by_method.get(label), rivals) for label in methods]
            rows.append([_row_label(dataset, setting), *entries])
        rows += _unrun_rows(result, judgements, column, list(methods))
        name, title = table.name, table.title
        if group and (len(columns) > 1 or "metrics" in table.overridden or "/" not in name):
            name, title = f"{name}_{column}", _column_title(result, group[0])
        header = ["data set", *(marked(label, method) for label, method in methods.items())]
        frame = scores_frame(result, column)
        if only_means:
            frame = frame[result.summary["is_mean_row"].reindex(frame.index).astype(bool)]
        grids.append(Grid(table_file_name(name), title, header, rows, frame=frame))
    return grids


def _metrics_across(result: TableResult, judgements: Sequence[Judgement]) -> list[Grid]:
    """One grid: data sets and methods down, metrics across."""
    table, scores = result.table, result.scores
    columns = _by_column(result, scores)
    rivals = grouped(scores, lambda score: (score.dataset, score.setting, score.metric))
    label_header = ["data set", "method"] if len(table.methods) > 1 else ["data set"]
    rows = []
    by_row = grouped(scores, lambda score: (score.dataset, score.setting, score.method_label))
    for (dataset, setting, label), row in by_row.items():
        by_column = {score.metric: score for score in row}
        labels = [_row_label(dataset, setting), Entry(marked(label, table.methods[label]))]
        entries = [
            _entry(result, by_column.get(column), rivals.get((dataset, setting, column), []))
            for column in columns
        ]
        rows.append(labels[: len(label_header)] + entries)
    header = label_header + [_column_title(result, group[0]) for group in columns.values()]
    name, frame = table_file_name(table.name), scores_frame(result)
    return [Grid(name, table.title, header, rows, len(label_header), frame=frame)]


def _range_across(result: TableResult, judgements: Sequence[Judgement]) -> list[Grid]:
    """For a large grid: each method's lowest, median and highest value per data set."""
    table, rows = result.table, []
    methods = {method.name: method for method in table.methods.values()}
    label_header = ["data set", "method"] if len(methods) > 1 else ["data set"]
    groups = grouped(result.scores, lambda score: (score.dataset, score.method, score.metric))
    for (dataset, method, column), group in groups.items():
        values = [score.value for score in group if not math.isnan(score.value)]
        texts = ["–"] * 3
        if values:
            metric = result.metric_of(group[0])
            texts = [formatted(metric, each) for each in np.quantile(values, [0, 0.5, 1]).tolist()]
        name = f"{dataset}, {column}" if len(table.metrics) > 1 else dataset
        labels = [name, marked(method, methods[method])][: len(label_header)]
        rows.append([Entry(text) for text in (*labels, str(len(values)), *texts)])
    header = [*label_header, "settings", "lowest", "median", "highest"]
    name, frame = table_file_name(table.name), scores_frame(result)
    return [Grid(name, table.title, header, rows, len(label_header), frame=frame)]


def _sizes_across(result: TableResult, judgements: Sequence[Judgement]) -> list[Grid]:
    header = ["data set", "rows", "attributes", "classes"]
    values = [[name, *data.shape, len(data.classes)] for name, data in result.data.items()]
    rows = [[Entry(str(value)) for value in row] for row in values]
    name, frame = table_file_name(result.table.name), pd.DataFrame(values, columns=header)
    return [Grid(name, result.table.title, header, rows, frame=frame)]


_LAYOUTS: dict[Layout, Callable[[TableResult, Sequence[Judgement]], list[Grid]]] = {
    Layout.METHODS: _methods_across,
    Layout.METRICS: _metrics_across,
    Layout.RANGE: _range_across,
    Layout.DATASETS: _sizes_across,
}


def table_grids(result: TableResult, judgements: Sequence[Judgement]) -> list[Grid]:
    grids = _LAYOUTS[result.table.layout](result, judgements)
    return [replace(grid, notes=table_notes(result, grid)) for grid in grids]


def ranking_grid(result: TableResult, ranking: Ranking) -> Grid:
    """Methods by mean rank, each with its record against the leader."""
    leader = next(iter(ranking.mean_ranks))
    header = ["method", "mean rank", f"wins/ties/losses against {leader}"]
    if ranking.is_tested:
        header.append("Wilcoxon p (Holm)")
    rows = []
    for label, mean_rank in ranking.mean_ranks.items():
        texts = [marked(label, result.table.methods[label]), f"{mean_rank:.2f}", "–", "–"]
        if label != leader:
            pair = ranking.pair(label, leader)
            texts[2:] = f"{pair.wins}/{pair.ties}/{pair.losses}", f"{pair.p_holm:.2g}"
        rows.append([Entry(text) for text in texts[: len(header)]])
    name, title = f"{result.table.name}_{ranking.metric.name}_ranks", ranking.metric.title
    if ranking.setting:
        name, title = f"{name}_{ranking.setting.replace(', ', ',')}", f"{title}, {ranking.setting}"
    notes, frame = (ranking_note(ranking),), pd.DataFrame(list(ranking.pairs))
    return Grid(table_file_name(name), f"Ranks by {title}", header, rows, notes=notes, frame=frame)
