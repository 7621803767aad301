"""X-means and G-means, which split the clusters of k-means in two for as long as a test says so."""

import math
from collections.abc import Iterator

import numpy as np
from scipy.special import log_ndtr

from algorithms._types import Floats, Ints, Points, Seed
from algorithms._validation import check_between
from algorithms.kernels.assignment import frame_of
from algorithms.kernels.exponential import logarithms
from algorithms.kernels.lloyd import Solution, lloyd
from algorithms.kernels.principal import principal_axes, project
from algorithms.kernels.rows import count_distinct
from algorithms.kmeans import KMeans
from algorithms.selectors.base import Selector

_TRIALS = 10  # of each split in X-means
_LEAST_TO_TEST = 8  # rows; with fewer, the correction of the Anderson–Darling statistic fails


class _Splitter(Selector):
    def _rounds(
        self, X: Points, centers: Points, most: int, rng: np.random.Generator
    ) -> Iterator[Solution]:
        """k-means on all rows, before each round of splits and after the last."""
        frame = frame_of(X)
        while True:
            solution = lloyd(frame, centers)
            yield solution
            clusters = (X[solution.labels == label] for label in range(len(centers)))
            splits = {
                label: self._split(rows, rng)
                for label, rows in enumerate(clusters)
                if count_distinct(rows, 3) == 3
            }
            wanted = [label for label, (evidence, _) in splits.items() if evidence > 0]
            chosen = sorted(wanted, key=lambda label: -splits[label][0])[: most - len(centers)]
            if not chosen:
                return
            kept = np.delete(solution.centers, chosen, axis=0)
            centers = np.vstack([kept, *(splits[label][1] for label in chosen)])

    def _split(self, rows: Points, rng: np.random.Generator) -> tuple[float, Points]:
        """The evidence for a split, which counts if it is above zero, and the two centres."""
        raise NotImplementedError


class XMeans(_Splitter):
    """From two centres, split each cluster whose BIC rises; the best BIC of all rows wins.

    This is a **reconstruction** of Pelleg and Moore (2000), from third-party code.

    Parameters
    ----------
    corrected : bool
        Take the exact likelihood of spherical Gaussians. The paper's formula does not divide the
        variance by the number of columns, and has a term k² / 2 that favours many clusters.
    max_clusters, random_state : as in `KMeansSelector`

    Attributes
    ----------
    labels_, n_clusters_
    scores_ : the BIC after each round
    """

    def __init__(
        self, corrected: bool = True, max_clusters: int | None = None, random_state: Seed = None
    ) -> None:
        self.corrected = corrected
        self.max_clusters = max_clusters
        self.random_state = random_state

    def _select(self, X: Points, most: int, rng: np.random.Generator) -> Ints:
        start = KMeans(2, n_init=_TRIALS, random_state=rng).fit(X).cluster_centers_
        for solution in self._rounds(X, start, most, rng):
            k = len(solution.centers)
            self.scores_[k] = self._bic(solution.labels, solution.sse, X.shape[1])
            if self._best_k() == k:
                best = solution.labels
        return best

    def _split(self, rows: Points, rng: np.random.Generator) -> tuple[float, Points]:
        frame, mean, (n, d) = frame_of(rows), rows.mean(axis=0), rows.shape
        members = rows[rng.integers(n, size=_TRIALS)]
        trials = (lloyd(frame, np.array([member, 2 * mean - member])) for member in members)
        halves = min(trials, key=lambda trial: trial.sse)
        whole = self._bic(np.zeros(n, np.int32), float(np.square(rows - mean).sum()), d)
        return self._bic(halves.labels, halves.sse, d) - whole, halves.centers

    def _bic(self, labels: Ints, sse: float, d: int) -> float:
        sizes = np.unique(labels, return_counts=True)[1]
        n, k = len(labels), len(sizes)
        if sse == 0:
            return math.inf
        variance = sse / (n - k) / (d if self.corrected else 1)
        log_n, log_variance, log_two_pi = logarithms(np.array([n, variance, 2 * math.pi]))
        of_shares = (sizes * logarithms(sizes / n)).sum()
        if self.corrected:
            of_rows = -n * d * (log_two_pi + log_variance) / 2 - d * (n - k) / 2
        else:
            of_rows = -n * (log_two_pi + d * log_variance) / 2 - (n - k * k) / 2
        return float(of_shares + of_rows - k * (d + 1) * log_n / 2)


class GMeans(_Splitter):
    """From one centre, split each cluster that is not Gaussian along the line through its halves.

    This is a **reconstruction** of Hamerly and Elkan (2003), from third-party code and summaries.
    A split starts at ± √(2λ / π) along the cluster's first principal axis, so nothing is random.

    Parameters
    ----------
    critical : float
        For the corrected Anderson–Darling statistic. The default is the level 0.0001.
    max_clusters : as in `KMeansSelector`

    Attributes
    ----------
    labels_, n_clusters_
    scores_ : minus the SSE after each round
    """

    random_state = 0

    def __init__(self, critical: float = 1.8692, max_clusters: int | None = None) -> None:
        self.critical = critical
        self.max_clusters = max_clusters

    def _select(self, X: Points, most: int, rng: np.random.Generator) -> Ints:
        check_between("critical", self.critical, 0, np.inf)
        for solution in self._rounds(X, X.mean(axis=0, keepdims=True), most, rng):
            self.scores_[len(solution.centers)] = -solution.sse
        return solution.labels

    def _split(self, rows: Points, rng: np.random.Generator) -> tuple[float, Points]:
        if len(rows) < _LEAST_TO_TEST:
            return 0.0, rows[:2]
        mean = rows.mean(axis=0)
        centred = rows - mean
        axis = principal_axes(centred, 1)
        step = axis * math.sqrt(2 * project(centred, axis).var(ddof=1) / math.pi)
        halves = lloyd(frame_of(centred), np.vstack([step, -step])).centers
        line = halves[:1] - halves[1:]
        along = project(centred, line / np.abs(line).max())[:, 0]
        return anderson_darling(along) - self.critical, halves + mean


def anderson_darling(values: Floats) -> float:
    """A² against a normal distribution of the values' own mean and variance, corrected for that."""
    n = len(values)
    scores = np.sort((values - values.mean()) / values.std(ddof=1))
    tails = log_ndtr(scores) + log_ndtr(-scores[::-1])
    statistic = -n - ((2 * np.arange(n) + 1) * tails).sum() / n
    return float(statistic * (1 + 4 / n - 25 / n**2))
