"""With the number of clusters unknown."""

import numpy as np

from algorithms._distinct import Distinct, renumbered
from algorithms._standardise import standardised
from algorithms._types import Ints, Points
from algorithms.auto import gaps
from algorithms.auto.evidence import (
    Partition,
    Scores,
    Sign,
    Splits,
    made,
    refused,
    scores_of,
    splits_of,
)
from algorithms.auto.mixture import mixture_from_labels
from algorithms.auto.outlines import is_notched, split_at_necks
from algorithms.auto.regions import Regions
from algorithms.auto.steps import split_at_step
from algorithms.auto.ties import untied
from algorithms.auto.valleys import split_blobs
from algorithms.auto.wide import Wide, is_wide

# Too few points to show a gap are each a cluster, if each stands for enough equal rows.
_FEW_POINTS = 10
_ENOUGH_COPIES = 3
# Where no split passed, the graph is cut all the same if one came this close, the outline is
# notched, and the test for groups is passed this many times over.
_NEAR_MISS = 0.85
_CLEAR_STRUCTURE = 1.5
# A sample that shows this many regions may be too small to show this many times more.
_MANY_REGIONS, _HIDDEN_REGIONS = 40, 3

_BORDER_COLUMNS = 8  # principal components in which borders are smoothed
_BORDER_ALLOWANCE = 1.3  # smooth borders stand if their normalised cut is at most this times more


def cluster_unknown_k(distinct: Distinct) -> tuple[Ints, Splits | Scores]:
    """A label for each of two or more distinct points."""
    if is_wide(distinct.points):
        return _cluster_wide(distinct)
    points, place_of = untied(distinct)
    fewest_copies = distinct.copies.min()
    if len(points) == len(place_of) < _FEW_POINTS and fewest_copies >= _ENOUGH_COPIES:
        split = made(Sign.REPEATS, fewest_copies / _ENOUGH_COPIES)
        return place_of, splits_of([split] * (len(points) - 1))
    labels, evidence = _cluster_narrow(points)
    return renumbered(labels[place_of]), evidence


def _cluster_narrow(points: Points) -> tuple[Ints, Splits | Scores]:
    regions = Regions(points, gaps.NEIGHBORS)
    labels, splits = _split_further(regions, gaps.split_at_gaps(regions))
    if not labels.any() and any(split.strength >= _NEAR_MISS for split in splits):
        # Many faint borders can add up to what no single one shows.
        wide = Wide(points)
        if is_notched(wide.regions) and (structure := wide.structure()) >= _CLEAR_STRUCTURE:
            labels, scores = wide.search(np.zeros(len(wide.components), np.int64))
            return wide.for_all(labels), scores_of(scores, structure)
    return labels, splits_of(splits)


def _cluster_wide(distinct: Distinct) -> tuple[Ints, Splits | Scores]:
    wide = Wide(distinct.points)
    at_gaps = wide.split_at_gaps()
    n_regions = int(at_gaps.labels.max()) + 1
    if n_regions >= _MANY_REGIONS and len(at_gaps.labels) < len(distinct.points):
        wide = Wide(distinct.points, _HIDDEN_REGIONS * n_regions)
        at_gaps = wide.split_at_gaps()
    if not wide.are_shapes(at_gaps.labels):
        structure = wide.structure()
        if structure >= 1:
            labels, scores = wide.search(at_gaps.labels)
            return wide.for_all(labels), scores_of(scores, structure)
        # Clusters along the columns themselves escape that test, but show gaps or valleys.
        points, place_of = untied(distinct)
        wide = Wide(points[place_of])
        at_gaps = wide.split_at_gaps()
        at_gaps.splits.append(refused(Sign.GROUPS, structure))
    labels, splits = _split_further(wide.regions, at_gaps)
    return wide.for_all(labels), splits_of(splits)


def _split_further(regions: Regions, at_gaps: Partition) -> Partition:
    """Split each region at a step in its density, or else into blobs, or else at its necks."""
    labels, splits = np.empty_like(at_gaps.labels), list(at_gaps.splits)
    next_label = 0
    for region in range(at_gaps.labels.max() + 1):
        inside = np.flatnonzero(at_gaps.labels == region)
        parts = split_at_step(regions, inside)
        if not parts.labels.any():
            parts = split_blobs(regions.points[inside])
        if not parts.labels.any():
            at_necks = split_at_necks(regions.points[inside])
            parts = at_necks if at_necks.labels.any() else parts
        labels[inside] = next_label + parts.labels
        next_label += parts.labels.max() + 1
        splits += parts.splits
    has_step = any(split.sign is Sign.STEP for split in splits)  # a surround is no Gaussian
    return Partition(labels if has_step else _smoothed(regions, labels), splits)


def _smoothed(regions: Regions, labels: Ints) -> Ints:
    """Where blobs touch, a gap wanders by chance, and the border between Gaussians is truer."""
    if (labels[regions.links] == labels[:, None]).all():
        return labels
    X = standardised(regions.points, _BORDER_COLUMNS)
    smooth = mixture_from_labels(X, labels).expect(X).labels
    if len(np.unique(smooth)) <= labels.max():
        return labels
    is_close = regions.normalised_cut(smooth) <= _BORDER_ALLOWANCE * regions.normalised_cut(labels)
    return smooth if is_close else labels
