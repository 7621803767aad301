"""Compare methods across data sets: ranks, wins, and Friedman and Wilcoxon tests."""

import math
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from replicate.plan.specs import Metric
from replicate.tables import TableResult, grouped

# With five pairs, even five wins give a two-sided Wilcoxon p of 0.0625.
FEWEST_DATASETS = 6
MOST_METHODS = 40
ALPHA = 0.05


@dataclass(frozen=True)
class Ranking:
    metric: Metric
    n_clusters: Any
    n_datasets: int
    mean_ranks: dict[str, float]  # best first
    pairs: pd.DataFrame  # method, rival, wins, ties, losses, p_holm
    friedman_p: float
    note: str

    @property
    def is_tested(self) -> bool:
        return self.n_datasets >= FEWEST_DATASETS


def holm(p_values: Any) -> Any:
    order = np.argsort(p_values)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)


def _wilcoxon(differences: Any) -> float:
    from scipy import stats

    differences = differences[differences != 0]
    return float(stats.wilcoxon(differences).pvalue) if len(differences) > 1 else 1.0


def _rank(metric: Metric, n_clusters: Any, scores: pd.DataFrame) -> Ranking:
    """`scores` has a row per data set and a column per method, and lower is better."""
    complete = scores.dropna()
    # Ten digits, so that values that differ by rounding alone tie.
    costs = complete.map(lambda value: float(f"{value:.10g}"))
    tested, pairs = len(costs) >= FEWEST_DATASETS, []
    for method, rival in combinations(costs, 2):
        lead = (costs[rival] - costs[method]).to_numpy()
        if metric.decimals is None:  # SSE and seconds have no common scale across data sets
            size = (costs[rival].abs() + costs[method].abs()).to_numpy()
            lead = lead / np.where(size > 0, size, 1)
        counts = [int(each.sum()) for each in (lead > 0, lead == 0, lead < 0)]
        pairs.append((method, rival, *counts, _wilcoxon(lead) if tested else math.nan))
    frame = pd.DataFrame(pairs, columns=["method", "rival", "wins", "ties", "losses", "p_holm"])
    friedman, note = math.nan, f"Over {len(costs)} data sets."
    if not tested:
        note = f"Too few data sets for a test: {len(costs)}, where {FEWEST_DATASETS} are needed."
    else:
        frame["p_holm"] = holm(frame["p_holm"].to_numpy())
        if costs.shape[1] > 2:
            from scipy import stats

            all_tied = (costs.nunique(axis=1) == 1).all()
            friedman = 1.0 if all_tied else stats.friedmanchisquare(*costs.T.to_numpy()).pvalue
            note += f" Friedman test: p = {friedman:.2g}."
    if len(complete) < len(scores):
        note += f" {len(scores) - len(complete)} more lack a value for some method."
    ranks = costs.rank(axis=1).mean().sort_values(kind="stable").to_dict()
    return Ranking(metric, n_clusters, len(costs), ranks, frame, float(friedman), note)


def rankings(result: TableResult) -> list[Ranking]:
    """One per metric and number of clusters. A paper's tables keep to the paper."""
    table, found = result.table, []
    if table.paper or len(result.data) < 2 or not 1 < len(table.methods) <= MOST_METHODS:
        return []
    by_column = {score.column for score in result.scores}
    for (column, k), group in grouped(result.scores, "column", "n_clusters").items():
        metric, values = group[0].metric, dict[str, dict[str, float]]()
        sign = 1 if metric.better == "lower" else -1
        for score in (each for each in group if each.competes):
            values.setdefault(score.method.name, {})[score.dataset] = sign * score.value
        scores = pd.DataFrame(values).dropna(axis=1, how="all")
        repeats_another = metric.excess_of and metric.excess_of.name in by_column
        is_ranked = metric.better and column == metric.name and not repeats_another
        if is_ranked and scores.shape[1] > 1 and len(scores.dropna()):
            found.append(_rank(metric, k, scores))
    return found
