"""With the number of clusters unknown."""

import numpy as np

from algorithms._distinct import Distinct
from algorithms._types import Ints, Points
from algorithms.auto import gaps, votes
from algorithms.auto.evidence import (
    Clustering,
    Partition,
    Sign,
    made,
    refused,
    scores_of,
    splits_of,
)
from algorithms.auto.narrow import cluster_narrow, split_further
from algorithms.auto.regions import Regions
from algorithms.auto.ties import as_counted, untied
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
    counts_each_once = len(points) == len(place_of)
    fewest_copies = distinct.copies.min()
    if counts_each_once and len(points) < _FEW_POINTS and fewest_copies >= _ENOUGH_COPIES:
        split = made(Sign.REPEATS, fewest_copies / _ENOUGH_COPIES)
        return Clustering(place_of, splits_of([split] * (len(points) - 1)))
    regions = Regions(points, gaps.NEIGHBORS)
    return cluster_narrow(regions, gaps.split_at_gaps(regions)).of(place_of)


def _cluster_wide(distinct: Distinct) -> Clustering:
    points, place_of = as_counted(distinct)
    wide, at_gaps = _sampled(points)
    if wide.are_shapes(at_gaps.labels):
        labels, splits = split_further(wide.base.regions, at_gaps)
        return wide.for_all(labels, wide.base, splits_of(splits)).of(place_of)
    structure = wide.structure()
    if structure >= 1:
        return _cluster_by_scores(wide, at_gaps.labels, structure).of(place_of)
    spread, place_of = untied(distinct)
    if not np.array_equal(spread, points):
        wide, at_gaps = _sampled(spread)
    return _cluster_by_splits(wide, at_gaps, structure).of(place_of)


def _sampled(points: Points) -> tuple[Wide, Partition]:
    """A sample that is large enough for the regions between its gaps, and those regions."""
    wide = Wide(points)
    at_gaps = wide.split_at_gaps()
    n_regions = int(at_gaps.labels.max()) + 1
    if n_regions >= _MANY_REGIONS and wide.is_sampled:
        wide = Wide(points, _HIDDEN_REGIONS * n_regions)
        at_gaps = wide.split_at_gaps()
    return wide, at_gaps


def _cluster_by_splits(wide: Wide, at_gaps: Partition, structure: float) -> Clustering:
    """Clusters along the columns themselves, or very many, fail the test for groups."""
    labels, splits = split_further(wide.base.regions, at_gaps)
    if labels.any() and not wide.needs_no_vote(labels):
        return _cluster_by_scores(wide, labels, max(split.strength for split in splits))
    return wide.for_all(labels, wide.base, splits_of([*splits, refused(Sign.GROUPS, structure)]))


def _cluster_by_scores(wide: Wide, regions: Ints, against_one: float) -> Clustering:
    """The base view's best partition if it is clear, and otherwise that of a vote.

    The `regions` that tests have parted compete too. `against_one` is only kept as evidence.
    """
    base, n_regions = wide.base, int(regions.max()) + 1
    scores = votes.scores_by_count([base], n_regions)
    score_of_regions = base.score(regions) if n_regions > 1 else -np.inf
    if score_of_regions >= max(scores.values(), default=-np.inf):
        labels, scores[n_regions] = regions, score_of_regions
    else:
        labels = base.graph_partition(votes.best_count(scores))
    is_beyond_search = labels.max() >= MOST_CLUSTERS or len(scores) == 1
    if is_beyond_search or wide.needs_no_vote(labels):
        return wide.for_all(labels, base, scores_of(scores, against_one))
    scores = votes.scores_by_count(wide.views, n_regions)
    labels, view, _ = votes.vote(wide.views, votes.best_count(scores))
    return wide.for_all(labels, view, scores_of(scores, against_one))
