"""What a paper's names stand for: our metrics, methods and data, as the user's config has them."""

from collections import Counter
from dataclasses import replace
from typing import Any

from replicate.config.compose import Composed
from replicate.config.datasets import DataSpec, sizes_of, versions
from replicate.config.library import Library
from replicate.config.metrics import metric_spec
from replicate.config.preparation import Preparation
from replicate.config.sources import Sources
from replicate.config.specs import Method, Metric, NoiseRule
from replicate.config.tables import TablePlanner, checked_values, named
from replicate.data.dataset import NOISE, Dataset
from replicate.data.load import load
from replicate.data.preparation import prepared
from replicate.data.sources import Finder
from replicate.errors import DataUnavailableError
from replicate.published.paper import Name

ClassSizes = tuple[int, ...]

# What papers also print under these names, though it is no variant.
_ALSO_PRINTED_AS = {"accuracy": ("purity",), "sse": ("sse_per_row",)}


def meanings_of(name: Name) -> tuple[str, ...]:
    return (name.ours,) if name.ours else name.meanings


def class_sizes_of(labelling: list[int]) -> set[ClassSizes]:
    """Under each way to count the rows whose class is noise: not at all, as one class, or apart."""
    counts = Counter(labelling)
    n_noise = counts.pop(NOISE, 0)
    sizes = tuple(sorted(counts.values()))
    return {sizes, (*sizes, n_noise), sizes + (1,) * n_noise} if n_noise else {sizes}


class Subjects:
    """Resolves each name once, and reads each version of the data once."""

    def __init__(self, library: Library, job: Composed, sources: Sources) -> None:
        self.library, self.job, self.values = library, job, checked_values(library, job)
        self._planner, self._finder = TablePlanner(library), Finder(sources)
        self._planner.check_parameters(self.values)
        self._metrics: dict[str, Metric] = {}
        self._methods: dict[str, Method] = {}
        self._versions: dict[Name, list[DataSpec]] = {}
        self._data: dict[str, Dataset] = {}
        self.missing: dict[str, str] = {}  # by version: why it cannot be had

    def is_set(self, key: str) -> bool:
        return key in self.job.overridden and self.job.values[key] is not None

    def item(self, key: str, name: str) -> Any:
        """What the user gave under a name in one of the three lists, or else the name."""
        return named(self.values[key], "data" if key == "datasets" else "").get(name, name)

    def metric(self, name: str, noise: str = "") -> Metric:
        """With `noise` rows counted by that rule, unless that is the metric's own way."""
        reading = f"{name}+{noise}" if noise else name
        if reading not in self._metrics:
            item = self.item("metrics", name)
            metric = metric_spec(self.library, name, item)
            # Scores of the points leave noise out, and the others count it as one cluster.
            rule_applies = ("X" in metric.inputs) == (noise == NoiseRule.CLUSTER)
            if noise and rule_applies and isinstance(item, str):
                metric = metric_spec(self.library, reading, f"{item}+{noise}")
            self._metrics[reading] = metric
        return self._metrics[reading]

    def variants(self, name: Name) -> tuple[Metric, ...]:
        """The metrics that it may stand for, the usual one first, that give one score of labels."""
        files, found = self.library.paths["metric"], []
        for meaning in meanings_of(name):
            is_part_of_one = meaning not in files and meaning.partition(".")[0] in files
            if not is_part_of_one:
                parents = {
                    file: self.library.get("metric", file).get("variant_of") for file in files
                }
                found += [meaning, *(file for file, parent in parents.items() if parent == meaning)]
                found += _ALSO_PRINTED_AS.get(meaning, ())
        metrics = map(self.metric, dict.fromkeys(found))
        return tuple(m for m in metrics if "labels" in m.inputs and not m.per_class)

    def method(self, name: str) -> Method:
        """A grid in its config is searched first."""
        if name not in self._methods:
            values = self.values | {"methods": {name: self.item("methods", name)}}
            method = next(self._planner.methods_of(values, self.job)).as_given
            search = method.search.starting_with(method.grid) if method.grid else method.search
            self._methods[name] = replace(method, search=search)
        return self._methods[name]

    def _specs(self, name: Name) -> list[DataSpec]:
        """Every version that a paper may have meant, unprepared."""
        items: dict[str, Any] = {}
        for meaning in meanings_of(name):
            item = self.item("datasets", meaning)
            if isinstance(item, str) and item == meaning:
                items |= {version: version for version in versions(self.library.catalogue, item)}
            else:
                items[meaning] = item
        specs = [
            spec
            for label, item in items.items()
            for spec, _ in self._planner.data_of(label, item, self.values, self.job)
        ]
        return [replace(spec, preparation=Preparation()) for spec in specs]

    def versions(self, name: Name) -> list[DataSpec]:
        """Those that can be had."""
        if name not in self._versions:
            self._versions[name] = []
            for spec in self._specs(name):
                try:
                    self.data(spec)
                    self._versions[name].append(spec)
                except DataUnavailableError as error:
                    self.missing[spec.name] = str(error)
        return self._versions[name]

    def data(self, spec: DataSpec) -> Dataset:
        if spec.key not in self._data:
            if spec.preparation == Preparation():
                self._data[spec.key] = load(spec, self._finder)
            else:
                unprepared = self.data(replace(spec, preparation=Preparation()))
                self._data[spec.key] = prepared(unprepared, spec.preparation)
        return self._data[spec.key]

    @property
    def to_be_had(self) -> dict[str, str]:
        """What is missing, without the sets of which we only know the sizes."""
        sources = {
            name: self.library.catalogue.get(name, {}).get("source") for name in self.missing
        }
        return {name: why for name, why in self.missing.items() if sources[name] != "sizes"}

    @property
    def titles(self) -> dict[str, str]:
        specs = (spec for specs in self._versions.values() for spec in specs)
        things: list[Any] = [*specs, *self._methods.values(), *self._metrics.values()]
        return {thing.name: thing.title or thing.name for thing in things}

    def _class_sizes(self, spec: DataSpec) -> set[ClassSizes]:
        if spec.name in self.missing:
            sizes = sizes_of(self.library.catalogue, spec.name)
            return {tuple(sorted(sizes.class_sizes))} - {()} if sizes else set()
        labellings = self.data(spec).labellings
        return {sizes for labelling in labellings for sizes in class_sizes_of(labelling.tolist())}

    def class_sizes(self, name: Name) -> tuple[ClassSizes, ...]:
        """Of every version and labelling; none, if those of any version are unknown."""
        self.versions(name)
        by_version = [self._class_sizes(spec) for spec in self._specs(name)]
        found = set[ClassSizes]().union(*by_version) if all(by_version) else ()
        return tuple(sorted(found, key=lambda sizes: (sum(sizes), sizes)))
