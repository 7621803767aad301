"""Tell what a metric's name stands for."""

from typing import Any

from replicate.config.library import Library
from replicate.config.values import check_keys
from replicate.errors import ReplicateError
from replicate.plan.specs import Metric
from replicate.user_code import is_ours, load_fresh, metric_inputs

_TAKEN = ("table", "dataset", "method", "repeat", "seed", "status", "n_clusters", "note")


def metric_spec(library: Library, name: str, item: Any) -> Metric:
    if name in _TAKEN:
        raise ReplicateError(f"'{name}' is a column of runs.csv. Give the metric another name.")
    named = isinstance(item, str) and (item in library.paths["metric"] or "." not in item)
    content = dict(library.get("metric", item)) if named else {"_target_": item}
    target = content.pop("_target_", None)
    check_keys(content, Metric, f"key in the metric {name} called")
    if target is None and not {"attribute", "clock", "excess_of"} & set(content):
        raise ReplicateError(f"The metric {name} needs a line such as '_target_: mymodule.score'.")
    if content.get("better") not in (None, "higher", "lower"):
        raise ReplicateError(f"In the metric {name}, better must be higher or lower.")
    if target is not None:
        content["is_users"] = not is_ours(target)
        if content["is_users"] or "inputs" not in content:
            code = load_fresh(target)
            content["inputs"] = content.get("inputs") or metric_inputs(name, code)
        check_keys(dict.fromkeys(content["inputs"]), ("X", "truth", "labels"), "metric input")
        content["inputs"] = tuple(content["inputs"])
    if base := content.get("excess_of"):
        content["excess_of"] = metric_spec(library, base, base)
    content.update(name=name, target=target, title=content.get("title", name))
    return Metric(**content)


def attribute_metrics(library: Library) -> list[Metric]:
    """The metrics that are read off a fitted model."""
    names = [name for name in library.paths["metric"] if "attribute" in library.get("metric", name)]
    return [metric_spec(library, name, name) for name in names]
