"""Clusters that touch and show no valley of their own, but whose outline gives them away."""

from itertools import combinations

import numpy as np
from scipy.spatial.distance import cdist

from algorithms._types import Floats, Ints, Points
from algorithms.auto.dips import dip_between
from algorithms.auto.evidence import Partition, Sign, made
from algorithms.auto.regions import Regions
from algorithms.kernels.exponential import logarithms
from algorithms.kmeans import KMeans

_SAMPLE = 3000
_POINTS_PER_PART = 20  # at least, on average
_MOST_PARTS = 12
_TUBE_WIDTH = 1.5  # wide enough to take in a whole part, so that a narrowing lowers the counts
_EACH_DIP, _MEAN_DIP = 1.5, 2.0  # standard errors

_MIDPOINTS = 500
_NEIGHBOR = 5  # a place is empty if its fifth nearest point is ...
_EMPTY, _SPARSE = 1.5, 0.75  # ... this many times as far as that quantile of the points' own
# With fewer empty midpoints the outline is convex, and with more it is that of a ring or an arc.
_CONVEX, _HOLLOW = 0.05, 0.35


def split_at_necks(points: Points) -> Partition:
    """Compact k-means clusters, if the rows narrow between every two that touch."""
    one_cluster = Partition(np.zeros(len(points), np.int64), [])
    X = points[:: 1 + len(points) // _SAMPLE]
    most = min(len(X) // _POINTS_PER_PART, _MOST_PARTS)
    if most < 2:
        return one_cluster
    fits = [KMeans(k, "greedy_kmeans_pp", n_init=2, random_state=0) for k in range(1, most + 1)]
    sse = np.array([fit.fit(X).inertia_ for fit in fits])
    # Within one solid, the SSE falls as k to the power -2 / d. Clusters make it fall faster.
    looseness = logarithms(sse) + logarithms(np.arange(1.0, most + 1)) * 2 / X.shape[1]
    is_lowest_nearby = (np.diff(looseness) < 0) & (np.diff(looseness[1:], append=np.inf) > 0)
    for place in reversed(1 + np.flatnonzero(is_lowest_nearby)):
        dips = _faintest_dips(X, fits[place].cluster_centers_, sse[place] / X.size)
        if dips is not None and dips.mean() >= _MEAN_DIP:
            splits = [made(Sign.NECK, dip / _EACH_DIP) for dip in np.sort(dips)[1:]]
            return Partition(fits[place].predict(points), splits)
    return one_cluster


def _faintest_dips(X: Points, centers: Points, variance: float) -> Floats | None:
    """At each part's borders, or None as soon as a border has no clear dip."""
    sphere = variance * np.eye(X.shape[1])
    squared = cdist(centers, centers, "sqeuclidean")
    dips = np.full(len(centers), np.inf)
    for a, b in combinations(range(len(centers)), 2):
        has_one_between = (squared[a] + squared[b] < squared[a, b]).any()
        if not has_one_between:
            dip = dip_between(X, centers[a], centers[b], sphere, _TUBE_WIDTH)
            if dip < _EACH_DIP:
                return None
            dips[[a, b]] = np.minimum(dips[[a, b]], dip)
    return dips


def is_notched(regions: Regions) -> bool:
    """Whether some places half-way between two points are empty, but not most."""
    rng = np.random.default_rng(0)
    midpoints = rng.choice(regions.points, (2, _MIDPOINTS)).mean(axis=0)
    distances = np.partition(cdist(midpoints, regions.points), _NEIGHBOR - 1)[:, _NEIGHBOR - 1]
    is_empty = distances > _EMPTY * np.quantile(regions.distances[:, _NEIGHBOR - 1], _SPARSE)
    return bool(_CONVEX < is_empty.mean() < _HOLLOW)


def is_chain(regions: Regions, labels: Ints) -> bool:
    """Whether no cluster touches more than two others, as with the stretches of one bent band."""
    k = labels.max() + 1
    touches = np.zeros((k, k), bool)
    touches[labels[:, None], labels[regions.links]] = True
    np.fill_diagonal(touches, False)
    return bool((touches | touches.T).sum(axis=1).max() <= 2)
