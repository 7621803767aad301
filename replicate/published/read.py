"""Read a paper, or its results tables, from a file of any form."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

from replicate.errors import ReplicateError, shortened
from replicate.published.limits import Cap, UnreadableError, capped
from replicate.published.names import Role, Vocabulary
from replicate.published.paper import Paper

_CAP_WITH_OCR = Cap(mebibytes=2048, seconds=300)


@dataclass(frozen=True)
class Request:
    """Calling it reads the file in this process, with no cap."""

    path: Path
    vocabulary: Vocabulary
    datasets: Sequence[str] = ()
    methods: Sequence[str] = ()
    metrics: Sequence[str] = ()
    reading: Path | None = None
    uses_ocr: bool = False

    def __call__(self) -> Paper:
        from replicate.published.assemble import assembled

        lists = zip(Role, (self.datasets, self.methods, self.metrics), strict=True)
        listed = {role: [str(name) for name in names] for role, names in lists}
        return assembled(self.path, self.vocabulary, listed, self.reading, self.uses_ocr)


def with_cells(paper: Paper, path: Path) -> Paper:
    """The paper, or the likeliest reason why it has no cells."""
    if paper.cells:
        return paper
    if not paper.tables_passed_over:
        raise ReplicateError(
            " ".join(paper.notes[:1])
            or f"No table of numbers was found in {path}. Pass the table's text or source, or a "
            "CSV with the columns dataset,method,metric,value."
        )
    table = max(paper.tables_passed_over, key=lambda passed: passed.may_hold_results)
    subject = str(path) if table.name == path.name else f"{table.name} of {path}"
    raise ReplicateError(shortened(f"{subject} {table.reason}"))


def read_published(
    path: Path,
    vocabulary: Vocabulary,
    datasets: Sequence[str] = (),
    methods: Sequence[str] = (),
    metrics: Sequence[str] = (),
    reading: Path | None = None,
) -> Paper:
    """Every result that the file prints, what its text states, and what was passed over.

    The three lists are the user's. Their names count as known, and a single name stands in where
    a table does not say which data set, method or metric it reports. `reading` is a reading.yaml.
    """
    request = Request(Path(path), vocabulary, datasets, methods, metrics)
    has_ocr = all(map(find_spec, ("rapidocr", "onnxruntime")))
    try:
        # OCR gets more time, but only once the rest of the file has proved harmless.
        paper = capped(request if has_ocr else replace(request, reading=reading), Cap())
        if has_ocr and any(table.is_picture for table in paper.tables_passed_over):
            paper = capped(replace(request, reading=reading, uses_ocr=True), _CAP_WITH_OCR)
        elif has_ocr and reading:
            paper = capped(replace(request, reading=reading), Cap())
    except UnreadableError as error:
        raise ReplicateError(f"{path} {error}") from None
    return with_cells(paper, Path(path))
