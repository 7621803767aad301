"""Data as the Gaussian mixtures see it."""

from algorithms._types import Points
from algorithms.kernels.principal import principal_axes, project


def standardised(X: Points, most_columns: int) -> Points:
    """Centred, of unit spread overall, and cut down to the first principal components."""
    X = X - X.mean(axis=0)
    X /= X.std() or 1
    if X.shape[1] > most_columns:
        X = project(X, principal_axes(X, most_columns))
    return X
