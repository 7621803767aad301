"""Clusters in many columns, where gaps are rare: views of a sample score partitions, and vote."""

import numpy as np

from algorithms._distinct import Distinct, renumbered
from algorithms.auto import votes
from algorithms.auto.evidence import Candidates, Clustering, scores_of
from algorithms.auto.graph import NEIGHBORS, Graph
from algorithms.auto.hierarchy import Hierarchy
from algorithms.auto.narrow import NULL_TEST, splits_in
from algorithms.auto.sample import Sample
from algorithms.auto.structure import structure
from algorithms.auto.ties import as_counted, untied
from algorithms.auto.views import MOST_CLUSTERS
from algorithms.kernels.rows import count_distinct


def cluster_wide(distinct: Distinct) -> Clustering:
    """A label for each distinct point."""
    points, place_of = as_counted(distinct)
    sample = Sample(points)
    if sample.is_too_small_for(sample.base.splits.n_clusters):
        sample = Sample(points, 2 * sample.base.splits.n_clusters)  # it may hide as many again
    base = sample.base
    if base.is_thin() and base.is_clear(base.regions):  # scores would cut curves and sheets
        return sample.for_all(base.regions, base, base.splits).of(place_of)
    against_one = structure(sample.with_outliers)
    if against_one >= 1:
        return _cluster_by_scores(sample, against_one).of(place_of)

    # Clusters along the columns themselves, or very many, fail that test, but borders show them.
    spread, place_of = untied(distinct)
    if not np.array_equal(spread, points):
        sample = Sample(spread)
    base = sample.base
    if sample.needs_no_vote(base.regions):
        return sample.for_all(base.regions, base, base.splits).of(place_of)
    plane = Hierarchy.of(Graph(base.components[:, -2:], NEIGHBORS))  # of the two main axes
    splits = splits_in(plane, NULL_TEST._replace(drop=0))  # stricter, since it is a second try
    if splits.n_clusters > 1:
        return _cluster_by_scores(sample, splits.strengths[0]).of(place_of)
    return sample.for_all(plane.cut(1), base, splits).of(place_of)


def _cluster_by_scores(sample: Sample, against_one: float) -> Clustering:
    """The base view's best partition if it is clear, and otherwise that of a vote."""
    base = sample.base
    n_regions = base.splits.n_clusters if base.is_clear(base.regions) else 1
    scores = votes.scores_by_count([base], n_regions)
    if n_regions > 1 and (score := base.score(base.regions)) >= max(scores.values(), default=score):
        labels, scores[n_regions] = base.regions, score
    else:
        labels = base.graph_partition(votes.best_count(scores))
    if labels.max() >= MOST_CLUSTERS or len(scores) == 1 or sample.needs_no_vote(labels):
        return sample.for_all(labels, base, scores_of(scores, against_one))
    scores = votes.scores_by_count(sample.views, n_regions)
    labels, view, _ = votes.vote(sample.views, votes.best_count(scores))
    return sample.for_all(labels, view, scores_of(scores, against_one))


def cluster_wide_into(distinct: Distinct, k: int) -> Clustering | None:
    """None if fewer than k points differ along the principal axes."""
    points, place_of = as_counted(distinct)
    sample = Sample(points, k)
    base = sample.base
    if count_distinct(base.components, k) < k:
        return None
    partitions = {name: renumbered(labels) for name, labels in base.partitions(k).items()}
    if base.is_thin() and k <= base.hierarchy.n_pieces:
        partitions["borders"] = base.hierarchy.cut(k)
    cuts = {name: base.graph.normalised_cut(labels) for name, labels in partitions.items()}
    is_evident = "borders" in partitions and base.splits.n_clusters == k
    chosen = "borders" if is_evident else min(cuts, key=lambda name: cuts[name])
    if is_evident or k > MOST_CLUSTERS or sample.needs_no_vote(partitions[chosen]):
        reason = "finds this k by itself" if is_evident else "lowest of all"
        return sample.for_all(partitions[chosen], base, Candidates(cuts, chosen, reason)).of(
            place_of
        )
    labels, view, cuts = votes.vote(sample.views, k)
    cuts["vote"] = view.graph.normalised_cut(labels)
    evidence = Candidates(cuts, "vote", "what the others agree on")
    return sample.for_all(labels, view, evidence).of(place_of)
