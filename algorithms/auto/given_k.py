"""With the number of clusters given: several partitions compete."""

import numpy as np

from algorithms import metrics
from algorithms._distinct import Distinct, renumbered
from algorithms._types import Ints, Points
from algorithms.auto import gaps, votes
from algorithms.auto.evidence import Candidates, Clustering
from algorithms.auto.mixture import fit_mixture
from algorithms.auto.narrow import cluster_narrow
from algorithms.auto.regions import Regions
from algorithms.auto.spectral import kmeans_labels
from algorithms.auto.steps import split_at_step
from algorithms.auto.ties import as_counted, untied
from algorithms.auto.valleys import blob_space
from algorithms.auto.views import MOST_CLUSTERS
from algorithms.auto.wide import Wide, is_wide
from algorithms.kernels.rows import count_distinct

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
_BEYOND_DOUBT = 0.9  # the ARI between the mixture and the lowest cut


def cluster_given_k(distinct: Distinct, k: int) -> Clustering:
    """A label for each distinct point, with k of at least 2."""
    if is_wide(distinct.points):
        points, place_of = as_counted(distinct)
        wide = Wide(points, k)
        clustering = _choose_wide(wide, k) if count_distinct(wide.base.components, k) == k else None
    else:
        points, place_of = untied(distinct)
        clustering = _choose_narrow(Regions(points, gaps.NEIGHBORS), k)
    if clustering and len(np.unique(clustering.labels[place_of])) == k:
        return clustering.of(place_of)
    # Projecting or spreading the points lost a cluster, which takes nearly as many as points.
    return _choose_narrow(Regions(distinct.points, gaps.NEIGHBORS), k)


def _choose_narrow(regions: Regions, k: int) -> Clustering:
    at_gaps = gaps.split_at_gaps(regions)
    evident = _with_k(_evident_partitions(regions, at_gaps.labels, k), k)
    offered = evident | _blob_partitions(regions.points, k) | _tree_partitions(regions, k)
    partitions = _with_k(offered, k)
    cuts = {name: regions.normalised_cut(labels) for name, labels in partitions.items()}
    if "gaps" in evident and cuts["gaps"] > _GAPS_ALLOWANCE * min(cuts.values()):
        del evident["gaps"]  # a missed gap and a false one can give the right number
    if evident:
        chosen, reason = next(iter(evident)), "finds this k by itself"
    else:
        chosen, reason = min(cuts, key=lambda name: cuts[name]), "lowest of all"
    agreement = metrics.ari(partitions.get("mixture", partitions["k-means"]), partitions[chosen])
    # Where blobs overlap, the lowest cut follows chance gaps; the mixture's smooth border is truer.
    if "mixture" in partitions and chosen not in ("mixture", "isolated", "density step"):
        alike = agreement > _ALIKE
        allowance = _ALLOWANCE_IF_ALIKE if alike else _MIXTURE_ALLOWANCE
        if (alike or not evident) and cuts["mixture"] < allowance * cuts[chosen]:
            chosen, reason = "mixture", "close, with smooth borders"
    # The tests for an unknown k cost more than all of the above, so only doubt calls on them.
    if not evident and agreement < _BEYOND_DOUBT:
        tested = cluster_narrow(regions, at_gaps).labels
        if tested.max() == k - 1:
            chosen, reason = "all tests", "finds this k by itself"
            partitions[chosen], cuts[chosen] = tested, regions.normalised_cut(tested)
    return Clustering(partitions[chosen], Candidates(cuts, chosen, reason))


def _choose_wide(wide: Wide, k: int) -> Clustering:
    base = wide.base
    offered = dict(base.partitions(k))
    if wide.is_thin():
        offered["gaps"] = wide.split_at_gaps().labels
        if offered["gaps"].max() >= k:
            offered |= _tree_partitions(base.regions, k)
    partitions = _with_k(offered, k)
    cuts = {name: base.regions.normalised_cut(labels) for name, labels in partitions.items()}
    if "gaps" in partitions:
        chosen, reason = "gaps", "finds this k by itself"
    else:
        chosen, reason = min(cuts, key=lambda name: cuts[name]), "lowest of all"
    if chosen == "gaps" or k > MOST_CLUSTERS or wide.needs_no_vote(partitions[chosen]):
        return wide.for_all(partitions[chosen], base, Candidates(cuts, chosen, reason))
    labels, view, cuts = votes.vote(wide.views, k)
    cuts["vote"] = view.regions.normalised_cut(labels)
    return wide.for_all(labels, view, Candidates(cuts, "vote", "what the others agree on"))


def _with_k(offered: dict[str, Ints], k: int) -> dict[str, Ints]:
    numbered = {name: renumbered(labels) for name, labels in offered.items()}
    return {name: labels for name, labels in numbered.items() if labels.max() == k - 1}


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
    partitions = {"k-means": kmeans_labels(points, k)}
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
