"""Join our runs with the printed values.

A candidate is something that a paper could have printed, had it run one of our cells: the scores
of one partition, or a range for a random method. The frames here have these rows:

| frame | a row for each |
|---|---|
| `readings` | printed value, variant of its metric, and way to count noise |
| `pairs` | candidate and reading, with the candidate's `score`, `low` and `high` |
| `hits` | pair and rounding under which the candidate prints as the value |
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from replicate.audit.groups import SHARES_OF_ROWS, Group, Value
from replicate.audit.subjects import Subjects
from replicate.audit.trials import STAGE, TRIAL_AXES
from replicate.config.specs import NoiseRule
from replicate.published.numbers import Rounding
from replicate.published.paper import Statistic
from replicate.runs.frame import Status

WINDOW = 0.06  # the values near a printed one: within so much of a share, or so much of its size
EXACT = "exact"  # the `statistic` of a candidate that is one partition
LEAST_EVIDENCE = 0.2  # log odds, as all evidence is

_MOST_RANGE_EVIDENCE, _PERFECT_EVIDENCE = 2.0, 2.5
_Z_99 = 2.58  # the search takes a mean as normal; the judge, who has the last word, does not
_RARE_RUN = 0.5  # of a stage: one run among many is a less natural thing to print
_CELL = ["group", "cell"]
_CANDIDATE = [*_CELL, "point", "repeat"]
_KEPT = [*_CANDIDATE, *TRIAL_AXES, "trial", "is_random", "finds_k", "runs", "rank"]


def _noise_rules(group: Group, scores_points: bool) -> list[str]:
    """The empty rule is each metric's own way."""
    rules = [rule for rule in NoiseRule if scores_points or rule is not NoiseRule.CLUSTER]
    return ["", *map(str, rules)] if group.marks_noise else [""]


def _of_value(value: Value, group: Group, n_rows: int, usual_runs: int) -> dict[str, object]:
    number, cell = value.number, value.cell
    is_share = value.variants[0].is_share
    window = WINDOW if is_share else WINDOW * max(abs(number.value), number.unit)
    is_of_rows = value.variants[0].name in SHARES_OF_ROWS
    spacing = max(number.unit, 1 / n_rows) if is_of_rows else number.unit
    evidence = np.log(2 * window / spacing)
    if is_share and number.value in (0, 1):  # which many protocols give
        evidence = _PERFECT_EVIDENCE / len(group.values)
    is_mean = group.varies or cell.statistic is Statistic.MEAN
    return {
        "position": value.position,
        "group": group.id,
        "scope": group.scope,
        "dataset": str(cell.dataset),
        "method": str(cell.method),
        "metric": str(cell.metric),
        "printed": number.value,
        "unit": number.unit,
        "sign": value.sign,
        "window": window,
        "spacing": spacing,  # of the values that any result could be printed as
        "evidence": max(evidence, LEAST_EVIDENCE),
        "papers_runs": cell.runs or usual_runs,
        "varies": group.varies,
        "may_be_mean": is_mean or cell.statistic is None,
        "may_be_one_run": not is_mean,
    }


def readings_of(groups: Sequence[Group], subjects: Subjects) -> pd.DataFrame:
    """`groups` have only values that can be rerun."""
    on_points = {g.scope for g in groups for value in g.values if not value.uses_classes}

    def rows() -> Iterator[dict[str, object]]:
        for group in groups:
            n_rows = subjects.data(group.versions[0]).shape[0]
            for value in group.values:
                of_value = _of_value(value, group, n_rows, subjects.values["published_runs"])
                for variant in value.variants:
                    for noise in _noise_rules(group, group.scope in on_points):
                        metric = subjects.metric(variant.name, noise)
                        yield of_value | {
                            "n_values": len(group.values),
                            "variant": variant.name,
                            "noise": noise,
                            "reading": metric.name,
                            "divisor": 100 if metric.percent else 1,
                        }

    return pd.DataFrame(rows()).astype({"variant": "category", "noise": "category"})


def intervals_of(groups: Sequence[Group]) -> pd.DataFrame:
    rows = [
        (value.position, str(rounding), *replace(value.number, roundings=(rounding,)).interval)
        for group in groups
        for value in group.values
        for rounding in Rounding
    ]
    frame = pd.DataFrame(rows, columns=["position", "rounding", "printed_low", "printed_high"])
    return frame.astype({"rounding": "category"})


def _partitions(runs: pd.DataFrame, columns: list[str], readings: pd.DataFrame) -> pd.DataFrame:
    """Each distinct result of a cell, unless only a mean can have been printed."""
    outcome = pd.util.hash_pandas_object(runs[[*_CELL, *columns]].round(12), index=False)
    is_typical = ~runs["is_random"] | (2 * outcome.map(outcome.value_counts()) > runs["runs"])
    of_group = readings.groupby("group")[["varies", "may_be_one_run"]].first().loc[runs["group"]]
    is_printable = (is_typical | of_group["may_be_one_run"].to_numpy()) & ~(
        runs["is_random"] & of_group["varies"].to_numpy()
    )
    ranked = runs.assign(rank=runs["rank"] + _RARE_RUN * ~is_typical)
    long = ranked[is_printable & ~outcome.duplicated()].melt(_KEPT, columns, "reading", "score")
    long = long.dropna(subset="score").merge(readings, on=["group", "reading"])
    return long.assign(low=long["score"], high=long["score"], statistic=EXACT)


