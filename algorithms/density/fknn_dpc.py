"""A reconstruction of FKNN-DPC: density peaks with fuzzy weighted neighbours."""

import heapq
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from algorithms._types import Floats, Ints
from algorithms._validation import check_choice
from algorithms.density.base import Data, DensityMethod
from algorithms.density.peaks import peaks_of, seeded, spread
from algorithms.kernels.jit import kernel
from algorithms.spaces import Space
from algorithms.spaces.neighbors import Neighbors
from algorithms.spaces.scans import decay


class FKNNDPC(DensityMethod):
    """The method of Xie, Gao, Xie, Liu and Grant (2016), with centres at the largest ρδ.

    ρ is the sum of exp(-d) over N. From each centre in turn, labels spread to a neighbour that is
    no outlier and lies within its own mean distance to N. The other rows are labelled one by one,
    the surest first, by the weighted votes of their neighbours.

    It is marked as a **reconstruction**: the codes in use disagree, and none gives all the values
    that papers print.

    Parameters
    ----------
    n_clusters : int
    n_neighbors : int
    variant : "authors" or "formula"
        With w = 1 / (1 + d), and W its sum over N, j's vote for i is w² / W. The authors' code
        takes i's W, lets a new label vote for the row's own neighbours, and lets a centre take
        neighbours that have a label. "formula" takes j's W, votes for the rows that have the
        newly labelled one in their N, and never overwrites.
    minmax : bool
        First scale the columns to [0, 1], as the authors' code does. ρ depends on the units.
    metric : "euclidean", "cosine" or "manhattan"

    Attributes
    ----------
    labels_, n_clusters_
    """

    def __init__(
        self,
        n_clusters: int = 2,
        n_neighbors: int = 7,
        variant: str = "authors",
        minmax: bool = True,
        metric: str = "euclidean",
    ) -> None:
        self.n_clusters = n_clusters
        self.n_neighbors = n_neighbors
        self.variant = variant
        self.minmax = minmax
        self.metric = metric

    def _label_points(self, data: Data) -> Ints:
        as_authors = check_choice("variant", self.variant, ("authors", "formula")) == "authors"
        near = data.neighbors(self.n_neighbors)
        peaks = peaks_of(data.points, decay(near.distances).sum(axis=1)[data.first_row])
        centers = data.first_row[peaks.centers(data.checked(self.n_clusters))]

        to_kth, to_mean = near.distances[:, -1], near.distances.mean(axis=1)
        is_outlier = to_kth > to_kth.mean()
        is_open = ~is_outlier[near.rows] & (near.distances <= to_mean[near.rows])
        labels = seeded(len(data.X), centers)
        for label, center in enumerate(centers):
            first = near.rows[center]
            if not as_authors:
                first = first[labels[first] < 0]
            labels[first] = label
            spread(labels, first, near.rows, is_open)

        _label_by_votes(labels, len(centers), near, as_authors)
        _label_by_nearest(labels, data.rows)
        return labels[data.first_row]


def _label_by_votes(labels: Ints, n_clusters: int, near: Neighbors, as_authors: bool) -> None:
    n, k = near.rows.shape
    closeness = 1 / (1 + near.distances)
    totals = closeness.sum(axis=1)
    votes = closeness**2 / (totals[:, None] if as_authors else totals[near.rows])
    scores = np.zeros((n, n_clusters))
    row, place = np.nonzero((labels < 0)[:, None] & (labels[near.rows] >= 0))
    np.add.at(scores, (row, labels[near.rows[row, place]]), votes[row, place])
    cast: Any = csr_array((votes.ravel(), near.rows.ravel(), np.arange(n + 1) * k), shape=(n, n))
    if not as_authors:
        cast = cast.T.tocsr()
    _surest_first(labels, scores, cast.indptr, cast.indices, cast.data)


@kernel
def _surest_first(labels: Ints, scores: Floats, starts: Ints, targets: Ints, votes: Floats) -> None:
    """A row that gets a label casts its run of `votes` for its `targets`."""
    waiting = [
        (-scores[row].max(), np.int64(row)) for row in range(len(labels)) if scores[row].max() > 0
    ]
    heapq.heapify(waiting)
    while waiting:
        _, row = heapq.heappop(waiting)
        if labels[row] >= 0:
            continue
        labels[row] = label = scores[row].argmax()
        for vote in range(starts[row], starts[row + 1]):
            target = targets[vote]
            if labels[target] < 0:
                scores[target, label] += votes[vote]
                heapq.heappush(waiting, (-scores[target, label], np.int64(target)))


def _label_by_nearest(labels: Ints, space: Space) -> None:
    """In row order, so that a row may follow one that was labelled just before it."""
    rest = np.flatnonzero(labels < 0)
    turn = np.where(labels < 0, space.everyone, -1)
    for row, nearest in zip(rest, space.nearest_lower(turn, rest), strict=True):
        labels[row] = labels[nearest]
