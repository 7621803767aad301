"""Find out from its parameters how to call a method or a metric."""

import inspect
from functools import partial
from typing import Any

from replicate.config.label_folders import LabelFolder
from replicate.config.programs import Program
from replicate.config.specs import Parameters
from replicate.errors import ReplicateError

SEED_NAMES = ("random_state", "seed", "rng")
K_NAMES = ("n_clusters", "k", "n_components")
_INPUT_NAMES = {
    "X": ("x", "data", "points"),
    "truth": ("truth", "labels_true", "y_true", "y", "classes"),
    "labels": ("labels", "labels_pred", "y_pred"),
}


def unwrapped(code: Any) -> Any:
    return code.func if isinstance(code, partial) else code


def is_class(code: Any) -> bool:
    """A class, perhaps with some arguments already bound."""
    return isinstance(unwrapped(code), type)


def can_fit(code: Any) -> bool:
    has_fit = hasattr(unwrapped(code), "fit") or hasattr(unwrapped(code), "fit_predict")
    return has_fit or isinstance(code, Program | LabelFolder)


def is_function(code: Any) -> bool:
    return callable(code) and not can_fit(code) and not is_class(code)


def is_estimator(code: Any) -> bool:
    """An object whose parameters have their values already."""
    return can_fit(code) and not is_class(code) and not isinstance(code, Program)


def settable(code: Any) -> Parameters:
    """The parameters of any kind of method, with their defaults or values."""
    if isinstance(code, Program):
        return code.defaults
    if is_estimator(code):
        return dict(code.get_params()) if hasattr(code, "get_params") else {}
    return {name: given.default for name, given in inspect.signature(code).parameters.items()}


def required(function: Any) -> list[str]:
    """The parameters after the first, which takes the data, that have no default."""
    others = list(inspect.signature(function).parameters.values())[1:]
    return [
        parameter.name
        for parameter in others
        if parameter.default is parameter.empty
        and parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    ]


def takes_any_keyword(code: Any) -> bool:
    if is_estimator(code) or isinstance(code, Program):
        return False
    parameters = inspect.signature(code).parameters.values()
    return any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters)


def parameters_named(names: tuple[str, ...], accepted: Parameters) -> list[str]:
    """The parameters, a pipeline's included, that go by the first of `names` that any does."""
    for name in names:
        if found := [key for key in accepted if key.rpartition("__")[2] == name]:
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


def seeds_for(accepted: Parameters, seed: int) -> dict[str, Any]:
    import numpy as np

    names = parameters_named(SEED_NAMES, accepted)
    return {name: np.random.default_rng(seed) if name == "rng" else seed for name in names}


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
