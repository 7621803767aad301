"""A reconstruction of DPC-CE: density peaks with connectivity estimation."""

from typing import Any

import numpy as np

from algorithms._decision import falling_order
from algorithms._types import Floats, Ints
from algorithms._validation import check_between, check_choice, check_count
from algorithms.density.base import Data, DensityMethod
from algorithms.density.peaks import Peaks
from algorithms.density.waves import Waves
from algorithms.density_peaks import cutoff_at
from algorithms.spaces.scans import decay

_FREE_HOPS = 4
_BEYOND_REACH = 1.1


class DPCCE(DensityMethod):
    """The method of Guo et al. (2022).

    ρ is the sum of exp(-(d / dc)²) over d < dc. The rows of largest δ are candidates. Each is
    tested against its parent and the denser candidates: if short hops lead there, that distance
    shrinks, and if none lead to the parent, δ grows. Time is quadratic.

    This is a **reconstruction** from the authors' code, in which the user picks the centres.

    Parameters
    ----------
    n_clusters : int
    centers : "product" or "delta"
        The rows of the largest ρδ, or of the largest δ, which suits clusters of unequal density.
    percent : float
        dc is the distance that this percentage of pairs lies within.
    n_candidates : int
    hop_ratio : float
        Hops are shorter than this share of the distance that is tested.
    penalty : float
        What each hop beyond the fourth adds, as a share of the longest allowed.
    metric : "euclidean", "cosine" or "manhattan"

    Attributes
    ----------
    labels_, n_clusters_
    """

    def __init__(
        self,
        n_clusters: int = 2,
        centers: str = "product",
        percent: float = 2.0,
        n_candidates: int = 20,
        hop_ratio: float = 0.25,
        penalty: float = 0.3,
        metric: str = "euclidean",
    ) -> None:
        self.n_clusters = n_clusters
        self.centers = centers
        self.percent = percent
        self.n_candidates = n_candidates
        self.hop_ratio = hop_ratio
        self.penalty = penalty
        self.metric = metric

    def _label_points(self, data: Data) -> Ints:
        n_clusters = data.checked(self.n_clusters)
        cutoff = cutoff_at(data.rows, data.copies, check_between("percent", self.percent, 0, 100))
        density = _densities(data, cutoff)
        order = falling_order(density)
        peaks = Peaks(density, order, *data.points.nearest_earlier(order))
        peaks.delta[order[0]] = np.inf
        self._test_candidates(data, peaks, cutoff)
        if check_choice("centers", self.centers, ("product", "delta")) == "delta":
            peaks = peaks._replace(density=np.ones_like(density))
        return peaks.follow(peaks.centers(n_clusters))

    def _test_candidates(self, data: Data, peaks: Peaks, cutoff: float) -> None:
        """Change their δ and their parents."""
        hop_ratio = check_between("hop_ratio", self.hop_ratio, 0, 1)
        penalty = check_between("penalty", self.penalty, 0, np.inf, closed=True)
        _, order, parent, delta = peaks
        farthest = falling_order(delta)[: check_count("n_candidates", self.n_candidates)]
        candidates = order[np.isin(order, farthest)].tolist()
        tests = [
            (a, b)
            for turn, a in enumerate(candidates[1:], 1)
            for b in dict.fromkeys([int(parent[a]), *candidates[:turn]])
        ]
        first_parent, waves = parent.copy(), Waves(data, tests, hop_ratio)
        for a, b in tests:
            distance = waves.distance(a, b)
            hop = hop_ratio * distance
            if distance < 2 * cutoff and waves.has_hop(a, hop):
                continue
            reached, hops = waves.spread(a, b, hop)
            if hops:
                distance = waves.widest_mean(reached, hop)
                distance += hop * (1 + penalty * (hops - _FREE_HOPS))
                waves.change(a, b, distance)
                if distance < delta[a]:
                    delta[a], parent[a] = distance, b
            elif b == first_parent[a]:
                delta[a] = _BEYOND_REACH * waves.distance(b, reached).max()
                waves.change(a, b, delta[a])
        delta[order[0]] = delta[order[1:]].max()


def _densities(data: Data, cutoff: float) -> Floats:
    def density(rows: Ints, block: Floats) -> Any:
        block[np.arange(len(rows)), rows] = np.inf
        line, other = np.divmod(np.flatnonzero(block < cutoff), block.shape[1])
        return np.bincount(line, decay(np.square(block[line, other] / cutoff)), len(rows))

    densities: Floats = data.rows.scan(density, data.first_row)
    return densities
