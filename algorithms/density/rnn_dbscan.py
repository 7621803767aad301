"""RNN-DBSCAN: DBSCAN by reverse nearest neighbours."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from algorithms._types import Ints
from algorithms.density.base import Data, DensityMethod


class RNNDBSCAN(DensityMethod):
    """The method of Bryant and Cios (2018).

    A row is a core if at least k rows have it in their N. Cores are joined if either is in the
    other's N. Another row joins the first cluster that has it in a core's N, though a later
    cluster takes all of its first core's N. Failing that, it joins the nearest core in its own N,
    if that is no farther than the longest link between two cores of that cluster. The rest is
    noise, with the label -1. The result depends on the order of the rows.

    Parameters
    ----------
    n_neighbors : int
    metric : "euclidean", "cosine" or "manhattan"

    Attributes
    ----------
    labels_, n_clusters_
    """

    def __init__(self, n_neighbors: int = 10, metric: str = "euclidean") -> None:
        self.n_neighbors = n_neighbors
        self.metric = metric

    def _label_points(self, data: Data) -> Ints:
        neighbors, distances = data.neighbors(self.n_neighbors)
        n, k = neighbors.shape
        is_core = np.bincount(neighbors.ravel(), minlength=n) >= k
        source, place = np.nonzero(is_core[:, None] & is_core[neighbors])
        links = coo_array((np.ones(len(source)), (source, neighbors[source, place])), (n, n))
        _, component = connected_components(links, directed=False)  # numbered by their first rows
        longest_link = np.zeros(n)
        np.maximum.at(longest_link, component[source], distances[source, place])

        unlabelled = n  # after every cluster
        labels: Ints = np.where(is_core, component, unlabelled)
        source, place = np.nonzero(is_core[:, None] & ~is_core[neighbors])
        np.minimum.at(labels, neighbors[source, place], component[source])
        _, first_rows = np.unique(component, return_index=True)
        for seed in first_rows[is_core[first_rows]]:
            labels[neighbors[seed]] = component[seed]

        rest = np.flatnonzero(labels == unlabelled)
        near = neighbors[rest]
        may_join = is_core[near] & (distances[rest] <= longest_link[component[near]])
        nearest = near[np.arange(len(rest)), may_join.argmax(axis=1)]
        labels[rest] = np.where(may_join.any(axis=1), component[nearest], -1)
        return labels[data.first_row]
