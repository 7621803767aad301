"""Fuzzy c-means."""

from typing import Any, Self

import numpy as np

from algorithms._types import Seed
from algorithms._validation import check_between, check_count, check_n_clusters, points_for
from algorithms.kernels.fuzzy import fuzzy_fit
from algorithms.kernels.two_nearest import two_nearest
from algorithms.kmeans import CenterModel


class FuzzyCMeans(CenterModel):
    """Minimise Σ u^m d², where d is a row's distance to a centre and u its membership there.

    From random memberships, two steps take turns. Each centre becomes the mean of the rows,
    weighted by u^m. Each row's memberships become proportional to d^(-2 / (m - 1)), with sum 1.

    On many columns all centres can end at the mean of the data. A lower m prevents that.

    Parameters
    ----------
    n_clusters : int
    fuzziness : float
        The exponent m, above 1. The nearer to 1, the more like k-means.
    max_iter : int
    tol : float
        Stop when no membership changes by more than this.
    random_state : int, Generator, RandomState or None

    Attributes
    ----------
    cluster_centers_, n_iter_
    memberships_ : one row per row of X, one column per cluster
    labels_ : the cluster of highest membership, which is that of the nearest centre
    """

    def __init__(
        self,
        n_clusters: int = 3,
        fuzziness: float = 2.0,
        max_iter: int = 300,
        tol: float = 1e-5,
        random_state: Seed = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.fuzziness = fuzziness
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster X. `y` is ignored."""
        X = points_for(self, X)
        k = check_n_clusters(X, self.n_clusters)
        fuzziness = check_between("fuzziness", self.fuzziness, 1, np.inf)
        max_iter = check_count("max_iter", self.max_iter)
        tol = check_between("tol", self.tol, 0, np.inf, closed=True)

        origin = X.mean(axis=0)  # sums of rows far from the origin would lose their last digits
        centred = X - origin
        draws = np.random.default_rng(self.random_state).random((len(X), k))
        fit = fuzzy_fit(centred, draws / draws.sum(axis=1, keepdims=True), fuzziness, max_iter, tol)
        self._keep_centers(fit.centers + origin)
        self.memberships_, self.n_iter_ = fit.memberships, fit.steps
        self.labels_ = two_nearest(X, self._exact_centers()).labels
        return self
