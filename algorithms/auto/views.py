"""A sample of rows as one ruler measures it, and the partitions that this view suggests."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from algorithms import metrics
from algorithms._types import Ints, Points
from algorithms.auto.evidence import Splits
from algorithms.auto.graph import CORE, LINKS, Graph
from algorithms.auto.hierarchy import Hierarchy
from algorithms.auto.mixture import redrawn
from algorithms.auto.narrow import splits_in
from algorithms.auto.rulers import Ruler
from algorithms.auto.spectral import SPARE_MODES, kmeans_labels, slowest_modes, spectral_labels
from algorithms.auto.ties import FEW_COLUMNS
from algorithms.genie import Genie

MOST_CLUSTERS = 100  # for more, the graph's modes and a vote cost too much; borders can part more
NEARLY_ALL = 0.95  # of the variance
_CLEAR_CUT = 0.0005  # the share of all links that may join clusters that are clear
_SILHOUETTE_SAMPLE = 700
# The silhouette alone favours two clusters, and modularity alone too many.
_MODULARITY_WEIGHT, _RESOLUTION = 1.5, 0.5


class View:
    def __init__(self, ruler: Ruler, sample: Points, neighbors: int = LINKS) -> None:
        self.ruler = ruler
        self.components = ruler.place(sample)
        self.graph = Graph(self.components, neighbors)
        self._modes = np.empty((len(sample), 0))
        # By k. The base view is asked alone, and then again if it comes to a vote.
        self._graph_partitions: dict[int, Ints] = {}
        self._graph_scores: dict[int, float] = {}
        self._partitions: dict[int, dict[str, Ints]] = {}

    @cached_property
    def hierarchy(self) -> Hierarchy:
        return Hierarchy.of(self.graph)

    @cached_property
    def splits(self) -> Splits:
        return splits_in(self.hierarchy)

    @cached_property
    def regions(self) -> Ints:
        """The clusters that borders alone give."""
        return self.hierarchy.cut(self.splits.n_clusters)

    def graph_partition(self, k: int) -> Ints:
        """The neighbour graph cut into k parts by spectral clustering."""
        if k not in self._graph_partitions:
            if k > self._modes.shape[1]:
                # More are computed, for the next values of k.
                self._modes = slowest_modes(self.graph.links, k + k // 3 + 2 * SPARE_MODES)
            self._graph_partitions[k] = redrawn(self.components, spectral_labels(self._modes, k))
        return self._graph_partitions[k]

    def graph_score(self, k: int) -> float:
        if k not in self._graph_scores:
            self._graph_scores[k] = self.score(self.graph_partition(k))
        return self._graph_scores[k]

    def partitions(self, k: int) -> Mapping[str, Ints]:
        """By methods that err in different ways. The view must have k distinct points."""
        if k not in self._partitions:
            partitions = {
                "k-means": redrawn(self.components, kmeans_labels(self.components, k)),
                "Genie": redrawn(self.components, Genie(k).fit_predict(self.components)),
            }
            if k <= MOST_CLUSTERS:
                partitions["graph"] = self.graph_partition(k)
            self._partitions[k] = partitions
        return self._partitions[k]

    def is_thin(self) -> bool:
        """Whether the points lie along curves or sheets, as they would in few columns."""
        variances = self.components.var(axis=0)
        is_flat = variances[-FEW_COLUMNS:].sum() >= NEARLY_ALL * variances.sum()
        # On a plane, four times the neighbours reach twice as far, and in a solid less.
        distances = self.graph.distances(4 * CORE)
        return bool(is_flat or np.median(distances[:, -1] / distances[:, CORE - 1]) >= 2)

    def is_clear(self, labels: Ints) -> bool:
        """Whether there are several clusters, and hardly a link joins them."""
        return bool(labels.any()) and self.graph.cut_share(labels) < _CLEAR_CUT

    def mean_cut(self, labels: Ints) -> float:
        """The share of a cluster's links that leave it."""
        return self.graph.normalised_cut(labels) / (int(labels.max()) + 1)

    def silhouette(self, labels: Ints) -> float:
        some = slice(None, None, 1 + len(labels) // _SILHOUETTE_SAMPLE)
        if len(np.unique(labels[some])) == 1:
            return 0.0
        return metrics.silhouette(self.components[some], labels[some])

    def score(self, labels: Ints) -> float:
        """High if the clusters are both compact and seldom linked."""
        modularity = self.graph.modularity(labels, _RESOLUTION)
        return self.silhouette(labels) + _MODULARITY_WEIGHT * modularity
