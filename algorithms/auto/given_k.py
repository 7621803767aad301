"""With the number of clusters given: several partitions compete."""

import numpy as np

from algorithms import metrics
from algorithms._distinct import Distinct, renumbered
from algorithms._types import Ints, Points
from algorithms.auto import gaps
from algorithms.auto.evidence import Candidates
from algorithms.auto.mixture import fit_mixture
from algorithms.auto.regions import Regions
from algorithms.auto.spectral import slowest_modes, spectral_labels
from algorithms.auto.steps import split_at_step
from algorithms.auto.ties import untied
from algorithms.auto.valleys import blob_space
from algorithms.auto.wide import Wide, is_wide
from algorithms.kernels.rows import count_distinct
from algorithms.kmeans import KMeans

# The twelve cuts of the region tree.
_CORES = (2, 4, 8)
_LEAST_SHARES = (0.05, 0.1, 0.25, 0.5)  # the least size of a region, over the mean cluster's
_LEAST_POINTS = 4

_GAPS_ALLOWANCE = 1.5  # the regions between gaps stand with a cut up to this times the lowest
_MOST_COLUMNS = 8  # principal components that the mixture sees
# The mixture wins with a cut up to this many times the lowest ...
_MIXTURE_ALLOWANCE = 1.3
# ... or this many, if it is much the same partition.
_ALLOWANCE_IF_ALIKE = 2
_ALIKE = 0.7  # ARI
_WIDE_ALLOWANCE = 6  # the same in many columns, where the graph's own cut is always far lower
_MOST_MODES = 100  # for more clusters than this, the graph's modes cost too much


def cluster_given_k(distinct: Distinct, k: int) -> tuple[Ints, Candidates]:
    """A label for each distinct point, with k of at least 2."""
    if is_wide(distinct.points):
        wide = Wide(distinct.points, k)
        if count_distinct(wide.components, k) == k:
            labels, candidates = _choose_wide(wide, k)
            return wide.for_all(labels), candidates
    else:
        points, place_of = untied(distinct)
        labels, candidates = _choose_narrow(Regions(points, gaps.NEIGHBORS), k)
        if len(np.unique(labels[place_of])) == k:
            return labels[place_of], candidates
    # Projecting or spreading the points lost a cluster, which takes nearly as many as points.
    return _choose_narrow(Regions(distinct.points, gaps.NEIGHBORS), k)


def _choose_narrow(regions: Regions, k: int) -> tuple[Ints, Candidates]:
    at_gaps = gaps.split_at_gaps(regions).labels
    evident = _with_k(_evident_partitions(regions, at_gaps, k), k)
    offered = evident | _blob_partitions(regions.points, k) | _tree_partitions(regions, k)
    partitions = _with_k(offered, k)
    cuts = {name: regions.normalised_cut(labels) for name, labels in partitions.items()}
    if "gaps" in evident and cuts["gaps"] > _GAPS_ALLOWANCE * min(cuts.values()):
        del evident["gaps"]  # a missed gap and a false one can give the right number
    if evident:
        chosen, reason = next(iter(evident)), "finds this k by itself"
    else:
        chosen, reason = min(cuts, key=lambda name: cuts[name]), "lowest of all"
    # Where blobs overlap, the lowest cut follows chance gaps; the mixture's smooth border is truer.
    if "mixture" in partitions and chosen not in ("mixture", "isolated", "density step"):
        alike = metrics.ari(partitions["mixture"], partitions[chosen]) > _ALIKE
        allowance = _ALLOWANCE_IF_ALIKE if alike else _MIXTURE_ALLOWANCE
        if (alike or not evident) and cuts["mixture"] < allowance * cuts[chosen]:
            chosen, reason = "mixture", "close, with smooth borders"
    return partitions[chosen], Candidates(cuts, chosen, reason)


def _choose_wide(wide: Wide, k: int) -> tuple[Ints, Candidates]:
    offered = {"k-means": _kmeans(wide.components, k)}
    offered["k-means mixture"] = wide.redrawn(offered["k-means"])
    if k <= _MOST_MODES:
        offered["graph"] = spectral_labels(slowest_modes(wide.regions.links, k), k)
        offered["graph mixture"] = wide.redrawn(offered["graph"])
    if wide.is_thin():
        offered["gaps"] = wide.split_at_gaps().labels
        if offered["gaps"].max() >= k:
            offered |= _tree_partitions(wide.regions, k)
    partitions = _with_k(offered, k)
    cuts = {name: wide.regions.normalised_cut(labels) for name, labels in partitions.items()}
    ranked = sorted(cuts, key=lambda name: cuts[name])
    most_cut = _WIDE_ALLOWANCE * cuts[ranked[0]]
    mixtures = [name for name in ranked if name.endswith("mixture") and cuts[name] < most_cut]
    if "gaps" in partitions:
        chosen, reason = "gaps", "finds this k by itself"
    elif mixtures:
        chosen, reason = mixtures[0], "lower of two mixtures"
    else:
        chosen, reason = ranked[0], "lowest of all"
    return partitions[chosen], Candidates(cuts, chosen, reason)


def _with_k(offered: dict[str, Ints], k: int) -> dict[str, Ints]:
    numbered = {name: renumbered(labels) for name, labels in offered.items()}
    return {name: labels for name, labels in numbered.items() if labels.max() == k - 1}


def _kmeans(points: Points, k: int) -> Ints:
    return KMeans(k, "greedy_kmeans_pp", n_init=3, random_state=0).fit(points).labels_


def _evident_partitions(regions: Regions, at_gaps: Ints, k: int) -> dict[str, Ints]:
    """Those that pass a test of their own, with the most telling first."""
    partitions = {"gaps": at_gaps}
    missing = k - 1 - at_gaps.max()
    # Where gaps part more than k regions, specks must not take the place of some.
    if missing >= 0 and (isolated := regions.isolated(k)) is not None:
        partitions["isolated"] = isolated
    if missing != 1:
        return partitions
    for region in range(k - 1):
        inside = np.flatnonzero(at_gaps == region)
        surround = inside[split_at_step(regions, inside).labels == 1]
        if len(surround):
            partitions["density step"] = at_gaps.copy()
            partitions["density step"][surround] = k - 1
    return partitions


def _blob_partitions(points: Points, k: int) -> dict[str, Ints]:
    rng = np.random.default_rng(0)
    partitions = {"k-means": _kmeans(points, k)}
    X, sample = blob_space(points, _MOST_COLUMNS, rng)
    if count_distinct(sample, k) == k:
        partitions["mixture"] = fit_mixture(sample, k, rng).expect(X).labels
    return partitions


def _tree_partitions(regions: Regions, k: int) -> dict[str, Ints]:
    partitions = {}
    for core in _CORES:
        edges = regions.rough_reachability(core)
        for share in _LEAST_SHARES:
            tree = regions.levels(edges, max(share * len(regions.points) / k, _LEAST_POINTS))
            labels = regions.first_splits(tree, k)
            if labels is not None:
                partitions[f"tree {core}, {share:.0%}"] = labels
    return partitions
