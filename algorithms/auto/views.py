"""A sample of rows as one ruler measures it, and the partitions that this view suggests."""

import math
from collections.abc import Mapping

import numpy as np

from algorithms import metrics
from algorithms._distinct import renumbered
from algorithms._types import Ints, Points
from algorithms.auto import gaps
from algorithms.auto.mixture import mixture_from_labels
from algorithms.auto.regions import Regions
from algorithms.auto.rulers import Ruler
from algorithms.auto.spectral import kmeans_labels, slowest_modes, spectral_labels
from algorithms.genie import Genie

_BORDER_STEPS = 1  # of EM; more cost much and gain nothing
_MODES_GROWTH, _SPARE_MODES = 1.3, 6  # more are computed, for the next values of k
MOST_CLUSTERS = 100  # for more, the graph's modes and a vote cost too much; gaps can part more
_SILHOUETTE_SAMPLE = 700
# The silhouette alone favours two clusters, and modularity alone too many.
_MODULARITY_WEIGHT = 1.5
_RESOLUTION = 0.5


class View:
    def __init__(self, ruler: Ruler, sample: Points) -> None:
        self.ruler = ruler
        self.components = ruler.place(sample)
        self.regions = Regions(self.components, gaps.NEIGHBORS)
        self._modes = np.empty((len(sample), 0))
        # By k. The base view is asked alone, and then again if it comes to a vote.
        self._graph_partitions: dict[int, Ints] = {}
        self._graph_scores: dict[int, float] = {}
        self._partitions: dict[int, dict[str, Ints]] = {}

    def graph_partition(self, k: int) -> Ints:
        """The neighbour graph cut into k parts by spectral clustering."""
        if k not in self._graph_partitions:
            if k > self._modes.shape[1]:
                count = math.ceil(_MODES_GROWTH * k) + _SPARE_MODES
                self._modes = slowest_modes(self.regions.links, count)
            self._graph_partitions[k] = self._redrawn(spectral_labels(self._modes, k))
        return self._graph_partitions[k]

    def graph_score(self, k: int) -> float:
        if k not in self._graph_scores:
            self._graph_scores[k] = self.score(self.graph_partition(k))
        return self._graph_scores[k]

    def partitions(self, k: int) -> Mapping[str, Ints]:
        """By methods that err in different ways. The view must have k distinct points."""
        if k not in self._partitions:
            partitions = {
                "k-means": self._redrawn(kmeans_labels(self.components, k)),
                "Genie": self._redrawn(Genie(k).fit_predict(self.components)),
            }
            if k <= MOST_CLUSTERS:
                partitions["graph"] = self.graph_partition(k)
            self._partitions[k] = partitions
        return self._partitions[k]

    def _redrawn(self, labels: Ints) -> Ints:
        """With the borders where a Gaussian for each cluster puts them, unless that loses one."""
        mixture = mixture_from_labels(self.components, labels, _BORDER_STEPS)
        redrawn = renumbered(mixture.expect(self.components).labels)
        return redrawn if redrawn.max() == labels.max() else labels

    def mean_cut(self, labels: Ints) -> float:
        """The share of a cluster's links that leave it."""
        return self.regions.normalised_cut(labels) / (int(labels.max()) + 1)

    def silhouette(self, labels: Ints) -> float:
        some = slice(None, None, 1 + len(labels) // _SILHOUETTE_SAMPLE)
        if len(np.unique(labels[some])) == 1:
            return 0.0
        return metrics.silhouette(self.components[some], labels[some])

    def score(self, labels: Ints) -> float:
        """High if the clusters are both compact and seldom linked."""
        modularity = self.regions.modularity(labels, _RESOLUTION)
        return self.silhouette(labels) + _MODULARITY_WEIGHT * modularity
