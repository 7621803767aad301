"""LDP-MST: a minimum spanning tree on local density peaks."""

import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from sklearn.exceptions import ConvergenceWarning

from algorithms._decision import falling_order
from algorithms._types import Floats, Ints, Points
from algorithms._validation import check_between
from algorithms.density.base import Data, DensityMethod
from algorithms.kernels.graphs import follow_parents
from algorithms.spaces import Space
from algorithms.spaces.neighbors import nearest_rows, sums_to_nearest
from algorithms.spaces.prim import prim

_MOST_COPIES = 5
_FIRST_WIDTH = 31  # of the neighbour lists; enough for most data in a few columns


class LDPMST(DensityMethod):
    """The method of Cheng et al.

    k is the first at which no further row becomes anyone's neighbour. Each row follows the densest
    of itself and N, up to a peak. Peaks are close if their groups share many dense neighbours, and
    the longest edges of their spanning tree are cut. Of equal rows, at most five count as
    neighbours, since k would grow to the size of their heap.

    Parameters
    ----------
    n_clusters : int
    least_share : float
        An edge is cut only if both sides keep this share of all rows. If too few can be cut,
        there are fewer clusters and a warning.
    metric : "euclidean", "cosine" or "manhattan"

    Attributes
    ----------
    labels_, n_clusters_
    """

    def __init__(
        self, n_clusters: int = 2, least_share: float = 0.018, metric: str = "euclidean"
    ) -> None:
        self.n_clusters = n_clusters
        self.least_share = least_share
        self.metric = metric

    def _label_points(self, data: Data) -> Ints:
        n_clusters = data.checked(self.n_clusters)
        least = check_between("least_share", self.least_share, 0, 1, closed=True) * len(data.X)
        rows = _with_few_copies(data)
        space, everyone = data.rows.among(rows), np.arange(len(rows))
        copies = min(int(data.copies.max()), _MOST_COPIES)
        near, density = _natural_neighbors(space.points, data.metric, copies)
        parent = near[everyone, density[near].argmax(axis=1)]
        peaks = np.flatnonzero(parent == everyone)
        group = follow_parents(parent, falling_order(density), peaks)

        tree = _spanning_tree(space.among(peaks), group, near, density)
        group = group[rows.searchsorted(data.first_row)]
        sizes = np.bincount(group, data.copies, len(peaks))
        labels = _cut(*tree, sizes, n_clusters, least)
        if (found := len(np.unique(labels))) < n_clusters:
            message = f"LDP-MST could cut only {found} of {n_clusters} clusters from its tree."
            warnings.warn(message, ConvergenceWarning, stacklevel=3)
        return labels[group]


def _with_few_copies(data: Data) -> Ints:
    by_point = np.argsort(data.point_of, kind="stable")
    copy_number = np.arange(len(by_point)) - (data.copies.cumsum() - data.copies).repeat(
        data.copies
    )
    return np.sort(by_point[copy_number < _MOST_COPIES])


def _natural_neighbors(points: Points, metric: str, most_copies: int) -> tuple[Ints, Floats]:
    """Each row with its N, and its density."""
    near = nearest_rows(points, _FIRST_WIDTH, metric)
    counts, unchosen_before = np.zeros(len(points), np.int64), len(points)
    for k in range(1, len(points)):
        if k > near.rows.shape[1]:
            near = nearest_rows(points, 2 * k - 1, metric)
        counts += np.bincount(near.rows[:, k - 1], minlength=len(points))
        unchosen = int(np.count_nonzero(counts == 0))
        if unchosen in (0, unchosen_before):
            break
        unchosen_before = unchosen
    most = max(int(counts.max()), most_copies)  # so that some distance is not zero
    density = counts / sums_to_nearest(points, most, metric)
    return near.first(k).with_self().rows, density


def _spanning_tree(peaks: Space, group: Ints, near: Ints, density: Floats) -> tuple[Ints, Floats]:
    """A group's reach is its members with their N. For two reaches that share the set S, the
    peaks' distance is divided by |S| and by the sum of the densities in S."""
    members = group.repeat(near.shape[1]), near.ravel()
    reach: Any = (csr_array((np.ones(near.size), members)) > 0).astype(np.float64)
    overlap = (reach @ reach.T).multiply(reach.multiply(density).tocsr() @ reach.T).tocsr()
    diameter = peaks.scan(lambda _, block: block.max(axis=1)).max()

    def lengths_from(peak: int) -> Floats:
        distances, run = peaks.block([peak])[0], slice(*overlap.indptr[peak : peak + 2])
        lengths: Floats = diameter * (1 + distances)
        lengths[overlap.indices[run]] = distances[overlap.indices[run]] / overlap.data[run]
        return lengths

    return prim(len(peaks.points), lengths_from, np.zeros(len(peaks.points)))


def _cut(parent: Ints, lengths: Floats, sizes: Ints, n_clusters: int, least: float) -> Ints:
    """Each peak's cluster, named by its topmost peak."""
    above: list[int] = parent.tolist()

    def upwards(peak: int) -> Iterator[int]:
        yield peak
        while above[peak] != peak:
            peak = above[peak]
            yield peak

    below = np.zeros(len(sizes))  # the rows at or under each peak, within its cluster
    for peak, size in enumerate(sizes):
        below[list(upwards(peak))] += size
    found = 1
    for peak in (falling_order(lengths[1:]) + 1).tolist():
        if found == n_clusters:
            break
        _, *ancestors = upwards(peak)
        if least <= below[peak] <= below[ancestors[-1]] - least:
            below[ancestors] -= below[peak]
            above[peak] = peak
            found += 1
    return np.array([list(upwards(peak))[-1] for peak in range(len(sizes))])
