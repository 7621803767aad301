"""The `search` in a method's YAML: the settings that papers try. docs/extending.md has its form."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from numbers import Real
from typing import Any, NamedTuple, Self

from replicate.config.values import as_list, check_keys
from replicate.config.yaml_files import Node
from replicate.errors import ReplicateError

_USUAL_RUNS = 30
_SECONDS_PER_RUN = 0.0002  # what the harness adds, with the scores
_USUAL_CLUSTERS = 10


class Cost(NamedTuple):
    """Rough seconds per term, for n thousand rows, d thousand columns and k tens of clusters.

    Using no clock keeps a search the same on every machine.
    """

    fit: float = 0.0  # whatever the data
    n: float = 0.0
    nk: float = 0.0
    nd: float = 0.0
    ndk: float = 0.0
    nd2k: float = 0.0  # of full covariances; none count where a cluster has too few rows for one
    n2: float = 0.0
    n2d: float = 0.0
    n3: float = 0.0

    def seconds(self, n_rows: int, n_columns: int, n_clusters: int | None = None) -> float:
        n, d, k = n_rows / 1000, n_columns / 1000, (n_clusters or _USUAL_CLUSTERS) / 10
        has_rows_enough = 2 * n_rows > n_columns * (n_clusters or 0)
        sizes = 1, n, n * k, n * d, n * d * k, has_rows_enough * n * d**2 * k, n**2, n**2 * d, n**3
        return _SECONDS_PER_RUN + sum(term * size for term, size in zip(self, sizes, strict=True))


_UNKNOWN_COST = Cost(fit=0.001, n=0.02, nd=0.7, n2=0.005, n2d=0.2)


@dataclass(frozen=True)
class SearchGrid:
    axes: Mapping[str, Any] = field(default_factory=dict)
    method: str | None = None  # another method that papers call by the same name
    runs: int = _USUAL_RUNS  # if it is random
    shuffle: bool = False
    cost: Cost = _UNKNOWN_COST  # of one run


@dataclass(frozen=True)
class Search:
    stages: tuple[tuple[SearchGrid, ...], ...] = ((SearchGrid(),),)  # the most usual first
    hinted: tuple[str, ...] = ()  # the parameters that a paper prints beside a result
    refined: str | None = None  # the parameter that is also tried in fine steps
    stand_in: str | None = None  # quicker code with the same labels
    per_setting: Cost | None = None  # after the first fit, where a grid's settings share its work
    units: bool = True  # the labels change when all columns are multiplied by one number
    noise: bool = True  # it may label rows as noise

    @property
    def grids(self) -> list[SearchGrid]:
        return [grid for stage in self.stages for grid in stage]

    @property
    def shares_work(self) -> bool:
        """Whether a whole grid costs little more than one setting."""
        return self.per_setting is not None

    @property
    def parameters(self) -> list[str]:
        """Those of the method itself that it varies."""
        own_grids = (grid for grid in self.grids if not grid.method)
        return list(dict.fromkeys(name for grid in own_grids for name in grid.axes))

    def cost_of(self, parameters: Mapping[str, Any]) -> Cost:
        """That of the first grid that sets just these parameters, or else of the first of all."""
        fitting = (grid for grid in self.grids if grid.axes.keys() == parameters.keys())
        return next(fitting, self.grids[0]).cost

    def starting_with(self, axes: Mapping[str, Any]) -> Self:
        """With one more grid in the first stage."""
        first, *later = self.stages
        grid = SearchGrid(axes, cost=first[0].cost)
        return replace(self, stages=((*first, grid), *later))


def _cost(name: str, seconds: Any) -> Cost:
    if seconds is None:
        return _UNKNOWN_COST
    if not isinstance(seconds, dict) or not all(isinstance(x, Real) for x in seconds.values()):
        raise ReplicateError(
            f"In the search of {name}, seconds must be as in {{fit: 0.01, n2: 1}}."
        )
    check_keys(seconds, Cost._fields, f"term in the seconds of {name} called")
    return Cost(**seconds)


def _grid(name: str, content: Any, usual_seconds: Any) -> SearchGrid:
    if not isinstance(content, dict):
        raise ReplicateError(f"Each stage in the search of {name} must list grids, as in [{{}}].")
    axes = dict(content)
    options = {key: axes.pop(key) for key in ("method", "runs", "shuffle") if key in axes}
    cost = _cost(name, axes.pop("seconds", usual_seconds))
    return SearchGrid(axes, cost=cost, **options)


def search_of(name: str, content: Any, is_bundled: bool) -> Search:
    """We assume of the user's code that units matter and noise occurs, unless its YAML says."""
    if not isinstance(content, dict):
        raise ReplicateError(f"The search of {name} must be as in 'search: {{alpha: [0, 1]}}'.")
    options: Node = dict(content)
    if "stages" not in options:  # the short form: the method as given, then one grid
        options = {"stages": [[{}], [content]]} if content else {"stages": [[{}]]}
    seconds = options.pop("seconds", None)
    check_keys(options, Search, f"key in the search of {name} called")
    stages = tuple(
        tuple(_grid(name, grid, seconds) for grid in as_list(stage))
        for stage in as_list(options.pop("stages"))
    )
    if not stages or not stages[0]:
        raise ReplicateError(f"The first stage in the search of {name} is empty. Add [{{}}].")
    if "per_setting" in options:
        options["per_setting"] = _cost(name, options["per_setting"])
    hinted = tuple(as_list(options.pop("hinted", ())))
    assumed: Node = {"units": not (is_bundled and content), "noise": not is_bundled}
    search = Search(stages, hinted, **assumed | options)
    return search if hinted or is_bundled else replace(search, hinted=tuple(search.parameters))
