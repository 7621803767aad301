"""Draw a run's figures, or keep those whose inputs have not changed.

A table names its figures under `draw`. Each is a function that takes the `TableResult` and
returns a matplotlib figure, None, or several figures by name.
"""

import hashlib
import io
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from replicate.errors import one_line
from replicate.names import digest, file_name
from replicate.report.folder import OutputFolder
from replicate.report.sections import Section, sections
from replicate.result import Result
from replicate.runs.identity import code_digest
from replicate.tables import TableResult
from replicate.user_code import load

_RANKS = "replicate.report.figures.ranks.critical_difference"


def _fingerprint(table: TableResult) -> str:
    found = hashlib.sha256(digest(code_digest(), table.table.title).encode())
    for cell, job in table.jobs.items():
        found.update(f"{cell.data.name}{cell.n_clusters}{job.key}".encode(errors="replace"))
        found.update(job.first_labels or b"")
        for column, score in table.by_cell[cell].items():
            found.update(f"{column}{score.published}".encode() + score.values.tobytes())
    return found.hexdigest()


def _drawings(result: Result, section: Section) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Name, import path and options of each figure of the table."""
    table, wanted = section.result, result.plan.config.figures
    for name, spec in table.table.draw.items() if wanted and table.jobs else ():
        options = dict(spec)
        if len(table.jobs) > options.pop("most_cells", len(table.jobs)) and wanted == "auto":
            result.notices.append(f"This sweep is large, so figures=true is needed to draw {name}.")
        else:
            yield name, options.pop("_target_"), options
    for ranking, grid in zip(result.rankings[section.name], section.ranks, strict=True):
        if wanted and ranking.is_tested:
            yield grid.file_name, _RANKS, {"ranking": ranking}


def _render(name: str, draw: Callable[[], Any]) -> dict[str, bytes]:
    from matplotlib import rc_context

    from replicate.report.figures.style import SETTINGS

    files = {}
    with rc_context(SETTINGS), warnings.catch_warnings(action="ignore"):
        drawn = draw()
        named = drawn if isinstance(drawn, dict) else {"": drawn} if drawn else {}
        for suffix, figure in named.items():
            stem = file_name(f"{name}_{suffix}" if suffix else name)
            # With no date in them, the same results give the same bytes.
            for kind, metadata in ("png", {"Software": None}), ("pdf", {"CreationDate": None}):
                figure.savefig(buffer := io.BytesIO(), format=kind, metadata=metadata)
                figure.set_layout_engine("none")  # laid out once, for both formats
                files[f"figures/{stem}.{kind}"] = buffer.getvalue()
    return files


def draw_figures(result: Result, folder: OutputFolder) -> dict[str, list[str]]:
    """Add the figures to the result. Returns what the manifest must keep to reuse them."""
    records = {}
    for section in sections(result):
        drawings = list(_drawings(result, section))
        inputs = _fingerprint(section.result) if drawings else ""
        for name, target, options in drawings:
            plain = {key: value for key, value in options.items() if key != "ranking"}
            key = digest(inputs, name, target, plain)
            kept = folder.previous.get("figures", {}).get(key) if "replicate." in target else None
            if kept and all((folder.path / file).is_file() for file in kept):
                files = {file: (folder.path / file).read_bytes() for file in kept}
            else:
                try:
                    files = _render(name, partial(load(target), section.result, **options))
                except Exception as error:  # the tables are worth writing all the same
                    result.problems.append(f"The figure {name} failed: {one_line(error)}")
                    continue
            result.images |= files
            records[key] = list(files)
            shown = [folder.path / file for file in files if file.endswith(".png")]
            result.figures.setdefault(section.name, []).extend(shown)
    return records
