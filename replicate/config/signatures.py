"""Find out from its parameters how to call a method or a metric."""

import inspect
from functools import partial
from typing import Any, NamedTuple

from replicate.config.specs import Kind, KUse, Parameters
from replicate.errors import ReplicateError

SEED_NAMES = ("random_state", "seed", "rng")
K_NAMES = ("n_clusters", "k", "n_components")
_INPUT_NAMES = {
    "X": ("x", "data", "points"),
    "truth": ("truth", "labels_true", "y_true", "y", "classes"),
    "labels": ("labels", "labels_pred", "y_pred"),
}


class Description(NamedTuple):
    kind: Kind
    random: bool
    k: KUse
    takes_distance: bool


def _unwrapped(code: Any) -> Any:
    return code.func if isinstance(code, partial) else code


def is_class(code: Any) -> bool:
    """A class, perhaps with some arguments already bound."""
    return isinstance(_unwrapped(code), type)


def _is_clusterer(code: Any) -> bool:
    return hasattr(_unwrapped(code), "fit") or hasattr(_unwrapped(code), "fit_predict")


def settable(code: Any) -> Parameters:
    """The parameters of a function, class or estimator, with their defaults or values."""
    if _is_clusterer(code) and not is_class(code):
        return dict(code.get_params()) if hasattr(code, "get_params") else {}
    return {name: each.default for name, each in inspect.signature(code).parameters.items()}


def takes_any_keyword(code: Any) -> bool:
    if _is_clusterer(code) and not is_class(code):
        return False
    parameters = inspect.signature(code).parameters.values()
    return any(each.kind is each.VAR_KEYWORD for each in parameters)


def parameters_named(names: tuple[str, ...], accepted: Parameters) -> list[str]:
    """The parameters, a pipeline's included, that go by the first of `names` that any does."""
    for name in names:
        if found := [each for each in accepted if each.rpartition("__")[2] == name]:
            return found
    return []


def clusterers_prefix(accepted: Parameters) -> str:
    """What the clusterer's parameters start with: in a pipeline, the name of its last step."""
    steps = accepted.get("steps")
    return f"{steps[-1][0]}__" if isinstance(steps, list) else ""


def k_parameter(accepted: Parameters) -> str | None:
    """The parameter for the number of clusters."""
    names = (clusterers_prefix(accepted) + name for name in K_NAMES)
    return next((name for name in names if name in accepted), None)


def distance_parameter(accepted: Parameters) -> str | None:
    name = f"{clusterers_prefix(accepted)}metric"
    return name if name in accepted else None


def _defaults(code: Any) -> Parameters:
    """As its class or function has them, before an estimator or a partial changed any."""
    if is_class(code) or not _is_clusterer(code):
        return settable(_unwrapped(code))
    accepted = settable(code)
    prefix = clusterers_prefix(accepted)
    clusterer = accepted["steps"][-1][1] if prefix else code
    return {prefix + name: default for name, default in settable(type(clusterer)).items()}


def changed_from_defaults(code: Any, configured: Parameters) -> set[str]:
    """The clusterer's parameters that the user gave another value, in Python or in a config."""
    values = {**settable(code), **configured}
    return {
        name
        for name, default in _defaults(code).items()
        if repr(values.get(name, default)) != repr(default)
    }


def describe_method(name: str, code: Any, expected: Kind | None) -> Description:
    kind = Kind.CLUSTERER if _is_clusterer(code) else Kind.INITIALIZER
    if not (_is_clusterer(code) or callable(code)) or expected not in (None, kind):
        raise ReplicateError(
            f"{name} is no {expected or 'method'}. An initializer is a function "
            "f(X, n_clusters, random_state=None); a clusterer is a class with fit or fit_predict."
        )
    accepted, k = settable(code), KUse.GIVEN
    if kind is Kind.CLUSTERER:
        parameter = k_parameter(accepted)
        if parameter is None:
            k = KUse.FOUND
        elif accepted[parameter] is None:
            # An estimator with None chooses k. A pipeline's step just has its class's default.
            has_default = clusterers_prefix(accepted) and _defaults(code)[parameter] is None
            k = KUse.OPTIONAL if is_class(code) or has_default else KUse.FOUND
    is_random = bool(parameters_named(SEED_NAMES, accepted))
    takes_distance = kind is Kind.CLUSTERER and distance_parameter(accepted) is not None
    return Description(kind, is_random, k, takes_distance)


def metric_inputs(name: str, code: Any) -> list[str]:
    """Which of X, truth and labels a metric takes, by the names of its parameters."""
    roles = {alias: role for role, aliases in _INPUT_NAMES.items() for alias in aliases}
    defaults = settable(code) if callable(code) else {"": inspect.Parameter.empty}
    needed = [p for p, default in defaults.items() if default is inspect.Parameter.empty]
    needed = [p.lower() for p in needed if p not in ("args", "kwargs", "kwds")]
    if not needed or not set(needed) <= set(roles):
        raise ReplicateError(
            f"The metric {name} must be a function whose parameters are named X, truth or labels."
        )
    return [roles[parameter] for parameter in needed]
