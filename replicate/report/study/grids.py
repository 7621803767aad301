"""The tables that only a study has: scores with their settings, tests, and exponents."""

import math
from collections.abc import Mapping, Sequence

import pandas as pd

from replicate.analysis.comparing import as_cost, grouped
from replicate.analysis.curves import exponents, points
from replicate.analysis.ranking import ALPHA, Ranking, statistics_frame
from replicate.analysis.summary import Score
from replicate.analysis.tables import TableResult, own_label
from replicate.config.specs import Clock, Metric, Part
from replicate.errors import listing
from replicate.names import table_file_name
from replicate.report.charts import PLACE, Chart, number
from replicate.report.display import label_of, short_title
from replicate.report.exports import scores_frame
from replicate.report.grids import Entry, Grid, column_format, marked
from replicate.report.notes import p_value, too_few
from replicate.report.phrases import enumerated
from replicate.report.study.settings import arguments

_CLOCKS = {Clock.INITIALIZER: "initializer", Clock.FIT: "whole fit"}
_NOTHING = Entry("–")
_LEAST_NOISE = 0.1  # percent; less would be printed as none


def _column(metric: Metric, scores: Sequence[Score]) -> dict[str, Entry]:
    """One metric on one data set, by the method's label."""
    present = [score for score in scores if not math.isnan(score.value)]
    style = column_format(metric, (score.value for score in present))
    contest = sorted((s.value for s in present if s.competes), key=lambda v: as_cost(metric, v))
    best = format(contest[0], style) if metric.better and len(contest) > 1 else None
    entries = {score.method_label: Entry("failed") for score in scores if score.failed}
    for score in present:
        text, spread = format(score.value, style), format(score.std, style)
        varies = score.runs > 1 and float(spread) > 0
        entries[score.method_label] = Entry(
            text, f"± {spread}" * varies, best=score.competes and text == best
        )
    return entries


def _noise(scores: Sequence[Score]) -> dict[str, Entry]:
    shares = {score.method_label: score.noise_share for score in scores}
    return {m: Entry(f"{max(share, _LEAST_NOISE):.1f}") for m, share in shares.items() if share}


def _legend(
    result: TableResult, part: Part, rows: list[list[Entry]], shares: list[str]
) -> list[str]:
    entries, notes = [entry for row in rows for entry in row], []
    if shares:
        notes.append(f"In percent: {enumerated(shares)}.")
    if any(entry.spread for entry in entries):
        notes.append("± gives the standard deviation, where runs differ.")
    if any(all(entry == _NOTHING for entry in row[2:]) for row in rows):
        notes.append("A method with no scores cannot take that data set.")
    if part.is_tuned:
        notes.append("Arg has the chosen values, in the order of the table of parameters.")
    if excused := [result.metric_of(s).title for s in result.scores if not s.competes]:
        titles = listing(dict.fromkeys(excused))
        notes.append(
            f"A method that finds its own k or leaves rows out may not compete on {titles}."
        )
    return notes


def scores_grid(result: TableResult, part: Part) -> Grid:
    """A panel per data set: methods down; metrics, noise and the chosen setting across."""
    table, scores = result.table, result.scores
    order = {metric: at for at, metric in enumerate(table.metrics)}
    metrics = {score.metric: result.metric_of(score) for score in scores}
    metrics = dict(sorted(metrics.items(), key=lambda item: order[item[1]]))
    header = [f"{short_title(m)} {name[len(m.name) + 1 :]}".strip() for name, m in metrics.items()]
    has_noise = any(score.noise_share for score in scores) and "noise_share" not in metrics
    header += ["Noise"] * has_noise + ["Arg"] * part.is_tuned
    percents = (short_title(metric) for metric in metrics.values() if metric.percent)
    shares = [*dict.fromkeys(percents), *["Noise"] * has_noise]
    by_cell = arguments(result) if part.is_tuned else {}
    rows = []
    for place, panel in grouped(scores, lambda score: (score.dataset, score.setting)).items():
        by_metric = grouped(panel, lambda score: score.metric)
        columns = [_column(metric, by_metric.get(name, [])) for name, metric in metrics.items()]
        if has_noise:
            columns.append(_noise(panel))
        if part.is_tuned:
            columns.append({score.method_label: Entry(by_cell[score.cell]) for score in panel})
        for at, (label, method) in enumerate(table.methods.items()):
            labels = "" if at else ", ".join(filter(None, place)), marked(label, method)
            rows.append([*map(Entry, labels), *(column.get(label, _NOTHING) for column in columns)])
    return Grid(
        table_file_name(table.name),
        table.title,
        ["Data set", "Method", *header],
        rows,
        label_columns=2,
        notes=tuple(_legend(result, part, rows, shares)),
        frame=scores_frame(result),
        has_panels=True,
    )


