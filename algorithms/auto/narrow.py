"""Clusters in few columns: each split that passes a test is made."""

import numpy as np

from algorithms._standardise import standardised
from algorithms._types import Ints
from algorithms.auto import votes
from algorithms.auto.evidence import Clustering, Partition, Sign, scores_of, splits_of
from algorithms.auto.mixture import mixture_from_labels
from algorithms.auto.outlines import is_chain, is_notched, split_at_necks
from algorithms.auto.regions import Regions
from algorithms.auto.steps import split_at_step
from algorithms.auto.valleys import split_blobs
from algorithms.auto.wide import Wide

# Where no split passed, the graph is cut all the same if one came this close, the outline is
# notched, and the test for groups is passed this many times over.
_NEAR_MISS = 0.85
_CLEAR_STRUCTURE = 1.5

# Necks are sought along straight lines, which leave a bent sheet. At a real one, the rows thin out.
_SPARSE_NECK = 0.125

_BORDER_COLUMNS = 8  # principal components in which borders are smoothed
_BORDER_STEPS = 4  # of EM, which is to redraw the borders, not to move the clusters
_BORDER_ALLOWANCE = 1.3  # smooth borders stand if their normalised cut is at most this times more


def cluster_narrow(regions: Regions, at_gaps: Partition) -> Clustering:
    """Go on from the regions between gaps."""
    labels, splits = split_further(regions, at_gaps)
    if not labels.any() and any(split.strength >= _NEAR_MISS for split in splits):
        # Many faint borders can add up to what no single one shows.
        wide = Wide(regions.points)
        base = wide.base
        if is_notched(base.regions) and (structure := wide.structure()) >= _CLEAR_STRUCTURE:
            scores = votes.scores_by_count([base], n_regions=1)
            cut = base.graph_partition(votes.best_count(scores))
            if not is_chain(base.regions, cut):
                return wide.for_all(cut, base, scores_of(scores, structure))
    return Clustering(labels, splits_of(splits))


def split_further(regions: Regions, at_gaps: Partition) -> Partition:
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
            if at_necks.labels.any() and (
                regions.border_sparseness(at_necks.labels, inside) >= _SPARSE_NECK
            ):
                parts = at_necks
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
    smooth = mixture_from_labels(X, labels, _BORDER_STEPS).expect(X).labels
    if len(np.unique(smooth)) <= labels.max():
        return labels
    is_close = regions.normalised_cut(smooth) <= _BORDER_ALLOWANCE * regions.normalised_cut(labels)
    return smooth if is_close else labels
