"""The longer steps of some initializers."""

import numpy as np

from algorithms._origin import far_origin, moved
from algorithms._types import Ints, Points
from algorithms.kernels.distances import squared_to
from algorithms.kernels.principal import project
from algorithms.spaces.cosine import directions


def centred_for_components(X: Points, count: int) -> Points:
    varying = int(np.count_nonzero(np.ptp(X, axis=0)))
    if count > varying:
        raise ValueError(
            f"Onoda's starts take one component per cluster, and {varying} varying columns cannot "
            f"give {count}. Choose another initializer."
        )
    near_zero: Points = moved(X, far_origin(X))
    return near_zero - near_zero.mean(axis=0)  # type: ignore[no-any-return]


def most_opposed_rows(X: Points, components: Points) -> Points:
    """Per component, the row of the lowest cosine with it. Its largest entry counts as positive."""
    largest = components[np.arange(len(components)), np.abs(components).argmax(axis=1)]
    cosines = project(directions(X)[:, : X.shape[1]], components * np.sign(largest)[:, None])
    return X[cosines.argmin(axis=0)]  # type: ignore[no-any-return]


def erisoglu_plane(X: Points) -> Points:
    """The column of the largest coefficient of variation, and the least correlated with it."""
    varying = X[:, np.ptp(X, axis=0) > 0]
    if varying.shape[1] < 2:
        return X
    deviations = varying - varying.mean(axis=0)
    spreads = deviations.std(axis=0)
    with np.errstate(divide="ignore"):
        main = int((spreads / np.abs(varying.mean(axis=0))).argmax())
    correlations = np.abs((deviations * deviations[:, [main]]).sum(axis=0)) / spreads
    correlations[main] = np.inf
    return np.ascontiguousarray(varying[:, [main, int(correlations.argmin())]])


def anomalous_patterns(X: Points) -> tuple[Points, Ints]:
    """Mirkin's clusters, in the order in which they are taken out: their means and their sizes.

    Each is 2-means from the farthest row left, in which the other centre stays at the mean of X.
    """
    to_mean = squared_to(X, X.mean(axis=0))
    means, sizes = [], []
    while len(X):
        farthest = to_mean.argmax()
        members, seen = (X[farthest] == X).all(axis=1), set()
        while members.any() and (pattern := np.packbits(members).tobytes()) not in seen:
            seen.add(pattern)
            kept, mean = members, X[members].mean(axis=0)
            members = squared_to(X, mean) < to_mean
        means.append(mean)
        sizes.append(kept.sum())
        X, to_mean = X[~kept], to_mean[~kept]
    return np.array(means), np.array(sizes)
