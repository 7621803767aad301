"""A printed name buys no work: a cell that asks for too much gets a method that is unknown."""

from collections.abc import Iterator
from dataclasses import replace

from replicate.published.lexicon import word_list
from replicate.published.paper import Name, Paper, PublishedCell


def _is_allowed(name: str, value: float | str) -> bool:
    allowed = word_list("settings")
    if isinstance(value, str):
        return value.casefold() in allowed["choices"]
    return bool(value <= allowed["highest_by_name"].get(name, allowed["highest"]))


def _excesses(cell: PublishedCell) -> Iterator[str]:
    allowed = word_list("settings")
    classes = dict(cell.hints).get("classes", "")
    k = cell.n_clusters or (int(classes[:18]) if classes.isdecimal() else 0)
    if k > allowed["most_clusters"]:
        yield f"k={k}"
    if (cell.runs or 0) > allowed["most_runs"]:
        yield f"runs={cell.runs}"
    yield from (f"{name}={it}" for name, it in cell.parameters if not _is_allowed(name, it))


def without_excess(paper: Paper) -> Paper:
    cells, notes = [], dict[str, None]()
    for cell in paper.cells:
        if excesses := list(_excesses(cell)):
            printed, asked = cell.method.printed, ", ".join(excesses)
            if cell.method.ours or cell.method.meanings:
                notes[f"'{printed}' is not run with {asked}, which a paper may not set."] = None
            # The name must differ from ours, or the cell would join those that are run.
            method = Name(printed if "=" in printed else f"{printed} ({asked})")
            cell = replace(cell, method=method, parameters=(), n_clusters=None, runs=None)
        cells.append(cell)
    return replace(paper, cells=tuple(cells), notes=(*paper.notes, *notes))
