"""The neighbour graph, and the tree of dense regions that it gives."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from algorithms._distinct import renumbered
from algorithms._types import Floats, Ints, Points
from algorithms.kernels.exponential import logarithms
from algorithms.kernels.graphs import Edges, grow_from_seeds, spanning_tree
from algorithms.kernels.kdtree import build_tree
from algorithms.kernels.level_sets import LevelTree, label_parts, level_tree, spanning_edges
from algorithms.kernels.neighbors import nearest_others
from algorithms.kernels.rows import lexical_order

LINKS = 10  # each point is linked to this many nearest others
_LEAST_DISTANCE = 1e-300  # stands for one that underflowed to zero
_ISOLATION = 1.5  # the shortest link between isolated parts, over the longest within them
_LEAST_ISOLATED = 3  # points


class Regions:
    """The `count` nearest neighbours of each of two or more points, and what follows from them."""

    def __init__(self, points: Points, count: int = LINKS) -> None:
        self.points = points
        self._tree = build_tree(points)
        # A row per point and a column per neighbour, nearest first.
        self.near = nearest_others(self._tree, min(count, len(points) - 1))
        self.links = self.near[:, :LINKS]

    @cached_property
    def distances(self) -> Floats:
        """To each of `near`."""
        distances = np.empty(self.near.shape)
        for place, neighbor in enumerate(self.near.T):
            distances[:, place] = np.linalg.norm(self.points - self.points[neighbor], axis=1)
        return np.maximum(distances, _LEAST_DISTANCE)

    @cached_property
    def _spanning(self) -> Edges:
        return spanning_tree(self._tree)

    def reachability(self, core: int) -> Edges:
        """The spanning tree under max(distance, each end's distance to its `core`-th neighbour)."""
        return spanning_tree(self._tree, self.distances[:, :core][:, -1].copy())

    def rough_reachability(self, core: int) -> Edges:
        """The same, but quickly: sought among the neighbours and the Euclidean spanning tree."""
        n = len(self.near)
        near, distances = self.near[:, :core], self.distances[:, :core]
        radius = distances[:, -1]
        neighbor_pairs = np.column_stack([np.arange(n).repeat(near.shape[1]), near.ravel()])
        ends = np.vstack([self._spanning.ends, neighbor_pairs])
        euclidean = np.append(self._spanning.lengths, distances)
        lengths = np.maximum(euclidean, np.maximum(radius[ends[:, 0]], radius[ends[:, 1]]))
        order = lexical_order([lengths, euclidean])
        kept = order[spanning_edges(ends[order], n)]
        return Edges(ends[kept], lengths[kept])

    def levels(self, edges: Edges, least: float) -> LevelTree:
        """The tree of the parts with at least `least` points."""
        n = len(self.near)
        return level_tree(edges, np.ones(n, np.int64), min(max(int(least), 2), n))

    def grown(self, seeds: Ints) -> Ints:
        """Points labelled -1 join the others along the spanning tree."""
        return grow_from_seeds(self._spanning.ends, seeds)

    def labels(self, tree: LevelTree, chosen: NDArray[np.bool_]) -> Ints:
        """Number the topmost chosen parts, and grow them over the other points."""
        return self.grown(label_parts(tree, chosen))

    def first_splits(self, tree: LevelTree, k: int) -> Ints | None:
        """The k parts that the longest links leave, if there are that many."""
        forks = np.unique(tree.parent[:-1])
        if len(forks) < k - 1:
            return None
        highest_forks = forks[::-1][: k - 1]
        chosen = np.isin(tree.parent, highest_forks)
        chosen[highest_forks] = False
        return self.labels(tree, chosen)

    def isolated(self, k: int) -> Ints | None:
        """The k parts of single linkage, if none is a stray point and they are far apart."""
        lengths = self._spanning.lengths
        if k >= len(self.points) or lengths[1 - k] < _ISOLATION * lengths[-k]:
            return None
        ends, n = self._spanning.ends[: 1 - k], len(self.points)
        forest = coo_array((np.ones(len(ends)), (ends[:, 0], ends[:, 1])), (n, n))
        labels = np.asarray(connected_components(forest, directed=False)[1], np.int64)
        return labels if np.bincount(labels).min() >= _LEAST_ISOLATED else None

    def normalised_cut(self, labels: Ints) -> float:
        """Summed over clusters: the share of their links, in either direction, that leave."""
        leaving, volume = self._leaving_and_volume(labels)
        # One link is added, so that a speck with none does not come free.
        return float(((leaving + 1) / volume).sum())

    def modularity(self, labels: Ints, resolution: float) -> float:
        """The share of links within clusters, less `resolution` times what chance would give."""
        leaving, volume = self._leaving_and_volume(labels)
        by_chance = np.square(volume / volume.sum()).sum()
        return float(1 - leaving.sum() / volume.sum() - resolution * by_chance)

    def sparseness(self, inside: Ints) -> Floats:
        """For these points: ln of the mean distance to their neighbours."""
        return logarithms(self.distances[inside].mean(axis=1))

    def border_sparseness(self, labels: Ints, inside: Ints) -> float:
        """ln of how much farther neighbours are at the borders than is usual in each cluster.

        The labels are those of the points `inside`. With no link across a border, it is infinite.
        """
        label_of = np.full(len(self.points), -1)
        label_of[inside] = labels
        linked = label_of[self.links[inside]]
        crossings = ((linked >= 0) & (linked != labels[:, None])).sum(axis=1)
        if not crossings.any():
            return math.inf
        sparseness = self.sparseness(inside)
        usual = np.array([np.median(sparseness[labels == each]) for each in np.unique(labels)])
        return float(((sparseness - usual[renumbered(labels)]) * crossings).sum() / crossings.sum())

    def _leaving_and_volume(self, labels: Ints) -> tuple[Ints, Ints]:
        sources, targets = labels.repeat(self.links.shape[1]), labels[self.links].ravel()
        crosses, k = sources != targets, labels.max() + 1
        leaving = np.bincount(np.append(sources[crosses], targets[crosses]), minlength=k)
        return leaving, np.bincount(sources) + np.bincount(targets, minlength=k)
