"""Clusters that touch and show no valley of their own, but whose outline gives them away."""

import numpy as np
from scipy.spatial.distance import cdist

from algorithms._types import Points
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
    """The most compact k-means clusters, if the rows narrow between every two that touch."""
    one_cluster = Partition(np.zeros(len(points), np.int64), [])
    X = points[:: 1 + len(points) // _SAMPLE]
    most = min(len(X) // _POINTS_PER_PART, _MOST_PARTS)
    if most < 2:
        return one_cluster
    fits = [KMeans(k, "greedy_kmeans_pp", n_init=2, random_state=0) for k in range(1, most + 1)]
    sse = np.array([fit.fit(X).inertia_ for fit in fits])
    # Within one solid, the SSE falls as k to the power -2 / d.
    d = X.shape[1]
    best = fits[np.argmin(logarithms(sse) + logarithms(np.arange(1.0, most + 1)) * 2 / d)]
    k, centers = best.n_clusters, best.cluster_centers_
    if k == 1:
        return one_cluster

    sphere = np.eye(d) * best.inertia_ / X.size
    squared = cdist(centers, centers, "sqeuclidean")
    dips = np.full(k, np.inf)  # the faintest at each part's borders
    for a, b in zip(*np.triu_indices(k, 1), strict=True):
        has_one_between = (squared[a] + squared[b] < squared[a, b]).any()
        if not has_one_between:
            dip = dip_between(X, centers[a], centers[b], sphere, _TUBE_WIDTH)
            if dip < _EACH_DIP:
                return one_cluster
            dips[[a, b]] = np.minimum(dips[[a, b]], dip)
    if dips.mean() < _MEAN_DIP:
        return one_cluster
    splits = [made(Sign.NECK, dip / _EACH_DIP) for dip in np.sort(dips)[1:]]
    return Partition(best.predict(points), splits)


def is_notched(regions: Regions) -> bool:
    """Whether some places half-way between two points are empty, but not most."""
    rng = np.random.default_rng(0)
    midpoints = rng.choice(regions.points, (2, _MIDPOINTS)).mean(axis=0)
    distances = np.partition(cdist(midpoints, regions.points), _NEIGHBOR - 1)[:, _NEIGHBOR - 1]
    is_empty = distances > _EMPTY * np.quantile(regions.distances[:, _NEIGHBOR - 1], _SPARSE)
    return bool(_CONVEX < is_empty.mean() < _HOLLOW)