def _ranges(runs: pd.DataFrame, columns: list[str], readings: pd.DataFrame) -> pd.DataFrame:
    """For each random cell: where one run lies, and where the mean of the paper's runs does."""
    long = runs[runs["is_random"]].melt(_KEPT, columns, "reading", "score").dropna(subset="score")
    by_cell = long.groupby([*_CELL, "reading"], sort=False)["score"]
    summary = by_cell.agg(score="mean", deviation="std", low="min", high="max").reset_index()
    cells = runs[_KEPT].drop_duplicates(_CELL)
    ranges = summary.merge(cells, on=_CELL).merge(readings, on=["group", "reading"])
    margin = _Z_99 * ranges["deviation"].fillna(0)
    margin *= np.sqrt(1 / ranges["papers_runs"] + 1 / ranges["runs"])
    means = ranges.assign(
        low=np.maximum(ranges["low"], ranges["score"] - margin),
        high=np.minimum(ranges["high"], ranges["score"] + margin),
        statistic=str(Statistic.MEAN),
    )
    single = ranges.assign(statistic=str(Statistic.SINGLE))
    return pd.concat([means[means["may_be_mean"]], single[single["may_be_one_run"]]])


def pairs_of(runs: pd.DataFrame, readings: pd.DataFrame) -> pd.DataFrame:
    """`runs` is a results frame whose tables are named after the groups."""
    runs = runs[runs["status"] == Status.OK.value]
    runs = runs.assign(group=runs["table"].astype(int), rank=runs[STAGE].astype(float))
    runs["trial"] = pd.util.hash_pandas_object(runs[_CELL], index=False)
    runs["finds_k"] = runs["n_clusters"].isna()
    runs["runs"] = runs.groupby(_CELL)["repeat"].transform("max") + 1
    columns = [name for name in readings["reading"].unique() if name in runs]
    readings = readings.drop(columns=["scope", "dataset", "method", "metric"])
    pairs = pd.concat(
        [_partitions(runs, columns, readings), _ranges(runs, columns, readings)], ignore_index=True
    )
    scores = ["score", "low", "high"]
    pairs[scores] = pairs[scores].astype(float).div(pairs["divisor"], axis=0)
    outside = np.maximum(pairs["low"] - pairs["printed"], pairs["printed"] - pairs["high"])
    pairs["gap"] = outside.clip(lower=0) / pairs["window"]
    pairs["is_exact"] = pairs["statistic"] == EXACT
    identity = pairs[[*_CANDIDATE, "statistic", "noise"]]
    pairs["candidate"] = pd.util.hash_pandas_object(identity, index=False)
    return pairs


def updated(pairs: pd.DataFrame, new: pd.DataFrame) -> pd.DataFrame:
    """A cell that has been run more often replaces its earlier pairs."""
    if pairs.empty:
        return new
    is_superseded = pairs["trial"].isin(new["trial"].unique())
    return pd.concat([pairs[~is_superseded], new], ignore_index=True)


def near_pairs(pairs: pd.DataFrame) -> pd.DataFrame:
    return pairs[pairs["gap"] <= 1 + pairs["unit"] / pairs["window"]]


def _crowding(near: pd.DataFrame) -> pd.Series:
    """The log of the distinct partitions near the value that are as natural as each one."""
    exact = near[near["is_exact"]].sort_values("rank", kind="stable")
    reading = ["position", "variant", "noise", "scale"]
    is_new = ~exact[reading].assign(score=exact["score"].round(9)).duplicated()
    so_far = is_new.groupby([exact[name] for name in reading], observed=True).cumsum()
    up_to_rank = so_far.groupby([exact[name] for name in (*reading, "rank")], observed=True)
    # Each further stage is also less natural in itself.
    crowding = np.log(up_to_rank.transform("max")) + exact["rank"] / 2
    return crowding.reindex(near.index, fill_value=0.0)


def hits_in(pairs: pd.DataFrame, intervals: pd.DataFrame) -> pd.DataFrame:
    near = near_pairs(pairs)
    near = near.assign(crowding=_crowding(near))
    hits = near[near["gap"] * near["window"] <= 2 * near["unit"]].merge(intervals, on="position")
    hits = hits[(hits["high"] >= hits["printed_low"]) & (hits["low"] <= hits["printed_high"])]
    # A range says little, and the ranges of one set of runs say much the same.
    narrowness = np.log(4 * hits["window"] / (hits["high"] - hits["low"] + hits["unit"]))
    of_range = narrowness.clip(LEAST_EVIDENCE, _MOST_RANGE_EVIDENCE) / hits["n_values"]
    of_range *= hits["varies"] | (hits["low"] < hits["high"])  # else it repeats an exact match
    return hits.assign(
        evidence=hits["evidence"].where(hits["is_exact"], of_range),
        match=hits.groupby(["candidate", "rounding"], observed=True, sort=False).ngroup(),
    )
