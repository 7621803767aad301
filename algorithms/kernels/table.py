"""What k-means asks of its data, which may be dense or sparse, float64 or float32."""

from typing import Any, Protocol

from algorithms._types import Floats, Ints, Points, Reals

_VALUES_AT_ONCE = 100_000


class Search(Protocol):
    """Labels the rows again and again, as the centres move."""

    labels: Ints

    def centers_moved(self, steps: Floats) -> None:
        """Call this when the centres have been changed in place, each by the given distance."""

    def assign(self, guard: float) -> bool:
        """Relabel the rows. Returns whether moving the centres by `guard` could change a label."""


class Table(Protocol):
    """Rows of numbers. Every value counts as its exact float64 value."""

    X: Any
    magnitude: float  # no row has a larger norm
    sums_are_cheap: bool  # so that running sums gain nothing, and `guard` is always 0

    def take(self, rows: Any) -> Points:
        """A dense float64 copy of some rows."""

    def add_rows(self, rows: Ints, groups: Ints, factors: Floats, totals: Points) -> None:
        """totals[groups[i]] += factors[i] * X[rows[i]], in the order of i."""

    def squared_to(self, rows: Ints, centers: Points, labels: Ints, plain: bool = False) -> Floats:
        """From each of `rows` to the centre that its label names.

        With `plain`, the last bit is that of a sum column by column.
        """

    def sse(self, centers: Points, labels: Ints) -> float:
        """The sum of every row's squared distance to its centre."""

    def distances(self, centers: Reals) -> Reals:
        """From every row to every centre, in float32 if both are."""

    def prepare(self, n_clusters: int) -> None:
        """Do what only pays if many passes with this many centres follow."""

    def squared_or_less(self, points: Points, closest: Floats, out: Points) -> None:
        """out[row, p] = min(closest[row], the squared distance from the row to points[p])"""

    def search(self, centers: Points, once: bool = False) -> Search:
        """A search around this very array of centres. `once` is for a single pass."""


def distinct_rows(table: Table, order: Ints, enough: int) -> list[int]:
    """The first rows in this order that differ from all before them."""
    found: dict[bytes, int] = {}
    step = min(max(enough, 32), 1 + _VALUES_AT_ONCE // table.X.shape[1])
    for first in range(0, len(order), step):
        rows = order[first : first + step]
        # Adding zero turns -0 into 0.
        for row, values in zip(rows.tolist(), table.take(rows) + 0.0, strict=True):
            found.setdefault(values.tobytes(), row)
            if len(found) == enough:
                return list(found.values())
    return list(found.values())
