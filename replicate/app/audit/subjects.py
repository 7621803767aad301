"""What a printed table's names stand for: our metrics, methods and data."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from replicate.analysis.audit.arithmetic import ClassSizes, class_sizes_of
from replicate.analysis.audit.candidates import Reading
from replicate.analysis.audit.entries import Entry, Scoring, entries_of
from replicate.analysis.audit.premises import Nature
from replicate.analysis.decision import Decision, Verdict
from replicate.app.plan import Plan
from replicate.config.compose import Composed
from replicate.config.datasets import DataSpec, versions
from replicate.config.metrics import metric_spec
from replicate.config.preparation import SCALINGS
from replicate.config.search import search_of
from replicate.config.specs import Better, KUse, Method, Metric, NoiseRule, Parameters, Table
from replicate.config.tables import TablePlanner, named
from replicate.data.dataset import Dataset
from replicate.data.load import load
from replicate.data.sources import Finder
from replicate.errors import DataUnavailableError
from replicate.published.paper import Name, PublishedCell

# What papers also print under these names, though it is no variant.
_ALSO_PRINTED_AS = {"accuracy": ("purity",), "sse": ("sse_per_row",)}


def meanings_of(name: Name) -> tuple[str, ...]:
    return (name.ours,) if name.ours else name.meanings


def _unique(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))


def _not_run(note: str) -> Decision:
    return Decision(Verdict.NOT_RUN, note=note)


def _unknown(name: Name, what: str) -> Decision:
    return _not_run(f"'{name.printed}' is not a {what} that we have; aliases= can name one.")


def _suits(value: Any, parameters: Parameters, name: str) -> bool:
    """A word such as "auto" in place of a number states nothing."""
    is_word_for_number = isinstance(value, str) and isinstance(parameters.get(name), int | float)
    return name in parameters and not is_word_for_number


class Subjects:
    """Resolves each name once, and loads each version of the data once per scaling."""

    def __init__(self, plan: Plan, job: Composed, cells: Sequence[PublishedCell]) -> None:
        self._library, self.job, self._cells = plan.library, job, cells
        self._finder = Finder(plan.settings.sources)
        self._planner = TablePlanner(plan.library)
        self._metrics: dict[str, Metric] = {}
        self._tables: dict[str, Table] = {}
        self._data: dict[tuple[str, str], Dataset] = {}
        self.missing: dict[str, str] = {}  # by version: why it cannot be had
        is_given = "scale" in job.overridden
        self.scales: tuple[str, ...] = (job.values["scale"],) if is_given else tuple(SCALINGS)

    def item(self, key: str, name: str) -> Any:
        """What the user gave under a name in one of the three lists, or else the name."""
        given = self.job.values[key]
        return named(given, "data" if key == "datasets" else "").get(name, name) if given else name

    def metric(self, name: str) -> Metric:
        if name not in self._metrics:
            self._metrics[name] = metric_spec(self._library, name, self.item("metrics", name))
        return self._metrics[name]

    def _readings(self, name: Name) -> list[str]:
        """The metrics that it may stand for and that score a partition with one number."""
        files, found = self._library.paths["metric"], []
        for meaning in meanings_of(name):
            if meaning in files or meaning.partition(".")[0] not in files:
                variants = [
                    each
                    for each in files
                    if self._library.get("metric", each).get("variant_of") == meaning
                ]
                found += [meaning, *variants, *_ALSO_PRINTED_AS.get(meaning, ())]
        metrics = map(self.metric, _unique(found))
        return [each.name for each in metrics if "labels" in each.inputs and not each.per_class]

    def _scoring(self, readings: Sequence[str]) -> Scoring:
        metrics = [self.metric(name) for name in readings]
        first, lows, highs = metrics[0], [], []
        for metric in metrics:
            (low, high), factor = metric.bounds, 100 if metric.percent else 1
            lows.append(-math.inf if low is None else low / factor)
            highs.append(math.inf if high is None else high / factor)
        return Scoring(
            tuple(readings),
            min(lows),
            max(highs),
            higher_is_better=None if first.better is None else first.better is Better.HIGHER,
            uses_classes="truth" in first.inputs,
            rising_with_k=frozenset(each.name for each in metrics if each.needs_given_k),
        )

    @cached_property
    def entries(self) -> list[Entry]:
        names = {str(cell.metric): cell.metric for cell in self._cells}
        readings = {text: self._readings(name) for text, name in names.items()}
        scorings = {text: self._scoring(each) for text, each in readings.items() if each}
        return entries_of(self._cells, scorings)

    def readings_of(self, entries: Sequence[Entry]) -> list[Reading]:
        """Every way to compute a group's metrics."""
        metrics = _unique(name for entry in entries for name in entry.scoring.readings)
        plain = [Reading(name) for name in metrics]
        nature = self.nature(entries[0].cell.method)
        if not (nature and nature.marks_noise):
            return plain
        # Scores of the points leave noise out by default, and the others count it as a cluster.
        on_points = [name for name in metrics if "X" in self.metric(name).inputs]
        on_classes = [name for name in metrics if "truth" in self.metric(name).inputs]
        return [
            *plain,
            *(Reading(name, NoiseRule.CLUSTER.value) for name in on_points),
            *(Reading(name, NoiseRule.SINGLETONS.value) for name in on_classes),
            *(Reading(name, NoiseRule.DROPPED.value) for name in on_classes),
        ]

    def _versions(self, name: Name) -> list[str]:
        found = []
        for meaning in meanings_of(name):
            item = self.item("datasets", meaning)
            is_named = isinstance(item, str) and item == meaning
            found += versions(self._library.catalogue, meaning) if is_named else [meaning]
        return _unique(found)

    def _table(self, scale: str) -> Table:
        """Every version and method that the search may need, as the user's config has them."""
        if scale not in self._tables:
            datasets = _unique(
                version
                for name in {cell.dataset: None for cell in self._cells}
                for version in self._versions(name)
            )
            meant = _unique(each for cell in self._cells for each in meanings_of(cell.method))
            files = [
                self._library.get(kind, n)
                for n in meant
                if (kind := self._library.method_kinds.get(n))
            ]
            grids = [g for file in files for g in search_of("", file.get("search", {}), True).grids]
            methods = _unique([*meant, *(grid.method for grid in grids if grid.method)])
            # The planner refuses an empty list, and a table may name nothing that we know.
            lists = {"datasets": datasets or ["iris"], "methods": methods or ["kmeans"]}
            values = {
                key: {name: self.item(key, name) for name in names} for key, names in lists.items()
            }
            others = {"metrics": ["ari"], "scale": scale, "n_clusters": None, "shuffle": False}
            job = replace(self.job, values=self.job.values | values | others)
            self._tables[scale] = self._planner.table("audit", job)
        return self._tables[scale]

    @cached_property
    def methods(self) -> dict[str, Method]:
        cells = self._table(self.scales[0]).cells
        return {cell.method.name: replace(cell.method, point={}) for cell in cells}

    def fixed_parameters(self, method: str, stated: Iterable[tuple[str, Any]]) -> Parameters:
        """Those that the table states or the user has set, which are not searched."""
        own = self.methods[method]
        of_table = {name: value for name, value in stated if _suits(value, own.parameters, name)}
        prefix = f"{own.kind}.{method}."
        return of_table | {
            name: value
            for name, value in own.parameters.items()
            if prefix + name in self.job.overridden
        }

    def nature(self, name: Name) -> Nature | None:
        methods = [self.methods[each] for each in meanings_of(name)]
        if not methods:
            return None
        return Nature(
            random=any(each.random for each in methods),
            marks_noise=any(each.search.noise for each in methods),
            finds_k=any(each.k is KUse.FOUND for each in methods),
        )

    def spec(self, version: str, scale: str) -> DataSpec:
        return next(each for each in self._table(scale).datasets if each.name == version)

    def data(self, version: str, scale: str | None = None) -> Dataset:
        key = version, scale or self.scales[0]
        if key not in self._data:
            self._data[key] = load(self.spec(*key), self._finder)
        return self._data[key]

    def versions_of(self, name: Name) -> list[str]:
        """Those that can be had."""
        for version in self._versions(name):
            try:
                if version not in self.missing:
                    self.data(version)
            except DataUnavailableError as error:
                self.missing[version] = str(error)
        return [version for version in self._versions(name) if version not in self.missing]

    def class_sizes(self, name: Name, only_main: bool) -> list[ClassSizes]:
        """Of every version, with every labelling or only the main one."""
        found = set[ClassSizes]()
        if len(self.versions_of(name)) == len(self._versions(name)):
            for data in map(self.data, self.versions_of(name)):
                for labelling in data.labellings[:1] if only_main else data.labellings:
                    found |= class_sizes_of(labelling.tolist())
        return sorted(found, key=lambda sizes: (sum(sizes), sizes))

    def n_clusters_for(self, cell: PublishedCell) -> int | None:
        """As the user or the table states it; None leaves it to the number of classes."""
        given, hints = self.job.values["n_clusters"], dict(cell.hints)
        hinted = hints.get("classes", "")
        stated = cell.n_clusters or (int(hinted) if hinted.isdecimal() else None)
        return given if isinstance(given, int) else stated

    def obstacle_to(self, cell: PublishedCell, entry: Entry | None) -> Decision | None:
        """Why a cell cannot be run, if it cannot."""
        if entry is None and not meanings_of(cell.metric):
            return _unknown(cell.metric, "metric")
        if entry is None:
            note = (
                f"{cell.metric.printed} depends on the machine or the code, or has several values."
            )
            return Decision(Verdict.NOT_COMPARABLE, note=note)
        for name, what in (cell.dataset, "data set"), (cell.method, "method"):
            if not meanings_of(name):
                return _unknown(name, what)
        if not (available := self.versions_of(cell.dataset)):
            reason = self.missing[self._versions(cell.dataset)[0]]
            return _not_run(f"{cell.dataset.printed} could not be had ({reason}).")
        data = self.data(available[0])
        if entry.scoring.uses_classes and not data.labellings:
            return _not_run(f"{cell.dataset.printed} has no classes to score against.")
        limit = self.metric(entry.scoring.readings[0]).max_rows
        if limit and len(data.X) > limit:
            return _not_run(f"{cell.metric.printed} takes at most {limit:,} rows.")
        k, nature = self.n_clusters_for(cell), self.nature(cell.method)
        if nature and not nature.finds_k and not (k or data.classes):
            return _not_run("The table gives no number of clusters; n_clusters= can.")
        if k and k > len(data.classes) and k > len(np.unique(data.X, axis=0)):
            return _not_run(f"{cell.dataset.printed} has too few distinct rows for {k} clusters.")
        return None

    def size_mismatch(self, entry: Entry) -> Decision | None:
        sizes = [len(self.data(each).X) for each in self.versions_of(entry.cell.dataset)]
        if entry.printed_rows is None or entry.printed_rows in sizes or not sizes:
            return None
        note = f"The table gives {entry.printed_rows:,} rows, and our copy has {sizes[0]:,}."
        return Decision(Verdict.NOT_COMPARABLE, note=note)

    def titles(self) -> dict[str, str]:
        specs = self._table(self.scales[0]).datasets
        return {
            **{spec.name: spec.title for spec in specs},
            **{name: method.title or name for name, method in self.methods.items()},
            **{name: metric.title for name, metric in self._metrics.items()},
        }
