"""The neighbour graph, and how well a partition suits it."""

import numpy as np

from algorithms._types import Ints, Points
from algorithms.kernels.kdtree import build_tree
from algorithms.kernels.neighbors import nearest_others

# Three sizes of neighbourhood serve everywhere. Each point is linked to its LINKS nearest others.
CORE, LINKS, NEIGHBORS = 5, 10, 25
TINY = 1e-150  # stands for a length that is zero
ROUNDING = 1e-13  # a relative error that arithmetic can make


def lengths(offsets: Points) -> Points:
    """Along the last axis."""
    squares = sum(np.square(column) for column in np.moveaxis(offsets, -1, 0))
    return np.asarray(np.maximum(np.sqrt(squares), TINY))


class Graph:
    """The `count` nearest neighbours of each of two or more points."""

    def __init__(self, points: Points, count: int = LINKS) -> None:
        self.points = points
        self.tree = build_tree(np.ascontiguousarray(points))
        # A row per point and a column per neighbour, nearest first.
        self.near = nearest_others(self.tree, min(count, len(points) - 1))
        self.links = self.near[:, :LINKS]

    def distances(self, count: int) -> Points:
        """From each point to its first `count` neighbours."""
        return lengths(self.points[:, None] - self.points[self.near[:, :count]])

    def cut_share(self, labels: Ints) -> float:
        """The share of all links that join two clusters."""
        return float((labels[self.links] != labels[:, None]).mean())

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

    def _leaving_and_volume(self, labels: Ints) -> tuple[Ints, Ints]:
        sources, targets = labels.repeat(self.links.shape[1]), labels[self.links].ravel()
        crosses, k = sources != targets, labels.max() + 1
        leaving = np.bincount(np.append(sources[crosses], targets[crosses]), minlength=k)
        return leaving, np.bincount(sources) + np.bincount(targets, minlength=k)
