"""Make up papers: real runs of independent code, under a protocol that the table does not state."""

import math
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from benchmarks.audit_methods import BASELINES, METRICS, Array, Fit, own_method

OWN = "Proposed"
DATASETS = {
    **{name: name.capitalize() for name in ("iris", "wine", "glass", "ecoli", "seeds", "zoo")},
    **{name: name.capitalize() for name in ("ionosphere", "sonar", "dermatology", "thyroid")},
    **{name: name.capitalize() for name in ("vehicle", "haberman", "banknote", "yeast", "flame")},
    **{name: name.capitalize() for name in ("jain", "spiral", "pathbased", "compound")},
    "aggregation": "Aggregation",
    "iris_fisher": "Iris",
    "wdbc": "WDBC",
    "sipu/r15": "R15",
    "sipu/a1": "A1",
    "segmentation": "Segmentation",
    "dermatology+filled": "Dermatology",
}
_POPULAR = ("kmeans", "dbscan", "density_peaks", "spectral")  # drawn four times as often
_SLOW, _MOST_ROWS_IF_SLOW = ("affinity_propagation", "optics"), 900
_KNOWN_CELLS = 50
_ALTERED_SHARE = 0.15
_SMALLEST_CHANGE, _LARGEST_CHANGE = 0.01, 0.06

Loader = Callable[[str], tuple[Array, Array]]


@dataclass(frozen=True)
class Hidden:
    """The protocol."""

    scale: str
    average_method: str
    noise: str
    statistic: str
    runs: int
    states_statistic: bool
    tunes_each_metric: bool
    own_is_random: bool
    digits: int
    percent: bool
    cuts_off: bool


@dataclass(frozen=True)
class PrintedValue:
    dataset: str  # as printed
    method: str
    metric: str
    text: str
    spread: str
    family: str  # our name for the method, or OWN
    is_altered: bool


@dataclass(frozen=True)
class Paper:
    seed: int
    hidden: Hidden
    caption: str
    values: tuple[PrintedValue, ...]


def _pick(rng: np.random.Generator, options: Sequence[Any]) -> Any:
    return options[rng.integers(len(options))]


def _hidden(rng: np.random.Generator) -> Hidden:
    return Hidden(
        scale=_pick(rng, ["none", "none", "minmax", "minmax", "zscore", "zscore_sample"]),
        average_method=_pick(rng, ["arithmetic", "arithmetic", "geometric", "max"]),
        noise=_pick(rng, ["cluster"] * 4 + ["singletons", "dropped"]),
        statistic=_pick(rng, ["mean", "mean", "best", "single"]),
        runs=_pick(rng, [10, 10, 20, 30]),
        states_statistic=rng.random() < 0.4,
        tunes_each_metric=rng.random() < 0.15,
        own_is_random=rng.random() < 0.4,
        digits=_pick(rng, [2, 3, 3, 4, 4, 4]),
        percent=rng.random() < 0.25,
        cuts_off=rng.random() < 0.15,
    )


def _scaled(X: Array, scale: str) -> Array:
    if scale == "none":
        return X
    if scale == "minmax":
        return (X - X.min(axis=0)) / np.where(np.ptp(X, axis=0) > 0, np.ptp(X, axis=0), 1)
    deviation = X.std(axis=0, ddof=int(scale == "zscore_sample"))
    return (X - X.mean(axis=0)) / np.where(deviation > 1e-12, deviation, 1)


def _scores(truth: Array, labels: Array, names: Sequence[str], hidden: Hidden, noise: str) -> Array:
    is_noise = labels == -1
    if noise == "singletons":
        labels = np.where(is_noise, labels.max() + 1 + np.arange(len(labels)), labels)
    elif noise == "dropped" and not is_noise.all():
        truth, labels = truth[~is_noise], labels[~is_noise]
    options = {name: {"average_method": hidden.average_method} for name in ("nmi", "ami")}
    return np.array([METRICS[name][1](truth, labels, **options.get(name, {})) for name in names])


