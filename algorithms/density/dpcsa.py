"""DPCSA: density peaks with a weighted sequence of distances, and assignment in two stages."""

import numpy as np

from algorithms._types import Ints
from algorithms.density.base import Data, DensityMethod
from algorithms.density.sequence import sequence_peaks
from algorithms.kernels.graphs import grow_from_seeds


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
        peaks = sequence_peaks(data, n_clusters)
        densest = peaks.order[0]
        peaks.delta[densest] = data.points.block([densest]).max()
        centers = peaks.centers(n_clusters)

        is_close = peaks.delta < peaks.delta.sum() / len(data.X)
        close_parent = np.where(is_close, peaks.parent, data.points.everyone)
        labels = peaks._replace(parent=close_parent).follow(centers)
        return grow_from_seeds(data.points.spanning_tree().ends, labels)
