"""Where no clear gaps part the clusters, several views choose their number and their borders."""

from typing import NamedTuple

import numpy as np

from algorithms._types import Ints
from algorithms.auto.graph import CORE
from algorithms.auto.spectral import kmeans_labels
from algorithms.auto.views import MOST_CLUSTERS, View
from algorithms.kernels.rows import count_distinct

_PATIENCE = 3  # values of k in a row that fail to improve the score
_SKIP_PER = 8  # at first, one value of k is skipped per this many clusters
_SMALL_CUT = 0.03  # a vote weighs 1 / (this + its mean cut), so that none outweighs all others


class Vote(NamedTuple):
    labels: Ints
    view: View  # in which these labels cut the fewest links
    cuts: dict[str, float]  # of each partition that voted, in its own view


def scores_by_count(views: list[View], n_regions: int) -> dict[int, float]:
    """The mean score of the views' graph partitions, from a little under the number of regions."""
    most = min(len(views[0].components) // CORE, MOST_CLUSTERS)
    scores: dict[int, float] = {}

    def score(k: int) -> None:
        scores[k] = float(np.mean([view.graph_score(k) for view in views]))

    k, misses = max(2, n_regions - _PATIENCE), 0
    if k > most:
        return scores
    while k <= most and (misses < _PATIENCE or k <= n_regions):
        score(k)
        misses = 0 if best_count(scores) == k else misses + 1
        k += 1 + k // _SKIP_PER
    best = best_count(scores)
    for skipped in range(best - best // _SKIP_PER, min(best + best // _SKIP_PER, most) + 1):
        if skipped not in scores:
            score(skipped)
    return scores


def best_count(scores: dict[int, float]) -> int:
    return max(scores, key=lambda count: scores[count])


def vote(views: list[View], k: int) -> Vote:
    """The k clusters on which the views' partitions agree most. One must have k distinct points.

    Each row is described by the clusters that it was put in, and k-means groups those descriptions.
    """
    ballots, cuts = [], {}
    for view in views:
        if count_distinct(view.components, k) < k:
            continue
        for method, labels in view.partitions(k).items():
            cuts[f"{method}, {view.ruler.name}"] = view.graph.normalised_cut(labels)
            # Per cluster, not per row, or k-means would rather halve a large one than keep a small.
            weights = 1 / (_SMALL_CUT + view.mean_cut(labels)) / np.bincount(labels)
            ballots.append(np.diag(np.sqrt(weights))[labels])
    labels = kmeans_labels(np.hstack(ballots), k)
    return Vote(labels, min(views, key=lambda view: view.mean_cut(labels)), cuts)
