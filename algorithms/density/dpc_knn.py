"""A reconstruction of DPC-KNN."""

from algorithms._types import Ints
from algorithms._validation import check_between, check_count
from algorithms.density.base import Data, DensityMethod
from algorithms.density.peaks import peaks_of
from algorithms.spaces.neighbors import sums_to_nearest
from algorithms.spaces.scans import decay


class DPCKNN(DensityMethod):
    """Density peaks with ρ = exp(-mean of d² over N) (Du, Ding and Jia, 2016).

    This is a **reconstruction** from third-party descriptions.

    Parameters
    ----------
    n_clusters : int
    percent : float
        k as a percentage of the rows, rounded, and at least 1.
    n_neighbors : int or None
        k itself, in place of `percent`.
    minmax : bool
        First scale the columns to [0, 1]. ρ depends on the units.
    metric : "euclidean", "cosine" or "manhattan"

    Attributes
    ----------
    labels_, n_clusters_
    """

    def __init__(
        self,
        n_clusters: int = 2,
        percent: float = 2.0,
        n_neighbors: int | None = None,
        minmax: bool = True,
        metric: str = "euclidean",
    ) -> None:
        self.n_clusters = n_clusters
        self.percent = percent
        self.n_neighbors = n_neighbors
        self.minmax = minmax
        self.metric = metric

    def _label_points(self, data: Data) -> Ints:
        by_percent = int(check_between("percent", self.percent, 0, 100) / 100 * len(data.X) + 0.5)
        k = max(by_percent, 1) if self.n_neighbors is None else self.n_neighbors
        k = min(check_count("n_neighbors", k), len(data.X) - 1)
        density = decay(sums_to_nearest(data.X, k, data.metric, squared=True) / k)
        peaks = peaks_of(data.points, density[data.first_row])
        return peaks.follow(peaks.centers(data.checked(self.n_clusters)))
