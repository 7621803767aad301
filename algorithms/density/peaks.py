"""The decision graph of density peaks, and the ways in which labels spread from its centres."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from algorithms._decision import falling_order
from algorithms._types import Floats, Ints
from algorithms.kernels.graphs import follow_parents
from algorithms.kernels.jit import kernel
from algorithms.spaces import Space


class Peaks(NamedTuple):
    """One value per distinct point."""

    density: Floats  # ρ
    order: Ints  # by falling ρ
    parent: Ints  # the nearest that is earlier in that order
    delta: Floats  # δ: the distance to it. The densest point has the largest of the others'

    def centers(self, count: int) -> Ints:
        """The points of the largest ρδ, in their own order. The densest is always among them."""
        height = self.density * self.delta
        height[self.order[0]] = np.inf
        return np.sort(falling_order(height)[:count])

    def follow(self, centers: Ints) -> Ints:
        """Every point takes its parent's label. One that is its own parent may be left with -1."""
        return follow_parents(self.parent, self.order, centers)


def peaks_of(space: Space, density: Floats) -> Peaks:
    if np.count_nonzero(density) < len(density) / 2:
        raise ValueError(
            "Most densities vanish, as the distances are too large for this method. "
            "Scale the columns, or set minmax=True."
        )
    order = falling_order(density)
    parent, delta = space.nearest_earlier(order)
    delta[order[0]] = delta.max()
    return Peaks(density, order, parent, delta)


def seeded(n_rows: int, centers: Ints) -> Ints:
    """Labels for the centres alone."""
    labels = np.full(n_rows, -1)
    labels[centers] = np.arange(len(centers))
    return labels


@kernel
def spread(labels: Ints, starts: Ints, neighbors: Ints, is_open: NDArray[np.bool_]) -> None:
    """Breadth first from `starts`, pass labels along the open links to rows that have none."""
    queue, size = np.empty(len(starts) + len(labels), np.int64), 0
    for row in starts:
        queue[size] = row
        size += 1
    head = 0
    while head < size:
        row = queue[head]
        head += 1
        for place, other in enumerate(neighbors[row]):
            if is_open[row, place] and labels[other] < 0:
                labels[other], queue[size] = labels[row], other
                size += 1
