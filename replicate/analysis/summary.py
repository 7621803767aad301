"""Summarise a table's runs: one score, with its spread, per cell and column."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from replicate.analysis.comparing import as_cost, grouped
from replicate.analysis.samples import Sample, samples_of
from replicate.config.specs import Metric

MEAN_ROW = "mean"
_CONFIDENCE = 0.95


class Score(NamedTuple):
    """A row of the summary frame, which also has a column per further coordinate."""

    table: str
    cell: str
    dataset: str
    method: str
    method_label: str
    setting: str
    n_clusters: int | None
    metric: str  # the column of the results frame
    value: float
    std: float
    ci_low: float
    ci_high: float
    runs: int  # that gave a value
    failed: int
    repeats: int
    n_rows: int
    noise_share: float
    competes: bool  # for the best value and for ranks
    is_mean_row: bool
    reconstruction: bool
    published: str = ""
    verdict: str = ""


class Mark(NamedTuple):
    """What stands beside a score."""

    published: str
    verdict: str


def mean_row_key(setting: str, method_label: str) -> str:
    """What a mean over the data sets has in place of a cell's key."""
    return f"{MEAN_ROW}/{setting}/{method_label}"


@cache
def t_quantile(count: int) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(count - 1, (1 + _CONFIDENCE) / 2))


def _score(sample: Sample, competes: bool, is_mean_row: bool = False) -> Score:
    place, count, std = sample.place, len(sample.present), sample.std
    has_interval = count > 1 and not sample.metric.clock
    margin = t_quantile(count) * std / math.sqrt(count) if has_interval else math.nan
    return Score(
        table=place["table"],
        cell=sample.cell,
        dataset=sample.dataset,
        method=place["method"],
        method_label=sample.method_label,
        setting=place["setting"],
        n_clusters=sample.n_clusters,
        metric=sample.column,
        value=sample.value,
        std=std,
        ci_low=sample.value - margin,
        ci_high=sample.value + margin,
        runs=count,
        failed=sample.failed,
        repeats=len(sample.values),
        n_rows=place["n_rows"],
        noise_share=sample.noise_share,
        competes=competes,
        is_mean_row=is_mean_row,
        reconstruction=place["reconstruction"],
    )


def _best_of_each(samples: list[Sample]) -> list[Sample]:
    """Where each labelling of a data set has its own k, the best k stands."""

    def cost(sample: Sample) -> float:
        return math.inf if math.isnan(sample.value) else as_cost(sample.metric, sample.value)

    groups = grouped(samples, lambda s: (s.dataset, s.place["setting"], s.method_label, s.column))
    return [min(group, key=cost) for group in groups.values()]


def _mean_rows(samples: list[Sample]) -> Iterator[tuple[Sample, bool]]:
    """Means over the data sets, repeat by repeat, and whether each competes.

    A method that lacks a data set has no mean.
    """
    datasets = {sample.dataset for sample in samples}
    groups = grouped(samples, lambda s: (s.place["setting"], s.method_label, s.column))
    for (setting, label, _), group in groups.items():
        repeats = min(len(sample.values) for sample in group)
        if repeats < max(len(sample.values) for sample in group):
            values = np.array([np.mean([sample.value for sample in group])])
        else:
            values = np.mean([sample.values for sample in group], axis=0)
        if len(group) < len(datasets):
            values = np.full_like(values, np.nan)
        counts = {sample.n_clusters for sample in group}
        place = {
            **group[0].place,
            "cell": mean_row_key(setting, label),
            "dataset": MEAN_ROW,
            "n_clusters": counts.pop() if len(counts) == 1 and setting else None,
        }
        any_failed = any(sample.failed for sample in group)
        mean = replace(
            group[0],
            place=place,
            values=values,
            failed=int(np.isnan(values).sum()) if any_failed else 0,
            noise_share=float(np.mean([sample.noise_share for sample in group])),
        )
        yield mean, all(sample.competes for sample in group)


def summarise(
    runs: pd.DataFrame,
    metrics: Sequence[Metric],
    coordinates: Sequence[str] = (),
    by_labellings: bool = False,
    mean_row: bool = False,
    marks: Mapping[tuple[str, str], Mark] | None = None,
) -> pd.DataFrame:
    """The summary frame of one table's runs. `marks` are by cell and column."""
    samples = samples_of(runs, metrics)
    if by_labellings:
        samples = _best_of_each(samples)
    scores = [_score(sample, sample.competes) for sample in samples]
    for mean, competes in list(_mean_rows(samples)) if mean_row else []:
        samples.append(mean)
        scores.append(_score(mean, competes, is_mean_row=True))
    for at, score in enumerate(scores):
        if marks and (mark := marks.get((score.cell, score.metric))):
            scores[at] = score._replace(published=mark.published, verdict=mark.verdict)
    columns = {name: [getattr(score, name) for score in scores] for name in Score._fields}
    columns["n_clusters"] = pd.array(columns["n_clusters"], "Int64")
    columns |= {name: [sample.place[name] for sample in samples] for name in coordinates}
    return pd.DataFrame(columns)


def scores_in(summary: pd.DataFrame) -> list[Score]:
    columns = {name: summary[name].tolist() for name in Score._fields}
    columns["n_clusters"] = [None if pd.isna(k) else k for k in columns["n_clusters"]]
    return [Score(*fields) for fields in zip(*columns.values(), strict=True)]
