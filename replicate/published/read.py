"""Read the results tables in a file of any form."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from replicate.errors import ReplicateError, listing, shortened
from replicate.published.formats.detect import document_in
from replicate.published.grid import CAPTION, CONTINUED, Grid
from replicate.published.interpreter.interpret import NotResultsError, interpret
from replicate.published.limits import Cap, UnreadableError, capped
from replicate.published.long_form import read_long
from replicate.published.names import Role, Vocabulary
from replicate.published.paper import Paper
from replicate.published.work import without_excess


def read_published(
    path: Path,
    vocabulary: Vocabulary,
    datasets: Sequence[str] = (),
    methods: Sequence[str] = (),
    metrics: Sequence[str] = (),
) -> Paper:
    """Every result that the file prints, and notes on what was passed over.

    The three lists are the user's. Their names count as known, and a single name stands in where
    a table does not say which data set, method or metric it reports.
    """
    task = partial(read_uncapped, Path(path), vocabulary, datasets, methods, metrics)
    try:
        return capped(task, Cap())
    except UnreadableError as error:
        raise ReplicateError(f"{path} {error}") from None


def read_uncapped(
    path: Path,
    vocabulary: Vocabulary,
    datasets: Sequence[str] = (),
    methods: Sequence[str] = (),
    metrics: Sequence[str] = (),
) -> Paper:
    lists = zip(Role, (datasets, methods, metrics), strict=True)
    listed = {role: [str(name) for name in names] for role, names in lists}
    vocabulary = vocabulary.knowing(listed)
    given = {role: names[0] for role, names in listed.items() if len(names) == 1}
    document = document_in(path, vocabulary)
    parts = [read_long(long, path, vocabulary) for long in document.long_tables]
    if document.grids or not parts:
        parts.insert(0, _read_grids(_named(document.grids, path.name), path, vocabulary, given))
    published = Paper(
        tuple(cell for part in parts for cell in part.cells),
        tuple(table for part in parts for table in part.tables),
        (*document.notes, *(note for part in parts for note in part.notes)),
    )
    published = without_excess(published)
    return replace(published, notes=(*published.notes, *_ambiguities(published)))


def _read_grids(
    grids: Sequence[Grid], path: Path, vocabulary: Vocabulary, given: dict[Role, str]
) -> Paper:
    parts: list[Paper] = []
    notes: list[str] = []
    problems: list[tuple[tuple[bool, bool], str]] = []
    for grid in grids:
        try:
            parts.append(interpret(grid, vocabulary, given))
            notes += parts[-1].notes
        except ReplicateError as error:
            is_other = isinstance(error, NotResultsError)
            if grid.is_certain or not (is_other or grid.problem):
                notes.append(f"{grid.name} {error}")
            subject = str(path) if grid.name == path.name else f"{grid.name} of {path}"
            problems.append(((is_other, not grid.is_certain), f"{subject} {error}"))
    if not grids:
        raise ReplicateError(
            f"No table of numbers was found in {path}. Pass the table's text or source, or a CSV "
            "with the columns dataset,method,metric,value."
        )
    if not parts:  # a results table that lacks something says more than a table of other things
        raise ReplicateError(shortened(min(problems, key=lambda problem: problem[0])[1]))
    cells = tuple(cell for part in parts for cell in part.cells)
    return Paper(cells, tuple(part.tables[0] for part in parts), tuple(notes))


def _named(grids: Sequence[Grid], file_name: str) -> list[Grid]:
    """Give each table a name of its own. A continued table takes over the earlier caption."""
    counts: Counter[str] = Counter()
    captions: dict[str, str] = {}
    named = []
    for grid in grids:
        numbered = CAPTION.match(grid.caption)
        name = f"Table {numbered[1]}" if numbered else grid.name or file_name
        if name in captions and CONTINUED.search(grid.caption):
            grid = replace(grid, caption=captions[name])
        captions[name] = grid.caption
        counts[name] += 1
        named.append(replace(grid, name=f"{name} ({counts[name]})" if counts[name] > 1 else name))
    return named


def _ambiguities(published: Paper) -> Iterable[str]:
    names = (name for cell in published.cells for name in (cell.dataset, cell.method, cell.metric))
    for name in dict.fromkeys(name for name in names if name.meanings):
        yield f"'{name.printed}' could mean {listing(name.meanings)}. Say which in aliases."
