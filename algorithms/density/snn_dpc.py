"""A reconstruction of SNN-DPC: density peaks by shared nearest neighbours."""

from typing import Any

import numpy as np

from algorithms._decision import falling_order
from algorithms._types import Floats, Ints
from algorithms.density.base import Data, DensityMethod
from algorithms.density.peaks import Peaks, seeded, spread
from algorithms.density.voting import label_by_majority
from algorithms.kernels.jit import kernel
from algorithms.kernels.threads import in_ranges
from algorithms.spaces.neighbors import Neighbors


class SNNDPC(DensityMethod):
    """The method of Liu, Wang and Yu (2018), with centres at the largest ρδ.

    Two rows that are in each other's N⁺, and share the set S of it, have the similarity
    |S|² / (the sum of both rows' distances to S). ρ is the sum of a row's similarities. δ weighs a
    distance by both rows' sums of distances to their N⁺. Labels spread from the centres to
    neighbours that share at least half of N⁺, and the other rows follow most of their neighbours.

    It follows the authors' code, and is marked as a **reconstruction** because no table of their
    paper was at hand to check it. A similarity among equal rows would be infinite; the highest
    finite one stands for it.

    Parameters
    ----------
    n_clusters : int
    n_neighbors : int
        The size of N⁺, which holds the row itself.
    minmax : bool
        First scale the columns to [0, 1], as the authors' code does.
    metric : "euclidean", "cosine" or "manhattan"

    Attributes
    ----------
    labels_, n_clusters_
    """

    def __init__(
        self,
        n_clusters: int = 2,
        n_neighbors: int = 15,
        minmax: bool = True,
        metric: str = "euclidean",
    ) -> None:
        self.n_clusters = n_clusters
        self.n_neighbors = n_neighbors
        self.minmax = minmax
        self.metric = metric

    def _label_points(self, data: Data) -> Ints:
        near = data.neighbors_with_self(self.n_neighbors)
        n, k = near.rows.shape
        shared, similarity = np.zeros((n, k), np.int64), np.zeros((n, k))
        in_ranges(_compare_neighbors, n, 2 * n * k * k, near, shared, similarity)
        is_finite = np.isfinite(similarity)
        similarity[~is_finite] = similarity[is_finite].max() or 1

        peaks = _peaks(data, near, similarity.sum(axis=1)[data.first_row])
        centers = data.first_row[peaks.centers(data.checked(self.n_clusters))]
        labels = seeded(n, centers)
        spread(labels, centers, near.rows, shared >= k / 2)
        label_by_majority(labels, data.rows, near)
        return labels[data.first_row]


@kernel
def _compare_neighbors(
    near: Neighbors, shared: Ints, similarity: Floats, start: int, stop: int
) -> None:
    """For each row and each of its neighbours, |S| and the similarity."""
    n, k = near.rows.shape
    to_own = np.full(n, -1.0)  # from the present row to its neighbours
    for row in range(start, stop):
        for place in range(k):
            to_own[near.rows[row, place]] = near.distances[row, place]
        for place in range(1, k):
            other = near.rows[row, place]
            size, total, is_mutual = 0, 0.0, False
            for theirs in range(k):
                common = near.rows[other, theirs]
                if to_own[common] >= 0:
                    size += 1
                    total += to_own[common] + near.distances[other, theirs]
                    is_mutual |= common == row
            shared[row, place] = size
            similarity[row, place] = size * size / total if is_mutual else 0.0
        for place in range(k):
            to_own[near.rows[row, place]] = -1.0


def _peaks(data: Data, near: Neighbors, density: Floats) -> Peaks:
    order = falling_order(density)
    position = np.argsort(order)
    others, distances = data.point_of[near.rows[data.first_row]], near.distances[data.first_row]
    sums = distances.sum(axis=1)

    def least(points: Ints, lengths: Floats, candidates: Any = slice(None)) -> Any:
        weighed = lengths * (sums[points, None] + sums[candidates])
        is_earlier = position[candidates] < position[points, None]
        return weighed.min(axis=1, where=is_earlier, initial=np.inf)

    # Most points find it among their neighbours, since all others are too far to do better.
    delta = least(data.points.everyone, distances, others)
    in_doubt = np.flatnonzero(delta > distances[:, -1] * (sums + sums.min()))
    delta[in_doubt] = data.points.scan(least, in_doubt)
    delta[order[0]] = delta[order[1:]].max()
    return Peaks(density, order, data.points.everyone, delta)
