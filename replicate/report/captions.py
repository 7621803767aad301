"""Captions that state the protocol, so that a table or a figure can stand alone."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from replicate.analysis.tables import TableResult
from replicate.config.specs import Cell, KUse, Role, Table
from replicate.errors import listing
from replicate.report.display import names_in, on_data, within
from replicate.report.grids import RECONSTRUCTED, VARIES, Grid
from replicate.report.notes import footnotes, method_notes
from replicate.report.phrases import either
from replicate.report.pictures import Picture

_MOST_FOOTNOTE_LETTERS = 900  # more would push the table off its page


@dataclass(frozen=True)
class Caption:
    title: str
    text: str  # which starts with the title
    footnote: str = ""


def _sentences(parts: Iterable[str]) -> str:
    return " ".join(each if each[-1] in ".?!" else f"{each}." for each in parts if each)


def _k_of(cell: Cell) -> str:
    return str(cell.n_clusters or "that of the classes")


def _on_k(result: TableResult) -> Iterator[str]:
    def is_told(cell: Cell) -> bool:
        has_number = cell.n_clusters or result.data_of(cell).classes
        return bool(has_number) and cell.method.k is not KUse.FOUND and cell.n_clusters != "auto"

    cells = [cell for cell in result.table.cells if cell.data.key in result.datasets]
    told = [cell for cell in cells if is_told(cell)]
    if not told:
        yield "No method is told the number of clusters" if cells else ""
        return
    if result.table.by_labellings:
        given = "The number of clusters is that of each labelling in turn, and the best one counts"
    else:
        given = f"The number of clusters is {either(map(_k_of, told))}"
    never_told = {cell.method.name for cell in cells} - {cell.method.name for cell in told}
    if never_told:
        titles = map(names_in([result.table]).of_label, sorted(never_told))
        yield f"{given}; it is not given to {listing(titles)}"
    else:
        yield given if len(told) == len(cells) else f"{given}, where it is known"


def _on_runs(table: Table) -> Iterator[str]:
    counts = sorted({cell.repeats for cell in table.cells} - {1})
    if not counts:
        yield "Each method runs once"
    elif any(cell.repeats == 1 for cell in table.cells):
        yield f"Random methods run {either(counts)} times, the others once"
    else:
        yield f"Each method runs {either(counts)} times"
    if any(is_shuffled := [cell.method.shuffled for cell in table.cells]):
        where = "" if all(is_shuffled) else " on some data sets"
        yield f"The rows are shuffled for each run{where}"


def protocol(result: TableResult) -> str:
    """The preparation, k and the number of runs."""
    table = result.table
    if not table.cells:
        return ""
    if table.part:  # whose notes state the rest
        return _sentences(_on_runs(table)) if table.part.role is Role.MAIN else ""
    return _sentences([on_data(table), *_on_k(result), *_on_runs(table)])


def _repeats(note: str, said: str) -> bool:
    """Whether it is there already, or explains a sign that is."""
    return note in said or (note[0] in (RECONSTRUCTED, VARIES) and f"{note[0]} " in said)


def table_caption(result: TableResult, grid: Grid) -> Caption:
    table, names, below = result.table, names_in([result.table]), footnotes(result)
    title = within(table, names.in_prose(grid.title)) or table.name
    said = " ".join(grid.notes)
    notes = [*(note for note in method_notes(result) if not _repeats(note, said)), *grid.notes]
    above = [names.in_prose(note) for note in notes if note not in below]
    if any(entry.best for row in grid.rows for entry in row):
        above.append("Bold marks the best value")
    footnote = " ".join(names.in_prose(note) for note in notes if note in below)
    if len(footnote) > _MOST_FOOTNOTE_LETTERS:
        footnote = f"{footnote[:_MOST_FOOTNOTE_LETTERS]}… The rest is in report.html."
    return Caption(title, _sentences([title, protocol(result), *above]), footnote)


def figure_caption(result: TableResult, picture: Picture) -> Caption:
    names = names_in([result.table])
    notes = [
        names.in_prose(note) for note in method_notes(result) if not _repeats(note, picture.note)
    ]
    text = _sentences([picture.title, picture.note, protocol(result), *notes])
    return Caption(picture.title, text)
