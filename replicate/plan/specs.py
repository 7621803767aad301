"""What a plan is made of."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from replicate.config.datasets import DataSpec
from replicate.names import digest


@dataclass(frozen=True, eq=False)
class Method:
    name: str  # with its point of the grid, if it has one
    family: str
    kind: str  # initializer or clusterer
    target: Any  # an import path, or an object passed from Python
    parameters: dict[str, Any]
    random: bool
    k: str  # given, optional or found
    source: str | None = None  # for the user's code: its file's digest, or "" if it has no file
    point: dict[str, Any] = field(default_factory=dict)
    note: str = ""
    reconstruction: bool = False
    tuned: bool = False
    title: str = ""
    aliases: Any = ()
    cite: Any = ()
    varies_by_processor: bool = False
    max_rows: int | None = None

    @property
    def is_users(self) -> bool:
        return self.source is not None

    @cached_property
    def key(self) -> str:
        target = self.target if isinstance(self.target, str) else id(self.target)
        return digest(self.name, self.kind, target, self.parameters, self.source)


@dataclass(frozen=True, eq=False)
class Metric:
    """A function of the labels, an attribute of the fitted model, a clock, or an excess."""

    name: str
    title: str
    target: Any = None
    inputs: tuple[str, ...] = ()
    attribute: str | None = None
    take: str | None = None
    clock: str | None = None
    excess_of: "Metric | None" = None
    better: str | None = None
    percent: bool = False
    per_class: bool = False
    needs_given_k: bool = False
    any_labelling: bool = False
    decimals: int | None = None
    significant: int = 6
    short: str = ""
    aliases: Any = ()
    variant_of: str | None = None
    bounds: Any = None
    skips_noise: bool = False
    max_rows: int | None = None
    is_users: bool = False

    @cached_property
    def key(self) -> str:
        """Names this metric's values in the store."""
        how = self.target, self.inputs, self.attribute, self.take, self.percent, self.per_class
        return f"{self.name}:{digest(how, self.any_labelling)[:8]}"

    def measures(self, column: str) -> bool:
        """A metric with several values has columns such as `class_accuracy.setosa`."""
        return column == self.name or column.startswith(f"{self.name}.")


@dataclass(frozen=True, eq=False)
class Cell:
    """One method on one data set."""

    data: DataSpec
    method: Method
    n_clusters: int | str | None  # None is the number of classes

    @cached_property
    def key(self) -> tuple[Any, ...]:
        return self.data.key, self.method.key, self.n_clusters


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    datasets: list[DataSpec]
    cells: list[Cell]
    metrics: list[Metric]
    repeats: int
    seed: int
    n_clusters: Any
    overridden: frozenset[str]
    title: str = ""
    paper: str | None = None
    note: str = ""
    layout: str = "methods"
    mean_row: bool | str = False
    repeat_deterministic: bool = False
    write_labels: bool = False
    draw: dict[str, dict[str, Any]] = field(default_factory=dict)

    @property
    def is_timed(self) -> bool:
        return any(metric.clock for metric in self.metrics)

    @cached_property
    def methods(self) -> dict[str, Method]:
        return {cell.method.name: cell.method for cell in self.cells}

    def runs_of(self, cell: Cell) -> int:
        return self.repeats if cell.method.random or self.repeat_deterministic else 1

    def resolved(self) -> dict[str, Any]:
        methods: dict[str, Any] = {}
        for cell in self.cells:
            method = cell.method
            fixed = {k: v for k, v in method.parameters.items() if k not in method.point}
            entry = methods.setdefault(method.family, dict(fixed))
            if changed := {key: value for key, value in fixed.items() if entry[key] != value}:
                entry.setdefault("per_dataset", {})[cell.data.name] = changed
            for key, value in method.point.items():
                if value not in entry.setdefault("grid", {}).setdefault(key, []):
                    entry["grid"][key].append(value)
        return {
            "datasets": [data.name for data in self.datasets],
            "methods": methods,
            "metrics": [metric.name for metric in self.metrics],
            "repeats": self.repeats,
            "seed": self.seed,
            "scale": self.datasets[0].scale,
            "n_clusters": self.n_clusters,
        }
