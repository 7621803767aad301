"""Build a method's estimator, and fit it."""

import copy
import warnings
from collections.abc import Callable
from functools import cached_property
from typing import Any

from sklearn.base import BaseEstimator, clone
from sklearn.utils import get_tags

from algorithms import KMeans, initializers
from replicate.config.functions import PARTITION, Initializer, holds_labels
from replicate.config.library import LLOYD_DEFAULTS
from replicate.config.programs import Program
from replicate.config.signatures import (
    distance_parameter,
    is_class,
    is_function,
    k_parameter,
    required,
    seeds_for,
    settable,
)
from replicate.config.specs import EUCLIDEAN, Kind, KUse, Method, Parameters
from replicate.config.user_code import load
from replicate.errors import ReplicateError, listing
from replicate.runs.batch import Labels
from replicate.runs.programs import ProgramModel
from replicate.runs.returned import count_clusters, labels_returned


class _FunctionModel:
    """A function that returns labels."""

    def __init__(self, function: Any, options: Parameters, partition: int | None) -> None:
        self._function, self._options, self._partition = function, options, partition
        if unset := [name for name in required(function) if name not in options]:
            raise ReplicateError(
                f"It needs a value for {listing(unset)}. Set that as a parameter. If it is the "
                "number of clusters, call it n_clusters, in a function of your own if need be."
            )

    def fit_predict(self, X: Any) -> Labels:
        return labels_returned(self._function(X, **self._options), len(X), self._partition)


class Builder:
    """Makes a fresh estimator per run. Everything that can be looked up once, is."""

    def __init__(self, method: Method, n_clusters: int | None) -> None:
        self._method, self._n_clusters = method, n_clusters
        self._code = load(method.target)
        self._accepted = settable(self._code)
        self._options = dict(method.parameters)
        self._lloyd_options = {}
        self._k_name = None if method.k is KUse.FOUND else k_parameter(self._accepted)
        if method.kind is Kind.INITIALIZER:
            self._lloyd_options = {name: self._options.pop(name) for name in LLOYD_DEFAULTS}
        elif self._k_name:
            self._options[self._k_name] = n_clusters
        if method.distance != EUCLIDEAN and (name := distance_parameter(self._accepted)):
            self._options[name] = method.distance

    def initialize(self, X: Any, n_clusters: int, random_state: int) -> Any:
        options = {**self._options, **seeds_for(self._accepted, random_state)}
        return self._initializer(X, n_clusters, options)

    @cached_property
    def _initializer(self) -> Initializer:
        return Initializer(self._code)

    def _centres(self, X: Any, n_clusters: int, random_state: int) -> Any:
        returned = self.initialize(X, n_clusters, random_state)
        is_centres = getattr(returned, "shape", None) == (n_clusters, X.shape[1])
        if not is_centres and len(X) > n_clusters and holds_labels(returned, len(X)):
            raise ReplicateError(
                "It ran as an initializer, but returned labels. Select it as in "
                f"clusterer={self._method.name}, or give it a YAML file in clusterer/."
            )
        return returned

    def warn_of_other_k(self, labels: Labels) -> None:
        """Authors' code often calls its number of neighbours k."""
        is_doubtful = self._k_name == "k" and self._method.kind is Kind.CLUSTERER
        if is_doubtful and self._n_clusters and count_clusters(labels) != self._n_clusters:
            warnings.warn(
                f"Its k was set to the number of clusters, {self._n_clusters}, but it found "
                "another. If k means something else, give it a value.",
                stacklevel=1,
            )

    def takes_sparse(self) -> bool:
        """A user's class may inherit scikit-learn's tag for that without living up to it."""
        model = None if self._method.is_users else self.build(0)
        if not isinstance(model, BaseEstimator) or callable(getattr(model, "init", None)):
            return False
        return bool(get_tags(model).input_tags.sparse)

    def build(self, seed: int) -> Any:
        if self._method.kind is Kind.INITIALIZER:
            init: str | Callable[..., Any] = self._centres
            name = getattr(self._code, "__name__", "")
            if getattr(initializers, name, None) is self._code and not self._options:
                init = name  # by name, KMeans neither copies nor checks the data again
            return KMeans(self._n_clusters or 0, init, random_state=seed, **self._lloyd_options)
        options = {**seeds_for(self._accepted, seed), **self._options}
        if isinstance(self._code, Program) or is_function(self._code):
            partition = None if PARTITION in self._accepted else options.pop(PARTITION, None)
            if isinstance(self._code, Program):
                return ProgramModel(self._code, options, self._n_clusters, partition)
            return _FunctionModel(self._code, options, partition)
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
