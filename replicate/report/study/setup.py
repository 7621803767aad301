"""Say how each part of a study was measured."""

from dataclasses import asdict

from replicate.analysis.tables import TableResult
from replicate.analysis.tuning import MOST_NOISE
from replicate.config.preparation import PREPARATION_KEYS
from replicate.config.recipes import Gaussians
from replicate.config.specs import TRIAL, Cell, Kind, KUse, Part, Table
from replicate.errors import listing
from replicate.report.charts import number, short_name, title_of
from replicate.report.display import on_data
from replicate.report.grids import RECONSTRUCTED
from replicate.runs.frame import Status

_DATA_KEYS = (*PREPARATION_KEYS, "distance")


def _on_data(table: Table, part: Part) -> list[str]:
    data, notes = table.datasets[0], []
    if part.role.is_generated and isinstance(data.origin, Gaussians):
        varied = (short_name(part.axis), "draw")
        fixed = [f"{k} {number(v)}" for k, v in asdict(data.origin).items() if k not in varied]
        notes.append(f"Generated round Gaussian clusters with {', '.join(fixed)}.")
    if not part.role.is_generated or not table.overridden.isdisjoint(_DATA_KEYS):
        notes.append(on_data(table))
    untold = [title_of(cell.method) for cell in table.cells if cell.method.k is KUse.FOUND]
    if {cell.n_clusters for cell in table.cells} == {None} and len(untold) < len(table.cells):
        but = f", but for {listing(dict.fromkeys(untold))}" if untold else ""
        notes.append(f"Each method is told the number of classes{but}.")
    return notes


def _on_tuning(part: Part) -> str:
    criterion = part.tuned_by
    if criterion is None:
        return "No method is tuned."
    if not part.is_tuned:
        return "Unlike in the main tables, no method is tuned here."
    how = "with the labels" if "truth" in criterion.inputs else "without the labels"
    note = (
        f"Tuned {how}: on each data set, each repeat is the best by {criterion.title} of "
        f"{part.budget} runs with different settings. A method with fewer settings repeats them "
        "with new seeds if it is random."
    )
    if criterion.skips_noise:
        note += f" Runs that call over {MOST_NOISE}% of the rows noise come last."
    return note


def protocol(table: Table, part: Part) -> str:
    notes = _on_data(table, part)
    if any(cell.method.kind is Kind.INITIALIZER for cell in table.cells):
        notes.append("Lloyd's algorithm follows each initializer.")
    return " ".join([*notes, _on_tuning(part)])


def _setting_of(cell: Cell) -> str:
    return " and ".join(
        str(value) if key == TRIAL else f"{key.rpartition('.')[2]}={value}"
        for key, value in cell.coordinates
    )


def caveats(result: TableResult) -> list[str]:
    """What the methods are, and which of their runs are missing."""
    runs, notes = result.runs, []
    methods = {cell.method.name: cell.method for cell in result.table.cells}
    if any(method.reconstruction for method in methods.values()):
        notes.append(f"{RECONSTRUCTED} A reconstruction, not the authors' method.")
    for name, failed in runs[runs["status"] == Status.FAILED.value].groupby("method", sort=False):
        count = int((runs["method"] == name).sum())
        reasons = listing(failed["note"].unique(), 1).removesuffix(".")
        keys = set(failed["cell"])
        cells = [cell for cell in result.table.cells if cell.key in keys]
        guesses = [_setting_of(cell) for cell in cells if cell.is_guess]
        at = f" with {listing(dict.fromkeys(guesses))}" if len(guesses) == len(cells) else ""
        notes.append(
            f"{len(failed)} of {count} runs of {title_of(methods[str(name)])} failed{at}, "
            f"and are left out ({reasons})."
        )
    return notes
