"""Neighbours, nearest denser rows and spanning trees under a distance, in linear memory."""

from typing import Any

from algorithms._types import Points
from algorithms._validation import check_choice, points_for
from algorithms.spaces.cosine import CosineSpace, directions
from algorithms.spaces.euclidean import EuclideanSpace
from algorithms.spaces.space import Space

__all__ = ["Space", "embedded", "rows_for", "space_of"]

_SPACES = {"euclidean": EuclideanSpace, "cosine": CosineSpace, "manhattan": Space}


def embedded(X: Points, metric: str) -> Points:
    """The rows as `space_of` takes them. Rows at no distance from each other become equal."""
    return directions(X) if check_choice("metric", metric, _SPACES) == "cosine" else X


def rows_for(estimator: Any, X: Any, minmax: bool = False) -> Points:
    """Validate X for an estimator's `fit`, and embed it for the estimator's `metric`."""
    X = points_for(estimator, X, keep_origin=estimator.metric == "cosine")
    if minmax:
        X = X - X.min(axis=0)
        widths = X.max(axis=0)
        X /= widths + (widths == 0)
    return embedded(X, estimator.metric)


def space_of(points: Points, metric: str) -> Space:
    return _SPACES[metric](points)
