"""The settings of a method that are worth trying."""

from dataclasses import replace
from inspect import Parameter
from numbers import Integral, Real
from typing import Any

from replicate.config.library import LLOYD_DEFAULTS
from replicate.config.signatures import (
    K_NAMES,
    SEED_NAMES,
    clusterers_prefix,
    is_function,
    k_parameter,
    parameters_named,
    settable,
)
from replicate.config.specs import Kind, KUse, Method, Parameters
from replicate.config.user_code import load

_FACTORS = (1 / 4, 1 / 2, 1, 2, 4)
_FROM_ZERO_WHOLE, _FROM_ZERO = [0, 1, 2, 4, 8], [0.0, 0.01, 0.03, 0.1, 0.3]
# These say how long or how loudly a method works, and not what it looks for.
_NOT_VARIED = (
    *("n_clusters", *SEED_NAMES, *LLOYD_DEFAULTS),
    *("verbose", "verbose_interval", "n_jobs", "leaf_size"),
)


def is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def values_around(value: Any) -> list[Any]:
    """From a quarter to four times the value. A share's odds change so, which keeps it below 1."""
    if isinstance(value, Integral):
        scaled = {round(int(value) * factor) for factor in _FACTORS} - {0}
        return sorted(scaled) or _FROM_ZERO_WHOLE
    if value == 0:
        return _FROM_ZERO
    others = [value * factor for factor in _FACTORS if factor != 1]
    if 0 < value < 1:
        odds = [other / (1 - value) for other in others]
        others = [ratio / (1 + ratio) for ratio in odds]
    return sorted({value, *(float(f"{other:.3g}") for other in others)})


def given_values(method: Method) -> Parameters:
    """Its parameters as it runs. A bundled method's file lists those that matter."""
    if method.is_bundled:
        return method.parameters
    code = load(method.target)
    defaults = dict(settable(code))
    if is_function(code):  # the first takes the data, and an initializer's second may take k
        has_unnamed_k = method.kind is Kind.INITIALIZER and not parameters_named(K_NAMES, defaults)
        defaults = dict(list(defaults.items())[2 if has_unnamed_k else 1 :])
    return {**defaults, **method.parameters}


def _told_k(method: Method, given: Parameters) -> str | None:
    """The parameter that gets the number of clusters. Any other `k` means something else."""
    return None if method.k is KUse.FOUND else k_parameter(given)


def ranges_around(method: Method) -> dict[str, list[Any]]:
    """For each numeric parameter of the clusterer, a range around the value that it has."""
    given = given_values(method)
    return {
        name: values_around(value)
        for name, value in given.items()
        if is_number(value)
        and name.startswith(clusterers_prefix(given))
        and name != _told_k(method, given)
        and abs(value) < float("inf")
        and name.rpartition("__")[2] not in _NOT_VARIED
    }


def free_parameters(method: Method) -> list[str]:
    """Those that a number printed beside its result may stand for."""
    if method.search.hinted or method.is_bundled:
        return list(method.search.hinted)
    given = given_values(method)
    required = [name for name, value in given.items() if value is Parameter.empty]
    not_free = (_told_k(method, given), "args", "kwargs", *SEED_NAMES)
    return [*ranges_around(method), *(name for name in required if name not in not_free)]


def with_parameters(method: Method, changes: Parameters) -> Method:
    """With the same seeds, so that only the parameters tell its runs from the method's."""
    parameters = {**method.parameters, **changes}
    return replace(method, parameters=parameters, off_grid=method.as_given.parameters)
