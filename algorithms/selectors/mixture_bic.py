"""The number of clusters by the BIC of a Gaussian mixture."""

import warnings
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from algorithms._standardise import standardised
from algorithms._types import Ints, Points, Seed
from algorithms.auto.mixture import kmeans_start
from algorithms.kernels.rows import count_distinct
from algorithms.native import one_native_thread
from algorithms.selectors.base import Selector

_MOST_COLUMNS = 16
_PATIENCE = 10  # values of k in a row that fail to improve the BIC


class MixtureBIC(Selector):
    """scikit-learn's `GaussianMixture`, with full covariances and the k of the lowest BIC.

    The search goes up from k = 1, and stops ten past the best so far. The data is centred and
    scaled as a whole, and cut down to 16 principal components if it has more columns.
    Parameters and attributes are those of `KMeansSelector`; `scores_` holds minus half the BIC.
    """

    def __init__(self, max_clusters: int | None = None, random_state: Seed = None) -> None:
        self.max_clusters = max_clusters
        self.random_state = random_state

    def _is_near_limit(self, k: int, most: int) -> bool:
        return k + _PATIENCE > most

    def _select(self, X: Points, most: int, rng: np.random.Generator) -> Ints:
        X = standardised(X, _MOST_COLUMNS)
        mixtures = {}
        with one_native_thread():
            for k in range(1, count_distinct(X, most) + 1):
                mixtures[k] = _fit(X, k, rng)
                self.scores_[k] = -float(mixtures[k].bic(X)) / 2
                if k >= self._best_k() + _PATIENCE:
                    break
            return np.asarray(mixtures[self._best_k()].predict(X))


def _fit(X: Points, k: int, rng: np.random.Generator) -> Any:
    from sklearn.mixture import GaussianMixture

    # Its own start is k-means too, but one whose ties are broken by BLAS, and so by processor.
    start = kmeans_start(X, k, rng)
    mixture = GaussianMixture(
        k,
        weights_init=start.sizes / k,
        means_init=start.means,
        precisions_init=np.linalg.inv(start.covariances),
    )
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # surplus components settle slowly
        return mixture.fit(X)
