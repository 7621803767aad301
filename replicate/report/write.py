"""Put a report into its output folder."""

import os
import platform
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from replicate.config.specs import Table
from replicate.config.yaml_files import Node
from replicate.names import file_name, table_file_name
from replicate.report import exports, formats
from replicate.report.captions import short_caption, table_caption
from replicate.report.contents import Contents
from replicate.report.display import names_in
from replicate.report.figures import Figures, draw_figures
from replicate.report.folder import OutputFolder
from replicate.report.html import render_html
from replicate.report.latex import paper
from replicate.report.latex import tables as latex
from replicate.report.provenance import provenance
from replicate.report.sections import Section, sections_of
from replicate.report.study.settings import PARAMETERS
from replicate.report.study.setup import DATASETS, Setup, setup_of
from replicate.runs.identity import source_digest, versions


@dataclass(frozen=True, eq=False)
class Report:
    contents: Contents
    sections: list[Section]
    figures: Figures

    @cached_property
    def setup(self) -> Setup:
        return setup_of(self.contents.tables)

    def html(self, whole_page: bool) -> str:
        return render_html(self.contents, self.setup, self.sections, self.figures, whole_page)


def _labels_file(dataset: str) -> str:
    return f"labels/{file_name(dataset.removesuffix('.csv'))}.csv"


def expected_files(tables: Sequence[Table]) -> Iterator[str]:
    """Patterns for the files in subfolders that a report on these tables may write."""
    yield from (paper.MAIN, paper.REFERENCES)
    if any(table.part for table in tables):
        yield f"{paper.FOLDER}/{paper.STUDY}"
    for pattern in _files_of(tables):
        yield pattern
        if pattern.endswith((".tex", ".pdf")):
            yield f"{paper.FOLDER}/{pattern}"
        if pattern.endswith(".pdf"):
            yield f"{paper.FOLDER}/{pattern.removesuffix('.pdf')}.tex"


def _files_of(tables: Sequence[Table]) -> Iterator[str]:
    for table in tables:
        stem = table_file_name(table.name)
        metrics = *table.metrics, *table.metrics_without_classes
        if table.part:
            shared = DATASETS, PARAMETERS
            yield from (f"tables/{name}.{end}" for name in shared for end in ("csv", "md", "tex"))
            yield from (f"figures/study_{table.part.role}*.{end}" for end in ("png", "pdf"))
        if table.part or any(cell.coordinates for cell in table.cells):
            # Which curves, ranks and records there will be depends on the results.
            yield from (f"tables/{stem}_*.{suffix}" for suffix in ("csv", "md", "tex"))
            yield from (f"figures/{stem}*.{suffix}" for suffix in ("png", "pdf"))
        for suffix in "csv", "md", "tex":
            if "/" in table.name:
                yield f"tables/{stem}.{suffix}"
            yield from (f"tables/{stem}_{metric.name}.{suffix}" for metric in metrics)
            yield from (f"tables/{stem}_{each.name}_ranks.{suffix}" for each in metrics)
        for suffix in "png", "pdf":
            yield f"figures/{stem}_*_ranks.{suffix}"
            for drawing in table.drawings:
                yield f"figures/{file_name(drawing.name)}.{suffix}"
                names = (file_name(f"{drawing.name}_{data.name}") for data in table.datasets)
                yield from (f"figures/{name}.{suffix}" for name in names)
                yield f"figures/{file_name(drawing.name)}_*_part[0-9].{suffix}"
        if table.write_labels:
            yield from (_labels_file(data.name) for data in table.datasets)


def manifest_of(contents: Contents, figures: Figures) -> Node:
    return {
        "config": contents.config,
        "versions": {"source": source_digest(), **versions()},
        **provenance([result.table for result in contents.tables]),
        "machine": {
            "system": platform.platform(),
            "processor": platform.machine(),
            "cores": os.cpu_count(),
        },
        "data": {
            result.table.name: {name: data.fingerprint for name, data in result.data.items()}
            for result in contents.tables
        },
        "runs": {"computed": contents.computed, "reused": contents.reused},
        "figures": figures.by_inputs,
    }


def _texts(report: Report) -> Iterator[tuple[str, str]]:
    contents = report.contents
    yield "runs.csv", formats.csv(exports.runs_frame(contents))
    yield "claims.csv", formats.csv(exports.claims_frame(contents))
    shown = [(grid, grid, short_caption(grid), True) for grid in report.setup.grids]
    for section in report.sections:
        result, names = section.result, names_in([section.result.table])
        for grid in section.grids + section.ranks:
            is_of_study = result.table.part is not None
            shown.append((grid, names.grid(grid), table_caption(result, grid), is_of_study))
    for grid, named, caption, may_be_wide in shown:
        stem = f"tables/{grid.file_name}"
        yield f"{stem}.csv", formats.csv(grid.frame)
        yield f"{stem}.md", formats.markdown(grid)
        yield f"{stem}.tex", latex.table(named, caption, contents.prefix, may_be_wide)
    for name, labels in exports.labels_frames(contents).items():
        yield _labels_file(name), formats.csv(labels)
    yield "report.html", report.html(whole_page=True)


def write_report(
    contents: Contents, folder: OutputFolder, wants_figures: bool | str, sweep_cells: int = 0
) -> Report:
    """`sweep_cells` counts the cells of all jobs, where this is one job of several."""
    sections = sections_of(contents, wants_figures)
    figures = draw_figures(sections, folder, wants_figures, sweep_cells)
    contents = replace(
        contents,
        problems=(*contents.problems, *figures.problems),
        notices=(*contents.notices, *figures.notices),
    )
    report = Report(contents, sections, figures)
    files = {name: text.encode(errors="replace") for name, text in _texts(report)} | figures.files
    if not sweep_cells:  # the jobs of a multirun share one paper
        files |= paper.paper_files(contents, report.setup, sections, figures, files)
    set_aside = folder.commit(files, manifest_of(contents, figures))
    return replace(report, contents=replace(contents, notices=(*contents.notices, *set_aside)))
