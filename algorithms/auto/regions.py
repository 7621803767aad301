"""Dense regions of any shape, from the mutual-reachability tree."""

import numpy as np
from numpy.typing import NDArray

from algorithms._types import Ints, Points
from algorithms.kernels.exponential import logarithms
from algorithms.kernels.graphs import Edges, grow_from_seeds, spanning_tree
from algorithms.kernels.kdtree import build_tree
from algorithms.kernels.level_sets import (
    LevelTree,
    label_parts,
    lasting_parts,
    level_tree,
    spanning_edges,
)
from algorithms.kernels.neighbors import nearest_others
from algorithms.kernels.rows import lexical_order

_NEIGHBORS = 10
_LEAST_DISTANCE = 1e-300  # stands for one that underflowed to zero
_MOST_DIMENSIONS = 1000  # the estimate is infinite if all neighbours are equally far


class Regions:
    """The neighbour graph of two or more distinct points, each standing for `copies` rows."""

    def __init__(self, points: Points, copies: Ints) -> None:
        n = len(points)
        tree = build_tree(points)
        self._copies = copies
        self._spanning = spanning_tree(tree)
        # These three have a row per point and a column per neighbour, nearest first.
        self._near = nearest_others(tree, min(_NEIGHBORS, n - 1))
        self._distances = np.empty(self._near.shape)
        self._weights = np.empty(self._near.shape)
        for place, neighbor in enumerate(self._near.T):
            distances = np.linalg.norm(points - points[neighbor], axis=1)
            self._distances[:, place] = np.maximum(distances, _LEAST_DISTANCE)
            is_mutual = (self._near[neighbor] == np.arange(n)[:, None]).any(axis=1)
            self._weights[:, place] = np.where(is_mutual, 2, 1)

    def reachability(self, core: int) -> Edges:
        """The spanning tree under max(distance, either end's distance to its `core`-th row).

        It is sought among each point's nearest neighbours and the Euclidean spanning tree.
        """
        n = len(self._near)
        near, distances = self._near[:, :core], self._distances[:, :core]
        rows_within = self._copies[:, None] - 1 + self._copies[near].cumsum(axis=1)
        place_of_core = (rows_within[:, :-1] < core).sum(axis=1)
        radius = distances[np.arange(n), place_of_core]

        neighbor_pairs = np.column_stack([np.arange(n).repeat(near.shape[1]), near.ravel()])
        ends = np.vstack([self._spanning.ends, neighbor_pairs])
        euclidean = np.append(self._spanning.lengths, distances)
        lengths = np.maximum(euclidean, np.maximum(radius[ends[:, 0]], radius[ends[:, 1]]))
        order = lexical_order([lengths, euclidean])
        kept = order[spanning_edges(ends[order], n)]
        return Edges(ends[kept], lengths[kept])

    def levels(self, edges: Edges, least: float) -> LevelTree:
        """The tree of the parts with at least `least` rows."""
        n_rows = int(self._copies.sum())
        return level_tree(edges, self._copies, min(max(int(least), 2), n_rows))

    def _labels(self, tree: LevelTree, chosen: NDArray[np.bool_]) -> Ints:
        """Number the topmost chosen parts. Other points join them along the spanning tree."""
        return grow_from_seeds(self._spanning.ends, label_parts(tree, chosen))

    def most_lasting(self, tree: LevelTree) -> Ints:
        """The parts whose mass exceeds that of the parts below them, as in HDBSCAN."""
        return self._labels(tree, lasting_parts(tree))

    def first_splits(self, tree: LevelTree, k: int) -> Ints | None:
        """The k parts that the longest links leave, if there are that many."""
        forks = np.unique(tree.parent[:-1])
        if len(forks) < k - 1:
            return None
        highest_forks = forks[::-1][: k - 1]
        chosen = np.isin(tree.parent, highest_forks)
        chosen[highest_forks] = False
        return self._labels(tree, chosen)

    def contrast(self, tree: LevelTree) -> float:
        """At the clearest fork: the log ratio of the fainter side's density to the link's."""
        # Rows and mass of each part together with all the parts below it.
        rows = np.bincount(tree.node_of, self._copies, len(tree.mass))
        mass = tree.mass.copy()
        fainter_side: dict[int, float] = {}
        for part, fork in enumerate(tree.parent[:-1]):
            rows[fork] += rows[part]
            mass[fork] += mass[part]
            # The mean level of the side's rows, over the level of the link.
            ratio = 1 + max(mass[part], 0) * tree.formed[fork] / rows[part]
            fainter_side[fork] = min(fainter_side.get(fork, np.inf), ratio)
        clearest = max(fainter_side.values(), default=1.0)
        return float(logarithms(np.array([clearest]))[0]) * self.dimension()

    def dimension(self) -> float:
        """The maximum-likelihood dimension, from how neighbours' distances grow."""
        logs = logarithms(self._distances.ravel()).reshape(self._distances.shape)
        n, k = len(logs), len(logs[0])
        below_farthest = logs[:, -1:] - logs
        mean_log_ratio = float(below_farthest.sum()) / max(n * (k - 1), 1)
        return 1 / max(mean_log_ratio, 1 / _MOST_DIMENSIONS)

    def normalised_cut(self, labels: Ints) -> float:
        """Summed over clusters: the share of their links that leave. Mutual links count twice."""
        leaving = (self._weights * (labels[self._near] != labels[:, None])).sum(axis=1)
        volume = np.bincount(labels, self._weights.sum(axis=1))
        # One link is added, so that a speck with none does not come free.
        return float(((np.bincount(labels, leaving) + 1) / volume).sum())
