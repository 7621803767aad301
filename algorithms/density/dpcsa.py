"""DPCSA: density peaks with a weighted sequence of distances, and assignment in two stages."""

from typing import Any

import numpy as np

from algorithms._types import Floats, Ints
from algorithms.density.base import Data, DensityMethod
from algorithms.density.peaks import peaks_of
from algorithms.kernels.graphs import grow_from_seeds
from algorithms.spaces.scans import decay

_FULL_WEIGHT = 5  # nearest rows


class DPCSA(DensityMethod):
    """The method of Yu, Liu, Guo et al. (2019), with centres at the largest ρδ.

    ρ is the sum of exp(-d) over all other rows, where the m-th nearest beyond the fifth counts
    1 / m². Rows whose δ is below the mean follow their parents. Then the closest pair of a labelled
    and an unlabelled row passes the label on, again and again. Time is quadratic.

    Parameters
    ----------
    n_clusters : int
    minmax : bool
        First scale the columns to [0, 1], as the authors' code does. ρ depends on the units.
    metric : "euclidean", "cosine" or "manhattan"

    Attributes
    ----------
    labels_, n_clusters_
    """

    def __init__(self, n_clusters: int = 2, minmax: bool = True, metric: str = "euclidean") -> None:
        self.n_clusters = n_clusters
        self.minmax = minmax
        self.metric = metric

    def _label_points(self, data: Data) -> Ints:
        n_clusters = data.checked(self.n_clusters)
        peaks = peaks_of(data.points, _densities(data))
        densest = peaks.order[0]
        peaks.delta[densest] = data.points.block([densest]).max()
        centers = peaks.centers(n_clusters)

        is_close = peaks.delta < peaks.delta.sum() / len(data.X)
        close_parent = np.where(is_close, peaks.parent, data.points.everyone)
        labels = peaks._replace(parent=close_parent).follow(centers)
        return grow_from_seeds(data.points.spanning_tree().ends, labels)


def _densities(data: Data) -> Floats:
    weights = 1 / np.maximum(np.arange(len(data.X)) - _FULL_WEIGHT, 1) ** 2
    weights[0] = 0  # the row itself

    def density(rows: Ints, block: Floats) -> Any:
        block.sort(axis=1)
        return (decay(block) * weights).sum(axis=1)

    densities: Floats = data.rows.scan(density, data.first_row)
    return densities
