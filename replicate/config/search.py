"""The `search` in a method's YAML: the settings that papers try. docs/extending.md has its form."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from numbers import Real
from typing import Any, NamedTuple, Self

from replicate.config.values import as_list, check_keys
from replicate.config.yaml_files import Node
from replicate.errors import ReplicateError

_USUAL_RUNS = 30
_SHARING_WORK = ("algorithms.dbscan_sweep.SweptDBSCAN",)
_SECONDS_PER_FIT = 0.001  # what the harness adds to every run
_COLUMNS_THAT_DOUBLE = 30  # with this many columns, a fit takes about twice as long as with few


class Cost(NamedTuple):
    """Rough seconds for 1,000 rows. Using no clock keeps a search the same on every machine."""

    linear: float = 0.02
    quadratic: float = 0.005
    cubic: float = 0.0

    def seconds(self, n_rows: int, n_columns: int) -> float:
        thousands = n_rows / 1000
        with_few_columns = self.linear * thousands + self.quadratic * thousands**2
        with_all_columns = with_few_columns * (1 + n_columns / _COLUMNS_THAT_DOUBLE)
        return _SECONDS_PER_FIT + with_all_columns + self.cubic * thousands**3


@dataclass(frozen=True)
class SearchGrid:
    axes: Mapping[str, Any] = field(default_factory=dict)
    method: str | None = None  # another method that papers call by the same name
    runs: int = _USUAL_RUNS  # if it is random
    shuffle: bool = False
    cost: Cost = field(default_factory=Cost)


@dataclass(frozen=True)
class Search:
    stages: tuple[tuple[SearchGrid, ...], ...] = ((SearchGrid(),),)  # the most usual first
    hinted: tuple[str, ...] = ()  # the parameters that a paper prints beside a result
    refined: str | None = None  # the parameter that is also tried in fine steps
    stand_in: str | None = None  # quicker code with the same labels
    has_variants: bool = False  # papers run other methods under its name, which we lack
    units: bool = True  # the labels change when all columns are multiplied by one number
    noise: bool = True  # it may label rows as noise

    @property
    def grids(self) -> list[SearchGrid]:
        return [grid for stage in self.stages for grid in stage]

    @property
    def shares_work(self) -> bool:
        """Whether its stand-in fits a whole grid at little more than the cost of one setting."""
        return self.stand_in in _SHARING_WORK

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
    terms = as_list(seconds)
    if len(terms) > len(Cost._fields) or not all(isinstance(term, Real) for term in terms):
        raise ReplicateError(f"In the search of {name}, seconds must be as in [0.02, 0.005].")
    return Cost(*terms)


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
    seconds = options.pop("seconds", ())
    check_keys(options, Search, f"key in the search of {name} called")
    stages = tuple(
        tuple(_grid(name, grid, seconds) for grid in as_list(stage))
        for stage in as_list(options.pop("stages"))
    )
    if not stages or not stages[0]:
        raise ReplicateError(f"The first stage in the search of {name} is empty. Add [{{}}].")
    hinted = tuple(as_list(options.pop("hinted", ())))
    assumed: Node = {"units": not (is_bundled and content), "noise": not is_bundled}
    search = Search(stages, hinted, **assumed | options)
    return search if hinted or is_bundled else replace(search, hinted=tuple(search.parameters))