def _reported(
    runs: Sequence[Array], truth: Array, names: Sequence[str], hidden: Hidden, is_random: bool
) -> tuple[Array, Array | None]:
    """The values and their spreads. `runs` are over seeds if it is random, else over settings."""
    scores = np.array([_scores(truth, each, names, hidden, hidden.noise) for each in runs])
    if is_random and hidden.statistic == "mean":
        return scores.mean(axis=0), scores.std(axis=0)
    if hidden.tunes_each_metric and hidden.noise != "dropped":
        return scores.max(axis=0), None
    merit = [_scores(truth, each, ["ari"], hidden, "cluster")[0] for each in runs]
    return scores[np.argmax(merit)], None


def _printed(value: float, hidden: Hidden) -> str:
    units = value * 10**hidden.digits
    units = math.trunc(round(units, 6)) if hidden.cuts_off else round(units)
    decimals = hidden.digits - 2 * hidden.percent
    return f"{units / 10**decimals:z.{decimals}f}"


def _altered(value: float, rng: np.random.Generator) -> float:
    change = rng.uniform(_SMALLEST_CHANGE, _LARGEST_CHANGE) * _pick(rng, [-1, 1])
    if 0 <= value + change <= 1:
        return value + change
    return value - abs(change) if value > 0.5 else value + abs(change)


def _caption(hidden: Hidden, metrics: Sequence[str]) -> str:
    words = {"mean": "Mean of {} runs.", "best": "Best of {} runs.", "single": ""}
    stated = words[hidden.statistic].format(hidden.runs) * hidden.states_statistic
    unit = " (%)" * hidden.percent
    return f"Clustering results by {', '.join(metrics)}{unit}. {stated}".strip()


def _runs_of(
    fits: list[Fit], X: Array, k: int, seeds: Sequence[int], is_random: bool
) -> list[Array]:
    if is_random:
        return [fits[0](X, k, seed) for seed in seeds]
    return [fit(X, k, seeds[0]) for fit in fits]


def make_paper(seed: int, load: Loader) -> Paper:
    """About 50 cells of known methods, and its own. Every second paper has altered ones."""
    rng = np.random.default_rng(seed)
    hidden = _hidden(rng)
    metrics = [str(each) for each in rng.choice(list(METRICS), _pick(rng, [1, 2, 3, 3]), False)]
    odds = np.array([4 if name in _POPULAR else 1 for name in BASELINES])
    families = rng.choice(list(BASELINES), rng.integers(4, 7), False, odds / odds.sum()).tolist()
    ways = {name: _pick(rng, BASELINES[name][2]) for name in families}
    method_names = {name: _pick(rng, BASELINES[name][0]) for name in families} | {OWN: OWN}
    metric_names = [_pick(rng, METRICS[name][0]) for name in metrics]
    n_datasets = round(_KNOWN_CELLS / len(metrics) / len(families))
    by_title = {DATASETS[name]: str(name) for name in rng.permutation(list(DATASETS))}
    shows_spread = hidden.states_statistic and rng.random() < 0.5
    values = []
    for title, name in list(by_title.items())[:n_datasets]:
        raw, truth = load(name)
        X, k = _scaled(raw, hidden.scale), int(truth.max()) + 1
        for family in method_names:
            n_runs = 1 if hidden.statistic == "single" else hidden.runs
            seeds = rng.integers(2**31, size=n_runs).tolist()
            if family in _SLOW and len(X) > _MOST_ROWS_IF_SLOW:
                continue
            with warnings.catch_warnings(action="ignore"):
                if family == OWN:
                    is_random = hidden.own_is_random
                    runs = [own_method(truth, each) for each in seeds[: None if is_random else 1]]
                else:
                    is_random = BASELINES[family][1]
                    runs = _runs_of(list(ways[family](X)), X, k, seeds, is_random)
                scores, spreads = _reported(runs, truth, metrics, hidden, is_random)
            for at, metric in enumerate(metric_names):
                is_altered = seed % 2 == 1 and rng.random() < _ALTERED_SHARE
                text = _printed(_altered(scores[at], rng) if is_altered else scores[at], hidden)
                spread = (
                    _printed(spreads[at], hidden) if shows_spread and spreads is not None else ""
                )
                names = title, method_names[family], metric
                values.append(PrintedValue(*names, text, spread, family, is_altered))
    return Paper(seed, hidden, _caption(hidden, metric_names), tuple(values))
