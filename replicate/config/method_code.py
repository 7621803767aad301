"""What a method's code says of it, and which of its parameters the user has set."""

from collections.abc import Collection
from inspect import Parameter
from typing import Any, NamedTuple

from replicate.config.functions import PARTITION, kind_of_function
from replicate.config.library import LLOYD_DEFAULTS
from replicate.config.programs import Program
from replicate.config.signatures import (
    SEED_NAMES,
    can_fit,
    clusterers_prefix,
    distance_parameter,
    is_estimator,
    is_function,
    k_parameter,
    parameters_named,
    settable,
    takes_any_keyword,
    unwrapped,
)
from replicate.config.specs import Kind, KUse, Parameters
from replicate.config.user_code import load_fresh
from replicate.config.values import check_keys
from replicate.errors import ReplicateError


class Code(NamedTuple):
    kind: Kind
    random: bool
    k: KUse
    takes_distance: bool
    changed: frozenset[str]  # the parameters that differ from the code's own defaults
    required: frozenset[str]  # those that have no default
    has_own_k: bool  # the user has set the parameter that would take the number of clusters


def _defaults(code: Any) -> Parameters:
    """As its class or function has them, before an estimator or a partial changed any."""
    if not is_estimator(code):
        return settable(unwrapped(code))
    accepted = settable(code)
    prefix = clusterers_prefix(accepted)
    clusterer = accepted["steps"][-1][1] if prefix else code
    return {prefix + name: default for name, default in settable(type(clusterer)).items()}


def _changed(code: Any, parameters: Parameters) -> frozenset[str]:
    """The clusterer's parameters that the user gave another value, in Python or in a config."""
    values = {**settable(code), **parameters}
    return frozenset(
        name
        for name, default in _defaults(code).items()
        if repr(values.get(name, default)) != repr(default)
    )


def _k_use(code: Any) -> KUse:
    accepted = settable(code)
    parameter = k_parameter(accepted)
    if parameter is None:
        return KUse.FOUND
    if accepted[parameter] is not None:
        return KUse.GIVEN
    # An estimator with None chooses k. A pipeline's step just has its class's default.
    has_default = clusterers_prefix(accepted) and _defaults(code)[parameter] is None
    return KUse.OPTIONAL if has_default or not is_estimator(code) else KUse.FOUND


def inspect_code(
    name: str,
    target: Any,
    declared: Kind | None,
    parameters: Parameters,
    varied: Collection[str],
    timeout: float | None,
) -> Code:
    """`varied` are the parameters in its grid and its search."""
    code = load_fresh(target)
    if is_function(code):
        kind = declared or kind_of_function(target, parameters, timeout)
    elif can_fit(code) and declared is not Kind.INITIALIZER:
        kind = Kind.CLUSTERER
    else:
        raise ReplicateError(
            f"{name} is no {declared or 'method'}. An initializer is a function that returns "
            "centres. A clusterer is one that returns labels, or a class with fit or fit_predict."
        )
    accepted, is_initializer = settable(code), kind is Kind.INITIALIZER
    if not takes_any_keyword(code):
        may_give_several = is_function(code) or isinstance(code, Program)
        ours = [*LLOYD_DEFAULTS] if is_initializer else [PARTITION] if may_give_several else []
        check_keys([*parameters, *varied], [*accepted, *ours], f"parameter of {name} called")
    changed, takes_k = _changed(code, parameters), k_parameter(accepted)
    # An estimator's n_clusters is replaced, as its seed is. Its k may well count neighbours.
    has_own_k = takes_k in (*parameters, *varied) or (takes_k == "k" and "k" in changed)
    return Code(
        kind=kind,
        random=bool(parameters_named(SEED_NAMES, accepted)),
        k=KUse.GIVEN if is_initializer else _k_use(code),
        takes_distance=not is_initializer and distance_parameter(accepted) is not None,
        changed=changed,
        required=frozenset(key for key, value in accepted.items() if value is Parameter.empty),
        has_own_k=has_own_k,
    )
