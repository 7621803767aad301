"""Clusters in many columns, where gaps are rare: cut the graph, and redraw the borders."""

import numpy as np

from algorithms import metrics
from algorithms._distinct import renumbered
from algorithms._types import Ints, Points
from algorithms.auto import gaps
from algorithms.auto.evidence import Partition
from algorithms.auto.mixture import mixture_from_labels
from algorithms.auto.regions import Regions
from algorithms.auto.spectral import slowest_modes, spectral_labels
from algorithms.auto.structure import structure
from algorithms.kernels.assignment import frame_of, nearest_centers
from algorithms.kernels.principal import principal_axes, project

_MOST_NARROW_COLUMNS = 3
_LEAST_POINTS = 25  # fewer are only split at gaps
_LEAST_PER_ROOT_N = 0.15  # the least region; chance makes fewer clumps than in few columns
_CLEAN_CUT = 0.02  # the share of a region's links that may cross a real gap
_COMPACT = 0.5  # a silhouette that shapes which wind round each other do not reach
_FLAT = 0.985  # of the variance, along that many principal axes
_THIN = 2.2  # dimensions
_MOST_COLUMNS = 16  # principal components
_SAMPLE = 2000  # points that are clustered; the others follow the nearest
_SAMPLE_PER_CLUSTER = 50  # at least, where the number of clusters is known
_SILHOUETTE_SAMPLE = 700
_POINTS_PER_CLUSTER = 5  # at least, on average
_MOST_CLUSTERS = 100  # that the search goes to; gaps can part more
_PATIENCE = 5  # values of k in a row that fail to improve the score
# The silhouette alone favours two clusters, and modularity alone too many.
_MODULARITY_WEIGHT = 2.0
_RESOLUTION = 0.5


def is_wide(points: Points) -> bool:
    varying_columns = np.count_nonzero(np.ptp(points, axis=0))
    return bool(varying_columns > _MOST_NARROW_COLUMNS) and len(points) >= _LEAST_POINTS


class Wide:
    """A sample of the points along its principal axes, and the partitions of that sample."""

    def __init__(self, points: Points, k: int = 1) -> None:
        size = max(_SAMPLE, _SAMPLE_PER_CLUSTER * k)
        self._sample = np.sort(np.random.default_rng(0).permutation(len(points))[:size])
        self._sampled = points[self._sample]
        mean = self._sampled.mean(axis=0)
        spread = (self._sampled - mean).std()
        centred = (self._sampled - mean) / spread
        axes = principal_axes(centred, min(_MOST_COLUMNS, points.shape[1], len(points)))
        self._all_components = project(points - mean, axes / spread)
        self.components = self._all_components[self._sample]
        self.regions = Regions(self.components, gaps.NEIGHBORS)

    def is_thin(self) -> bool:
        """Whether the points lie along curves or sheets, as they would in few columns."""
        variances = self.components.var(axis=0)  # the sample's add up to its number of columns
        is_flat = variances[-_MOST_NARROW_COLUMNS:].sum() >= _FLAT * self._sampled.shape[1]
        return bool(is_flat) or gaps.dimension(self.regions.distances) < _THIN

    def split_at_gaps(self) -> Partition:
        return gaps.split_at_gaps(self.regions, _LEAST_PER_ROOT_N)

    def structure(self) -> float:
        return structure(self._sampled, self.components)

    def redrawn(self, labels: Ints) -> Ints:
        """With the borders where a Gaussian for each cluster puts them."""
        mixture = mixture_from_labels(self.components, labels)
        return renumbered(mixture.expect(self.components).labels)

    def for_all(self, labels: Ints) -> Ints:
        """Each point takes the label of the nearest in the sample."""
        if len(labels) == len(self._all_components):
            return labels
        nearest = nearest_centers(frame_of(self._all_components), self.components).labels
        nearest[self._sample] = np.arange(len(labels))
        return labels[nearest]

    def silhouette(self, labels: Ints) -> float:
        some = slice(None, None, 1 + len(labels) // _SILHOUETTE_SAMPLE)
        if len(np.unique(labels[some])) == 1:
            return 0.0
        return metrics.silhouette(self.components[some], labels[some])

    def score(self, labels: Ints) -> float:
        """High if the clusters are both compact and seldom linked."""
        modularity = self.regions.modularity(labels, _RESOLUTION)
        return self.silhouette(labels) + _MODULARITY_WEIGHT * modularity

    def are_shapes(self, at_gaps: Ints) -> bool:
        """Whether these regions are curves or sheets with clean gaps. `score` would cut them."""
        mean_cut = self.regions.normalised_cut(at_gaps) / (at_gaps.max() + 1)
        is_parted = bool(at_gaps.any() and mean_cut < _CLEAN_CUT)
        return is_parted and self.is_thin() and self.silhouette(at_gaps) < _COMPACT

    def search(self, at_gaps: Ints) -> tuple[Ints, dict[int, float]]:
        """The best partition, and the best score for each number of clusters.

        The regions that gaps part compete too, and the search starts near their number.
        """
        best, best_k = at_gaps, int(at_gaps.max()) + 1
        scores = {best_k: self.score(at_gaps)} if best_k > 1 else {}
        k = max(2, best_k - _PATIENCE)
        most = min(len(at_gaps) // _POINTS_PER_CLUSTER, _MOST_CLUSTERS)
        modes = np.empty((len(at_gaps), 0))
        while k <= min(best_k + _PATIENCE, most):
            if k > modes.shape[1]:
                modes = slowest_modes(self.regions.links, k + 2 * _PATIENCE)
            labels = self.redrawn(spectral_labels(modes, k))
            found, score = int(labels.max()) + 1, self.score(labels)
            if score > scores.get(best_k, -np.inf):
                best, best_k = labels, found
            scores[found] = max(score, scores.get(found, -np.inf))
            k += 1
        return best, scores
