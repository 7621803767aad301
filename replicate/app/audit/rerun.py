"""Write the protocol that was found as ordinary experiments."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from replicate.analysis.audit.result import CellResult
from replicate.analysis.audit.trials import Trial
from replicate.app.audit.subjects import Subjects
from replicate.config.reading import READING_KEYS
from replicate.config.yaml_files import Node

NAME = "protocol"


@dataclass(eq=False)
class _Part:
    """As much as one experiment can hold: per data set one scaling and k, and each method once."""

    trials: dict[str, list[Trial]] = field(default_factory=dict)  # by version of the data
    metrics: dict[str, None] = field(default_factory=dict)

    def takes(self, trial: Trial) -> bool:
        return all(_can_share(trial, other) for other in self.trials.get(trial.version, ()))


def _can_share(a: Trial, b: Trial) -> bool:
    is_same_k = a.n_clusters == b.n_clusters or a.finds_k or b.finds_k
    is_same_runs = a.runs == b.runs or not (a.random and b.random)
    is_same_table = a.scale == b.scale and a.shuffled == b.shuffled and is_same_k and is_same_runs
    return a == b or (is_same_table and a.method != b.method)


def _for_dataset(trials: Sequence[Trial], subjects: Subjects) -> Node:
    content: Node = {"methods": [trial.method for trial in trials], "scale": trials[0].scale}
    for trial in trials:
        if trial.n_clusters:
            content["n_clusters"] = trial.n_clusters
        if trial.random:
            content["repeats"] = trial.runs
        if trial.shuffled:
            content["shuffle"] = True
        if trial.parameters:
            kind = subjects.methods[trial.method].kind.value
            content.setdefault(kind, {})[trial.method] = dict(trial.parameters)
    return content


def _experiment(part: _Part, subjects: Subjects) -> Node:
    job = subjects.job
    methods = {trial.method: None for trials in part.trials.values() for trial in trials}
    return {
        "title": "The protocol that the audit found",
        "datasets": list(part.trials),
        "methods": list(methods),
        "metrics": list(part.metrics),
        **{key: job.values[key] for key in ("seed", *READING_KEYS) if key in job.overridden},
        "per_dataset": {name: _for_dataset(own, subjects) for name, own in part.trials.items()},
    }


def _has_plain_names(trial: Trial, metric: str, subjects: Subjects) -> bool:
    """An object from Python cannot be written into a file."""
    names = {"datasets": trial.version, "methods": trial.method, "metrics": metric}
    items = [(name, subjects.item(key, name)) for key, name in names.items()]
    return all(isinstance(item, str) and item == name for name, item in items)


def experiments_for(results: Sequence[CellResult], subjects: Subjects) -> dict[str, Node]:
    """By name. They hold the trial behind each cell's measured value."""
    shown = [
        (ruling.candidate.trial, ruling.reading)
        for ruling in (result.ruling for result in results)
        if ruling and ruling.candidate and ruling.reading
    ]
    parts: list[_Part] = []
    for trial, reading in shown:
        if not _has_plain_names(trial, reading.metric, subjects):
            continue
        trial = replace(trial, meaning=trial.method)
        holding = (part for part in parts if trial in part.trials.get(trial.version, ()))
        part = next(holding, None) or next((each for each in parts if each.takes(trial)), None)
        if part is None:
            parts.append(part := _Part())
        if trial not in part.trials.setdefault(trial.version, []):
            part.trials[trial.version].append(trial)
        part.metrics[reading.name] = None
    if len(parts) <= 1:
        return {NAME: _experiment(parts[0], subjects)} if parts else {}
    named = {f"{NAME}_{at}": _experiment(part, subjects) for at, part in enumerate(parts, 1)}
    return {NAME: {"include": list(named)}, **named}
