"""Build a method's estimator, and get checked labels out of it."""

import copy
import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.utils import get_tags

from algorithms import KMeans, initializers
from replicate.config.library import LLOYD_DEFAULTS
from replicate.config.signatures import (
    K_NAMES,
    SEED_NAMES,
    distance_parameter,
    is_class,
    k_parameter,
    parameters_named,
    settable,
)
from replicate.config.specs import EUCLIDEAN, Kind, KUse, Method, Parameters
from replicate.config.user_code import load
from replicate.errors import ReplicateError
from replicate.runs.batch import Labels


class Builder:
    """Makes a fresh estimator per run. Everything that can be looked up once, is."""

    def __init__(self, method: Method, n_clusters: int | None) -> None:
        self._method, self._n_clusters = method, n_clusters
        self._code = load(method.target)
        self._accepted = settable(self._code)
        self._seed_names = parameters_named(SEED_NAMES, self._accepted)
        self._options = dict(method.parameters)
        self._lloyd_options = {}
        if method.kind is Kind.INITIALIZER:
            self._lloyd_options = {name: self._options.pop(name) for name in LLOYD_DEFAULTS}
        elif method.k is not KUse.FOUND and (name := k_parameter(self._accepted)):
            self._options[name] = n_clusters
        if method.distance != EUCLIDEAN and (name := distance_parameter(self._accepted)):
            self._options[name] = method.distance

    def _seeds(self, seed: int) -> Parameters:
        return {
            name: np.random.default_rng(seed) if name == "rng" else seed
            for name in self._seed_names
        }

    def initialize(self, X: Any, n_clusters: int, random_state: int) -> Any:
        options = {**self._options, **self._seeds(random_state)}
        if names := parameters_named(K_NAMES, self._accepted):
            parameter = inspect.signature(self._code).parameters[names[0]]
            if parameter.kind is not parameter.POSITIONAL_ONLY:
                return self._code(X, **{names[0]: n_clusters}, **options)
        unfilled = set(self._accepted) - set(options)
        arguments = (X, n_clusters) if len(unfilled) > 1 else (X,)
        return self._code(*arguments, **options)

    def takes_sparse(self) -> bool:
        """A user's class may inherit scikit-learn's tag for that without living up to it."""
        model = None if self._method.is_users else self.build(0)
        if not isinstance(model, BaseEstimator) or callable(getattr(model, "init", None)):
            return False
        return bool(get_tags(model).input_tags.sparse)

    def build(self, seed: int) -> Any:
        if self._method.kind is Kind.INITIALIZER:
            init: str | Callable[..., Any] = self.initialize
            name = getattr(self._code, "__name__", "")
            if getattr(initializers, name, None) is self._code and not self._options:
                init = name  # by name, KMeans neither copies nor checks the data again
            return KMeans(self._n_clusters or 0, init, random_state=seed, **self._lloyd_options)
        options = {**self._seeds(seed), **self._options}
        if is_class(self._code):
            return self._code(**options)
        if hasattr(self._code, "get_params"):
            return clone(self._code).set_params(**options)
        return copy.deepcopy(self._code)


def fit_labels(model: Any, X: Any) -> Any:
    if hasattr(model, "fit_predict"):
        return model.fit_predict(X)
    model.fit(X)
    if hasattr(model, "labels_"):
        return model.labels_
    if hasattr(model, "predict"):
        return model.predict(X)
    raise ReplicateError("A clusterer needs fit_predict, labels_ or predict; this has none.")


def checked_labels(given: Any, n_rows: int) -> Labels:
    """Whole numbers, one per row. Text labels are numbered."""
    labels = np.asarray(given)
    if labels.shape != (n_rows,):
        found = f"an array of shape {labels.shape}" if labels.ndim else repr(given)
        raise ReplicateError(f"A clusterer must give {n_rows} labels, one per row, not {found}.")
    if labels.dtype.kind in "OUS":
        return np.unique(labels.astype(str), return_inverse=True)[1].astype(np.int64)
    if labels.dtype.kind == "f" and (not np.isfinite(labels).all() or (labels % 1).any()):
        raise ReplicateError("A clusterer's labels must be whole numbers, with -1 for noise.")
    return labels.astype(np.int64)
