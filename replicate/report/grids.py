"""Lay results out as grids of text, which the terminal, Markdown, LaTeX and HTML all render."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from replicate.claims import Verdict
from replicate.digits import formatted
from replicate.errors import listing
from replicate.names import table_file_name
from replicate.plan.specs import Method, Metric
from replicate.ranking import Ranking
from replicate.result import scores_frame
from replicate.tables import Score, TableResult, grouped

SIGNS = {
    "reproduced": "=",
    "consistent": "≈",
    "differs": "≠",
    "not_comparable": "?",
    "not_run": "?",
}
_KEY = "In brackets, the published value: = reproduced, ≈ consistent, ≠ differs, ? not compared."


@dataclass(frozen=True)
class Entry:
    text: str
    spread: str = ""
    best: bool = False
    published: str = ""
    verdict: str = ""

    @property
    def beside(self) -> str:
        return f"[{SIGNS[self.verdict]} {self.published}]" if self.published else ""


@dataclass
class Grid:
    file_name: str
    title: str
    header: list[str]
    rows: list[list[Entry]]
    label_columns: int = 1
    notes: list[str] = field(default_factory=list)
    frame: Any = None  # the same content at full precision, for the CSV file


def method_label(method: Method) -> str:
    return method.name + "†" * method.reconstruction


def _entry(score: Score | None, rivals: list[Score]) -> Entry:
    if score is None or math.isnan(score.value):
        return Entry("failed" if score and score.failed else "–")
    metric, text = score.metric, formatted(score.metric, score.value)
    spread = f"± {formatted(metric, score.std, score.value)}" if len(score.present) > 1 else ""
    if len(score.present) < len(score.values):
        spread = f"{spread} ({len(score.present)} of {len(score.values)} runs)".strip()
    values = [each.value for each in rivals if each.competes and not math.isnan(each.value)]
    top = (min if metric.better == "lower" else max)(values, default=math.nan)
    best = (
        bool(metric.better)
        and score.competes
        and len(values) > 1
        and text == formatted(metric, top)
    )
    return Entry(text, spread, best, score.published, score.verdict)


def _row_label(dataset: str, k: Any, several_k: bool) -> Entry:
    return Entry(f"{dataset}, k={k}" if several_k and k else dataset)


def _column_title(metric: Metric, column: str) -> str:
    return f"{metric.title} {column[len(metric.name) + 1 :]}".strip()


def _by_method(result: TableResult, verdicts: list[Verdict]) -> list[Grid]:
    """A grid per column of scores: data sets down, methods across."""
    table, grids = result.table, []
    scores = result.means if table.mean_row == "only" else result.scores + result.means
    several_k = len({score.n_clusters for score in scores}) > 1
    columns = grouped(scores, "column") or {table.metrics[0].name: []}
    for column, group in columns.items():
        ran = {score.method.name for score in group} or set(table.methods)
        methods = {name: method for name, method in table.methods.items() if name in ran}
        rows = []
        for (dataset, k), row in grouped(group, "dataset", "n_clusters").items():
            named = {score.method.name: score for score in row}
            rivals = group if table.mean_row == "only" else row
            entries = [_entry(named.get(name), rivals) for name in methods]
            rows.append([_row_label(dataset, k, several_k), *entries])
        rows += _unrun_rows(result, verdicts, column, list(methods))
        name, title = table.name, table.title
        if group and (len(columns) > 1 or "metrics" in table.overridden or "/" not in name):
            name, title = f"{name}_{column}", _column_title(group[0].metric, column)
        header = ["data set", *map(method_label, methods.values())]
        frame = scores_frame(result, group)
        grids.append(Grid(table_file_name(name), title, header, rows, frame=frame))
    return grids


def _unrun_rows(
    result: TableResult, verdicts: list[Verdict], column: str, methods: list[str]
) -> list[list[Entry]]:
    """Published values stay in view when their data is missing."""
    absent = {spec.name for spec in result.table.datasets} - set(result.data)
    found: dict[str, dict[str | None, Entry]] = {}
    for each in verdicts:
        claim = each.claim
        if claim.published and claim.metric == column and str(claim.dataset) in absent:
            entry = Entry("not run", published=claim.published, verdict=each.verdict)
            found.setdefault(claim.dataset, {})[claim.method] = entry
    return [
        [Entry(dataset), *(entries.get(name, Entry("not run")) for name in methods)]
        for dataset, entries in found.items()
    ]


def _by_metric(result: TableResult, verdicts: list[Verdict]) -> list[Grid]:
    """One grid: data sets and methods down, metrics across."""
    table, scores = result.table, result.scores + result.means
    columns = grouped([s for s in scores if len(s.present) or s.failed], "column")
    several_k, several_methods = len({s.n_clusters for s in scores}) > 1, len(table.methods) > 1
    rivals, rows = grouped(scores, "dataset", "n_clusters", "column"), []
    for (dataset, k, _), row in grouped(scores, "dataset", "n_clusters", "method").items():
        named = {score.column: score for score in row}
        rows.append([_row_label(dataset, k, several_k)])
        rows[-1] += [Entry(method_label(row[0].method))] * several_methods
        rows[-1] += [_entry(named.get(c), rivals.get((dataset, k, c), [])) for c in columns]
    header = ["data set", *["method"] * several_methods]
    header += [_column_title(group[0].metric, column) for column, group in columns.items()]
    name, frame = table_file_name(table.name), scores_frame(result, scores)
    return [Grid(name, table.title, header, rows, 1 + several_methods, frame=frame)]


def _as_range(result: TableResult, verdicts: list[Verdict]) -> list[Grid]:
    """For a large parameter grid: the lowest, median and highest value per data set."""
    rows, several = [], len(result.table.metrics) > 1
    for (dataset, column), group in grouped(result.scores, "dataset", "column").items():
        values = [score.value for score in group if not math.isnan(score.value)]
        spread = np.quantile(values, [0, 0.5, 1]).tolist() if values else []
        texts = [formatted(group[0].metric, value) for value in spread] or ["–"] * 3
        label = f"{dataset}, {column}" if several else dataset
        rows.append([Entry(text) for text in (label, str(len(values)), *texts)])
    header = ["data set", "settings", "lowest", "median", "highest"]
    name, frame = table_file_name(result.table.name), scores_frame(result, result.scores)
    return [Grid(name, result.table.title, header, rows, frame=frame)]


def _datasets(result: TableResult, verdicts: list[Verdict]) -> list[Grid]:
    header = ["data set", "rows", "attributes", "classes"]
    values = [[name, *data.X.shape, len(data.classes)] for name, data in result.data.items()]
    rows = [[Entry(str(value)) for value in row] for row in values]
    name, frame = table_file_name(result.table.name), pd.DataFrame(values, columns=header)
    return [Grid(name, result.table.title, header, rows, frame=frame)]


def _notes(result: TableResult, grid: Grid) -> list[str]:
    """What a reader of this grid alone must know."""
    table, entries = result.table, [entry for row in grid.rows for entry in row]
    notes = [table.note] if table.note else []
    if any(entry.spread.startswith("±") for entry in entries):
        middle = "Median" if table.is_timed and grid.frame["ci_low"].isna().all() else "Mean"
        notes.append(f"{middle} ± standard deviation over {table.repeats} runs.")
    if any(entry.published for entry in entries):
        notes.append(f"{_KEY} Other cells have no published value.")
    if excused := dict.fromkeys(s.metric.title for s in result.scores if not s.competes):
        notes.append(f"Methods that choose their own k do not compete on {listing(excused)}.")
    methods = {method.family: method for method in table.methods.values()}
    if rebuilt := [name for name, method in methods.items() if method.reconstruction]:
        notes.append(f"† A reconstruction, not the authors' method: {listing(rebuilt)}.")
    if tuned := [name for name, method in methods.items() if method.tuned]:
        notes.append(f"Our reading of {listing(tuned)} was found by scanning against labels.")
    if any(spec.is_generated for spec in table.datasets) and table.paper:
        notes.append("Sets named _generated or _standin are drawn by us, and are not the paper's.")
    return notes


def table_grids(result: TableResult, verdicts: list[Verdict]) -> list[Grid]:
    layouts = {"methods": _by_method, "metrics": _by_metric, "range": _as_range}
    grids = layouts.get(result.table.layout, _datasets)(result, verdicts)
    warned: dict[str, dict[str, None]] = {}
    for cell, job in result.jobs.items():
        for text in job.warnings.values():
            warned.setdefault(f"{cell.method.family} warned on {{}}: {text}", {})[
                cell.data.name
            ] = None
    warnings = [text.replace("{}", listing(names), 1) for text, names in warned.items()]
    for grid in grids:
        grid.notes = _notes(result, grid) + warnings[:5] + result.notes
    return grids


def ranking_grid(result: TableResult, ranking: Ranking) -> Grid:
    """Methods by mean rank, each with its record against the leader."""
    leader, rows = next(iter(ranking.mean_ranks)), []
    records = {}
    for method, rival, wins, ties, losses, p in ranking.pairs.itertuples(index=False):
        records[method, rival] = f"{wins}/{ties}/{losses}", p
        records[rival, method] = f"{losses}/{ties}/{wins}", p
    for name, mean_rank in ranking.mean_ranks.items():
        record, p = records.get((name, leader), ("–", math.nan))
        texts = method_label(result.table.methods[name]), f"{mean_rank:.2f}", record
        rows.append(
            [*map(Entry, texts), *[Entry("–" if math.isnan(p) else f"{p:.2g}")] * ranking.is_tested]
        )
    header = ["method", "mean rank", f"wins/ties/losses against {leader}"]
    header += ["Wilcoxon p (Holm)"] * ranking.is_tested
    at_k = f", k={ranking.n_clusters}" if isinstance(ranking.n_clusters, int) else ""
    name = table_file_name(
        f"{result.table.name}_{ranking.metric.name}_ranks{at_k[1:].replace(' ', '_')}"
    )
    title = f"Ranks by {ranking.metric.title}{at_k}"
    return Grid(name, title, header, rows, notes=[ranking.note], frame=ranking.pairs)
