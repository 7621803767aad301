"""Call a user's function, and find out whether it gives centres or labels."""

import inspect
import os
import sys
import warnings
from contextlib import suppress
from typing import Any

from replicate.config.library import LLOYD_DEFAULTS
from replicate.config.lifeline import end_with_parent, kill_with_children
from replicate.config.signatures import K_NAMES, parameters_named, required, seeds_for, settable
from replicate.config.specs import Kind, Parameters
from replicate.config.user_code import load

PARTITION = "partition"  # the parameter that chooses among the labellings that a function returns
_MOST_PROBE_SECONDS = 30
_PROBE_ROWS, _PROBE_COLUMNS, _PROBE_CLUSTERS = 120, 5, 3
_PROBE_VALUE = 5  # of a parameter that has none yet


class Initializer:
    """Calls a function as one. With no parameter named for it, k comes second."""

    def __init__(self, function: Any) -> None:
        self._function, self._parameters = function, inspect.signature(function).parameters
        self._k_names = [
            name
            for name in parameters_named(K_NAMES, self._parameters)
            if self._parameters[name].kind is not inspect.Parameter.POSITIONAL_ONLY
        ]

    def __call__(self, X: Any, n_clusters: int, options: Parameters) -> Any:
        if self._k_names:
            return self._function(X, **{self._k_names[0]: n_clusters}, **options)
        unfilled = set(self._parameters) - set(options)
        arguments = (X, n_clusters) if len(unfilled) > 1 else (X,)
        return self._function(*arguments, **options)


def holds_labels(returned: Any, n_rows: int) -> bool:
    """Whether it, or an item of it as a tuple, has an entry for each row."""
    items = [returned, *returned] if isinstance(returned, tuple) else [returned]
    shapes = ([len(x)] if isinstance(x, list | tuple) else getattr(x, "shape", ()) for x in items)
    return any(n_rows in shape for shape in shapes)


def _probe(
    target: Any, parameters: Parameters, answers: Any, lifeline: Any, parents_end: Any
) -> None:
    """In a process of its own, which says nothing if the function fails."""
    parents_end.close()  # of the lifeline, which a fork has copied
    end_with_parent(lifeline)
    silence = os.open(os.devnull, os.O_WRONLY)
    for stream in 1, 2:
        os.dup2(silence, stream)
    with suppress(BaseException):
        import numpy as np
        from threadpoolctl import threadpool_limits

        function = load(target)
        accepted = settable(function)
        ours = {PARTITION, *LLOYD_DEFAULTS} - {*required(function)}
        not_options = {*parameters_named(K_NAMES, accepted), *ours}
        k_comes_second = not parameters_named(K_NAMES, accepted)
        unset = [name for name in required(function) if name not in parameters]
        options = dict.fromkeys(unset[1:] if k_comes_second else unset, _PROBE_VALUE)
        options |= parameters
        options = {name: value for name, value in options.items() if name not in not_options}
        groups = np.arange(_PROBE_ROWS)[:, None] % _PROBE_CLUSTERS
        X = groups + np.random.default_rng(0).random((_PROBE_ROWS, _PROBE_COLUMNS)) / 2
        with threadpool_limits(1):  # OpenMP's threads do not survive a fork
            options |= seeds_for(accepted, 0)
            returned = Initializer(function)(X, _PROBE_CLUSTERS, options)
        answers.send(Kind.CLUSTERER if holds_labels(returned, _PROBE_ROWS) else Kind.INITIALIZER)
    os._exit(0)


def _probed_kind(target: Any, parameters: Parameters, seconds: float) -> Kind | None:
    if sys.platform == "linux":  # where a fork is safe, and takes milliseconds
        from multiprocessing import get_context

        context: Any = get_context("fork")
    else:
        from joblib.externals.loky.backend import get_context

        context = get_context("loky")
    answers, their_end = context.Pipe(duplex=False)
    lifeline = context.Pipe(duplex=False)
    process = context.Process(target=_probe, args=(target, parameters, their_end, *lifeline))
    try:
        with warnings.catch_warnings(action="ignore"):  # of a fork beside other threads
            process.start()
        their_end.close()
        return Kind(answers.recv()) if answers.poll(seconds) else None
    except Exception:
        return None
    finally:
        if process.pid is not None:
            kill_with_children(process)


def kind_of_function(target: Any, parameters: Parameters, timeout: float | None) -> Kind:
    """By what it returns for a few made-up rows. If that fails, by whether it can be told k."""
    seconds = min(timeout or _MOST_PROBE_SECONDS, _MOST_PROBE_SECONDS)
    if kind := _probed_kind(target, parameters, seconds):
        return kind
    function = load(target)
    unset = set(required(function)) - set(parameters)
    takes_k = parameters_named(K_NAMES, settable(function)) or unset
    return Kind.INITIALIZER if takes_k else Kind.CLUSTERER
