"""Plain methods on the paper's data, beside the values that it prints for its own method."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from replicate.analysis.comparing import grouped
from replicate.audit.choices import Choice
from replicate.audit.groups import Group, Value
from replicate.audit.standing import lines_of
from replicate.audit.subjects import Subjects
from replicate.audit.trials import with_stand_in
from replicate.config.datasets import DataSpec
from replicate.config.preparation import SCALINGS, Preparation
from replicate.config.specs import Cell, Metric, Parameters, Table, with_values

_SCALES = ("none", "minmax", "zscore")
_RUNS = 3  # of a random method, which counts with their mean
_MOST_SECONDS_PER_CELL, _MOST_SECONDS = 3.0, 30.0  # roughly, as a search counts them
_SETTING = "panel"


@dataclass(frozen=True, eq=False)
class Target:
    """A value of the paper's own method, on data that we have."""

    value: Value
    data: DataSpec
    n_clusters: int | None
    metrics: tuple[Metric, ...]  # that it may be; the panel counts with the worst of them


@dataclass(frozen=True, eq=False)
class PanelScores:
    """By one printed metric."""

    values: Sequence[Value]  # one per data set
    scores: pd.DataFrame  # those values × the settings, turned so that higher is better

    @property
    def best_setting(self) -> str:
        """Over all data sets, among those that ran on the most."""
        counts = self.scores.count()
        return str(self.scores.loc[:, counts == counts.max()].mean().idxmax())

    def leads(self, scores: pd.Series) -> list[int]:
        """Of the paper's values, where there is a score."""
        pairs = zip(self.values, scores, strict=True)
        return [value.lead_over(value.sign * score) for value, score in pairs if pd.notna(score)]


def _metrics_of(value: Value, group: Group, choices: Sequence[Choice]) -> tuple[Metric, ...]:
    place = group.scope, "variant", str(value.cell.metric)
    inferred = [c.inferred for c in choices if (c.scope, c.axis, c.subject) == place and c.inferred]
    return tuple(m for m in value.variants if m.name in inferred) or value.variants


def targets_of(
    groups: Sequence[Group], own: Sequence[str], choices: Sequence[Choice], subjects: Subjects
) -> list[Target]:
    """For each data set and metric: the best of the paper's methods, in the first table."""
    group_of = {value: group for group in groups for value in group.values}
    targets: dict[object, Target] = {}
    for line in lines_of(groups):
        of_paper = [value for value in line if value.cell.method.printed in own]
        if not (of_paper and line[0].uses_classes and line[0].sign):
            continue
        value = max(of_paper, key=lambda value: value.sign * value.number.value)
        group, cell = group_of[value], value.cell
        is_clear = cell.dataset.ours or len({v.name for v in group.versions}) == 1
        if is_clear and group.versions and subjects.data(group.versions[0]).labellings:
            data, metrics = group.versions[0], _metrics_of(value, group, choices)
            target = Target(value, data, group.n_clusters, metrics)
            targets.setdefault((cell.dataset, cell.metric), target)
    return list(targets.values())


def _cells(
    target: Target, panel: Sequence[Parameters], subjects: Subjects
) -> Iterator[tuple[Cell, float]]:
    data = subjects.data(target.data)
    for entry in panel:
        parameters = dict(entry)
        method = subjects.method(parameters.pop("method"))
        title = parameters.pop("title", None)
        title = title or with_values(method.title or method.name, parameters)
        method = replace(method, parameters={**method.parameters, **parameters})
        method = with_stand_in(method, data.is_sparse)
        runs = _RUNS if method.random else 1
        seconds = runs * method.search.cost_of(parameters).seconds(*data.shape, target.n_clusters)
        if method.honours_distance and data.shape[0] <= (method.max_rows or data.shape[0]):
            for scale in _SCALES[: 1 if data.is_sparse else None]:
                words = f"{title}, {SCALINGS[scale]}"
                spec = replace(target.data, preparation=Preparation(scale))
                seed = int(subjects.values["seed"])
                yield (
                    Cell(spec, method, target.n_clusters, seed, runs, ((_SETTING, words),)),
                    seconds,
                )


def panel_tables(
    targets: Sequence[Target], panel: Sequence[Parameters], subjects: Subjects, effort: float
) -> tuple[list[Table], float]:
    """A table per data set, and their rough seconds. What would take too long is left out."""
    by_data = grouped(targets, _table_name)
    cells = [
        (seconds, name, cell)
        for name, own in by_data.items()
        for cell, seconds in _cells(own[0], panel, subjects)
        if seconds <= effort * _MOST_SECONDS_PER_CELL
    ]
    total, tables = 0.0, []
    for seconds, name, cell in sorted(cells, key=lambda entry: entry[0]):
        if total + seconds > effort * _MOST_SECONDS:
            break
        total += seconds
        metrics = tuple(dict.fromkeys(m for target in by_data[name] for m in target.metrics))
        tables.append(Table(name, (cell.data,), (cell,), metrics))
    return tables[::-1], total  # the longest first, so that the workers end together


def _table_name(target: Target) -> str:
    return f"{target.data.name}, {target.n_clusters}"


def _scores(target: Target, runs: pd.DataFrame) -> pd.Series:
    by_setting = runs.groupby(_SETTING)
    means = [by_setting[m.name].mean() / (100 if m.percent else 1) for m in target.metrics]
    return (target.value.sign * pd.concat(means, axis=1)).min(axis=1)


def panel_scores(targets: Sequence[Target], runs: pd.DataFrame) -> Mapping[str, PanelScores]:
    """By printed metric."""
    by_table = dict(list(runs[runs["status"] == "ok"].groupby("table")))
    scores = {
        target: _scores(target, by_table[_table_name(target)])
        for target in targets
        if _table_name(target) in by_table
    }
    scored = (target for target, own in scores.items() if own.notna().any())
    return {
        metric: PanelScores(
            [target.value for target in own],
            pd.DataFrame([scores[target] for target in own]),
        )
        for metric, own in grouped(scored, lambda t: t.value.cell.metric.printed).items()
    }
