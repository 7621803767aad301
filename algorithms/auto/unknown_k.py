"""With the number of clusters unknown."""

import numpy as np

from algorithms._distinct import Distinct, renumbered
from algorithms._types import Ints
from algorithms.auto import gaps, votes
from algorithms.auto.evidence import (
    Clustering,
    Sign,
    made,
    refused,
    scores_of,
    splits_of,
)
from algorithms.auto.narrow import cluster_narrow, split_further
from algorithms.auto.regions import Regions
from algorithms.auto.ties import untied
from algorithms.auto.views import MOST_CLUSTERS
from algorithms.auto.wide import Wide, is_wide

# Too few points to show a gap are each a cluster, if each stands for enough equal rows.
_FEW_POINTS = 10
_ENOUGH_COPIES = 3
# A sample that shows this many regions may be too small to show this many times more.
_MANY_REGIONS, _HIDDEN_REGIONS = 40, 3


def cluster_unknown_k(distinct: Distinct) -> Clustering:
    """A label for each of two or more distinct points."""
    if is_wide(distinct.points):
        return _cluster_wide(distinct)
    points, place_of = untied(distinct)
    fewest_copies = distinct.copies.min()
    if len(points) == len(place_of) < _FEW_POINTS and fewest_copies >= _ENOUGH_COPIES:
        split = made(Sign.REPEATS, fewest_copies / _ENOUGH_COPIES)
        return Clustering(place_of, splits_of([split] * (len(points) - 1)))
    regions = Regions(points, gaps.NEIGHBORS)
    clustering = cluster_narrow(regions, gaps.split_at_gaps(regions))
    return clustering._replace(labels=renumbered(clustering.labels[place_of]))


def _cluster_wide(distinct: Distinct) -> Clustering:
    wide = Wide(distinct.points)
    at_gaps = wide.split_at_gaps()
    n_regions = int(at_gaps.labels.max()) + 1
    if n_regions >= _MANY_REGIONS and len(at_gaps.labels) < len(distinct.points):
        wide = Wide(distinct.points, _HIDDEN_REGIONS * n_regions)
        at_gaps = wide.split_at_gaps()
    if wide.are_shapes(at_gaps.labels):
        labels, splits = split_further(wide.given.regions, at_gaps)
        return Clustering(wide.for_all(labels, wide.given), splits_of(splits))
    structure = wide.structure()
    if structure >= 1:
        return _cluster_by_scores(wide, at_gaps.labels, structure)
    # Clusters along the columns themselves, or very many, escape that test but show valleys.
    points, place_of = untied(distinct)
    wide = Wide(points[place_of])
    labels, splits = split_further(wide.given.regions, wide.split_at_gaps())
    if labels.any() and not votes.is_clear(wide.given, labels):
        return _cluster_by_scores(wide, labels, max(split.strength for split in splits))
    evidence = splits_of([*splits, refused(Sign.GROUPS, structure)])
    return Clustering(wide.for_all(labels, wide.given), evidence)


def _cluster_by_scores(wide: Wide, at_gaps: Ints, structure: float) -> Clustering:
    """The best partition of the columns as given if it is clear, and otherwise that of a vote."""
    given, n_regions = wide.given, int(at_gaps.max()) + 1
    scores = votes.scores_by_count([given], n_regions)
    score_at_gaps = given.score(at_gaps) if n_regions > 1 else -np.inf
    if score_at_gaps >= max(scores.values(), default=-np.inf):
        labels, scores[n_regions] = at_gaps, score_at_gaps
    else:
        labels = given.graph_partition(votes.best_count(scores))
    if labels.max() >= MOST_CLUSTERS or len(scores) == 1 or votes.is_clear(given, labels):
        return Clustering(wide.for_all(labels, given), scores_of(scores, structure))
    scores = votes.scores_by_count(wide.views, n_regions)
    labels, view, _ = votes.vote(wide.views, votes.best_count(scores))
    return Clustering(wide.for_all(labels, view), scores_of(scores, structure), view.ruler)
