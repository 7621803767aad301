"""Dense regions of any shape, from the mutual-reachability tree."""

import math

import numpy as np
from numpy.typing import NDArray

from algorithms._types import Floats, Ints, Points
from algorithms.kernels.graphs import Edges, grow_from_seeds, spanning_tree
from algorithms.kernels.kdtree import build_tree
from algorithms.kernels.level_sets import LevelTree, level_tree, spanning_edges
from algorithms.kernels.neighbors import neighbor_graph

_NEIGHBORS = 10


class Regions:
    """The neighbour graph of two or more distinct points, each standing for `copies` rows."""

    def __init__(self, points: Points, copies: Ints) -> None:
        tree, n = build_tree(points), len(points)
        graph = neighbor_graph(tree, np.ones(n, np.int64), k := min(_NEIGHBORS, n - 1))
        self._copies, self._spanning = copies, spanning_tree(tree)
        self._near = np.empty((n, k), np.int64)
        self._near[tree.rows] = tree.rows[graph.targets[graph.starts[:-1, None] + np.arange(k)]]
        gaps = [np.linalg.norm(points - points[column], axis=1) for column in self._near.T]
        self._distances = np.maximum(np.column_stack(gaps), 1e-300)
        mutual = [
            (self._near[column] == np.arange(n)[:, None]).any(axis=1) for column in self._near.T
        ]
        self._weights = 1.0 + np.column_stack(mutual)

    def reachability(self, core: int) -> Edges:
        """The spanning tree under max(distance, either end's distance to its `core`-th row).

        It is sought among each point's nearest neighbours and the Euclidean spanning tree.
        """
        near, distances, n = self._near[:, :core], self._distances[:, :core], len(self._near)
        rows_within = self._copies[:, None] - 1 + self._copies[near].cumsum(axis=1)
        radius = distances[np.arange(n), (rows_within[:, :-1] < core).sum(axis=1)]
        pairs = np.column_stack([np.arange(n).repeat(near.shape[1]), near.ravel()])
        ends = np.vstack([self._spanning.ends, pairs])
        plain = np.append(self._spanning.lengths, distances)
        lengths = np.maximum(plain, np.maximum(*radius[ends.T]))
        order = np.lexsort((plain, lengths))
        kept = order[spanning_edges(ends[order], n)]
        return Edges(ends[kept], lengths[kept])

    def levels(self, edges: Edges, least: float) -> LevelTree:
        return level_tree(*edges, self._copies, min(max(int(least), 2), int(self._copies.sum())))

    def _labels(self, tree: LevelTree, chosen: NDArray[np.bool_]) -> Ints:
        """Number the topmost chosen parts. Other points join them along the spanning tree."""
        of_node, count = np.full(len(tree.parent) + 1, -1), 0  # the spare is the root's parent
        for node in reversed(range(len(tree.parent))):
            of_node[node] = of_node[tree.parent[node]]
            if of_node[node] < 0 and chosen[node]:
                of_node[node], count = count, count + 1
        return grow_from_seeds(self._spanning.ends, of_node[tree.node_of])

    def most_lasting(self, tree: LevelTree) -> Ints:
        """The parts whose mass exceeds that of the parts below them, as in HDBSCAN."""
        below, chosen = np.zeros(len(tree.parent)), np.zeros(len(tree.parent), bool)
        for node, parent in enumerate(tree.parent[:-1]):
            chosen[node] = tree.mass[node] >= below[node]
            below[parent] += max(below[node], tree.mass[node])
        chosen[-1] = len(chosen) == 1
        return self._labels(tree, chosen)

    def first_splits(self, tree: LevelTree, k: int) -> Ints | None:
        """The k parts that the longest links leave, if there are that many."""
        forks = np.unique(tree.parent[:-1])[::-1][: k - 1]
        chosen = np.isin(tree.parent, forks)
        chosen[forks] = False
        return self._labels(tree, chosen) if len(forks) == k - 1 else None

    def contrast(self, tree: LevelTree) -> float:
        """At the clearest fork: the log ratio of the fainter side's density to the link's."""
        rows, mass = np.bincount(tree.node_of, self._copies, len(tree.mass)), tree.mass.copy()
        fainter: dict[int, float] = {}
        for node, parent in enumerate(tree.parent[:-1]):
            rows[parent], mass[parent] = rows[parent] + rows[node], mass[parent] + mass[node]
            ratio = math.log1p(max(mass[node], 0) * tree.formed[parent] / rows[node])
            fainter[parent] = min(fainter.get(parent, math.inf), ratio)
        return max(fainter.values(), default=0.0) * self.dimension()

    def dimension(self) -> float:
        """The maximum-likelihood dimension, from how neighbours' distances grow."""
        logs: Floats = np.log(self._distances)
        return 1 / max(float((logs[:, -1:] - logs).sum() / max(logs[:, 1:].size, 1)), 1e-3)

    def normalised_cut(self, labels: Ints) -> float:
        """Summed over clusters: the share of their links that leave. Mutual links count twice."""
        leaving = (self._weights * (labels[self._near] != labels[:, None])).sum(axis=1)
        volume = np.bincount(labels, self._weights.sum(axis=1))
        # One link is added, so that a speck with none does not come free.
        return float(((np.bincount(labels, leaving) + 1) / volume).sum())
