"""What a paper claims."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from replicate.config.specs import Cell, Table
from replicate.published.numbers import PrintedNumber
from replicate.published.paper import Statistic

OWN_PAPER = "published"  # stands for the paper whose table the user gave


class Check(StrEnum):
    """The kinds of claim. docs/extending.md says when each one holds."""

    VALUE = "value"
    OPTIMUM = "optimum"
    RANK = "rank"
    BEATS = "beats"
    UNCHANGED = "unchanged"
    THROUGHOUT = "throughout"
    GROWTH = "growth"
    CONSTANT = "constant"
    LOST = "lost"


@dataclass(frozen=True)
class Claim:
    id: str
    paper: str
    check: Check = Check.VALUE
    place: str = ""
    says: str = ""
    remark: str = ""  # added if it differs or is lost
    is_detail: bool = False  # one data set's part in a wider claim

    # The cells that it speaks of.
    table: str | None = None  # None: whichever table has the cell
    protocol: Table | None = None  # that table with no overrides
    datasets: tuple[str, ...] = ()  # none: all of them
    method: str | None = None
    parameters: tuple[tuple[str, object], ...] = ()
    metric: str = ""
    n_clusters: int | None = None

    # A printed value, and how the paper came by it.
    published: str = ""
    percent: bool = False  # known to be printed in percent
    number: PrintedNumber | None = None  # where it has been read already, with all of its table
    decimals: int | None = None  # to compare at, if more than were printed
    cut_off: bool = False  # its last digit may be cut off, and not rounded
    statistic: Statistic = Statistic.MEAN
    runs: int = 10  # per cell
    further_runs: bool = True  # false: judge it on the runs shown, which are too few to accuse
    most_runs: int | None = None  # further runs are then made only to accuse, and up to so many

    # What the other checks need.
    rank: int = 1
    among: str = "method"
    rival: str | None = None
    our_datasets: bool = False  # the paper names none, so a record over ours may be chance
    other_dataset: str | None = None
    at_most: float = 0.0
    equals: float = 0.0
    between: Mapping[str, list[float]] = field(default_factory=dict)

    @property
    def is_in_words(self) -> bool:
        return self.check not in (Check.VALUE, Check.OPTIMUM)

    def has_parameters_of(self, cell: Cell) -> bool:
        return all(cell.method.parameters.get(name) == value for name, value in self.parameters)

    def _is_of_its_methods(self, cell: Cell) -> bool:
        """The parameters are the method's, and not its rival's."""
        names = cell.method.name, cell.method_label
        return self.rival in names or (self.method in names and self.has_parameters_of(cell))

    def cells(self, table: Table) -> list[Cell]:
        """The cells of a table that this claim speaks of."""
        ranked_across = self.among if self.check is Check.RANK else None
        cells = list(table.cells)
        if self.datasets:
            names = *self.datasets, self.other_dataset
            cells = [cell for cell in cells if cell.data.name in names]
        if self.method and ranked_across != "method":
            cells = [cell for cell in cells if self._is_of_its_methods(cell)]
        if self.n_clusters and ranked_across != "n_clusters":
            cells = [cell for cell in cells if cell.n_clusters == self.n_clusters]
        return cells