def _standing(ranking: Ranking, label: str, own: str) -> Mapping[str, Entry]:
    """A method's entries, by their headings."""
    ranks = ranking.mean_ranks
    if label not in ranks:
        return {}
    entries = {"Rank": Entry(f"{ranks[label]:.2f}", best=ranks[label] == min(ranks.values()))}
    if ranking.own and label != own:
        pair = ranking.pair(own, label)
        entries["W/T/L"] = Entry(f"{pair.wins}/{pair.ties}/{pair.losses}")
        if ranking.is_tested:
            entries["p"] = Entry(p_value(pair.p_holm) + "*" * (pair.p_holm < ALPHA))
    return entries


def _overall(ranking: Ranking) -> dict[str, Mapping[str, Entry]]:
    """The rows below the methods."""
    if math.isnan(ranking.friedman_p):
        return {}
    statistic, p = f"{ranking.friedman_statistic:.2f}", p_value(ranking.friedman_p)
    return {
        "Friedman χ²": {"Rank": Entry(statistic), "p": Entry(p)},
        "Nemenyi CD": {"Rank": Entry(f"{ranking.critical_difference:.2f}")},
    }


def tests_grid(result: TableResult, rankings: Sequence[Ranking]) -> Grid:
    """Of one setting: each method's mean rank, and the record of the study's method against it."""
    table, own, setting = result.table, own_label(result.table), rankings[0].setting
    by_metric = {
        short_title(ranking.metric): {
            marked(label, method): _standing(ranking, label, own)
            for label, method in table.methods.items()
        }
        | _overall(ranking)
        for ranking in rankings
    }
    labels = dict.fromkeys(label for by_row in by_metric.values() for label in by_row)
    columns = [
        (group, heading)
        for group, by_row in by_metric.items()
        for heading in ("Rank", "W/T/L", "p")
        if any(heading in entries for entries in by_row.values())
    ]
    rows = [
        [Entry(label), *(by_metric[g].get(label, {}).get(h, Entry("")) for g, h in columns)]
        for label in labels
    ]
    notes = [f"W/T/L: the data sets on which {label_of(table, own)} wins, ties and loses."]
    if any(pair.p_holm < ALPHA for ranking in rankings for pair in ranking.pairs):
        notes.append(f"* Significant at {ALPHA}.")
    notes += filter(None, map(too_few, rankings))
    if incomplete := max(ranking.incomplete_datasets for ranking in rankings):
        notes.append(f"Data sets on which a method has no value do not count: up to {incomplete}.")
    return Grid(
        table_file_name(f"{table.name}_tests_{setting.replace(', ', ',')}".removesuffix("_")),
        f"{table.title}: mean ranks and tests, {setting}".removesuffix(", "),
        ["Method", *(f"{group} {heading}" for group, heading in columns)],
        rows,
        notes=tuple(dict.fromkeys(notes)),
        frame=statistics_frame({table.name: list(rankings)}),
        footer_start=len(table.methods),
        groups=("", *(group for group, _ in columns)),
    )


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
        for metric, of_metric in zip(metrics, fits, strict=True):
            if fit := by_metric.get(metric.name):
                style = column_format(metric, of_metric["last_value"])
                row += [f"{fit['exponent']:z.2f}", format(fit["last_value"], style)]
            else:
                row += ["–", "–"]
        rows.append([Entry(text) for text in row])
    header = ["method", chart.x_label]
    for clock in (_CLOCKS[metric.clock] for metric in metrics if metric.clock):
        header += [f"exponent, {clock}", f"seconds, {clock}"]
    note = "An exponent is fitted over the range shown, and the seconds are those at its end."
    name, title = table_file_name(f"{chart.name}_exponents"), f"{chart.title}: fitted exponents"
    frame = frame.rename(columns={"panel": "dataset", "line": "method"})
    return Grid(name, title, header, rows, notes=(note,), frame=frame)
