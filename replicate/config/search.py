"""The settings that an audit may try for each method, from conf/audit/search.yaml."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from replicate.config.library import BUNDLED
from replicate.config.specs import Parameters
from replicate.config.yaml_files import Node, read_yaml

_USUAL_RUNS = 30
_SECONDS_PER_FIT = 0.001  # what the harness adds to every run
_COLUMNS_THAT_DOUBLE = 30  # with this many columns, a fit takes about twice as long as with few


class Cost(NamedTuple):
    """Rough seconds for 1,000 rows. Using no clock keeps the search the same on every machine."""

    linear: float = 0.02
    quadratic: float = 0.005

    def seconds(self, n_rows: int, n_columns: int) -> float:
        thousands = n_rows / 1000
        with_few_columns = self.linear * thousands + self.quadratic * thousands**2
        return _SECONDS_PER_FIT + with_few_columns * (1 + n_columns / _COLUMNS_THAT_DOUBLE)


@dataclass(frozen=True)
class SearchGrid:
    axes: Parameters = field(default_factory=dict)
    method: str | None = None  # another method that papers call by the same name
    runs: int = _USUAL_RUNS  # if it is random
    shuffle: bool = False
    cost: Cost = field(default_factory=Cost)


@dataclass(frozen=True)
class MethodSearch:
    stages: tuple[tuple[SearchGrid, ...], ...] = ((SearchGrid(),),)
    hinted: tuple[str, ...] = ()
    refined: str | None = None
    stand_in: str | None = None
    units: bool = True
    noise: bool = False


def _grid(content: Node, usual_seconds: list[float]) -> SearchGrid:
    axes = dict(content)
    own = {key: axes.pop(key) for key in ("method", "runs", "shuffle") if key in axes}
    cost = Cost(*axes.pop("seconds", usual_seconds))
    return SearchGrid(axes, cost=cost, **own)


def _method_search(content: Node) -> MethodSearch:
    return MethodSearch(
        stages=tuple(
            tuple(_grid(grid, content["seconds"]) for grid in stage) for stage in content["stages"]
        ),
        hinted=tuple(content.get("hinted", ())),
        refined=content.get("refined"),
        stand_in=content.get("stand_in"),
        units=content.get("units", False),
        noise=content.get("noise", False),
    )


@cache
def searches() -> Mapping[str, MethodSearch]:
    content = read_yaml(BUNDLED / "conf" / "audit" / "search.yaml", is_bundled=True)
    return {name: _method_search(each) for name, each in content.items()}


def search_for(method: str) -> MethodSearch:
    return searches().get(method, MethodSearch())
