"""The report as one self-contained HTML page, or as a fragment for a notebook."""

import base64
from dataclasses import dataclass
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from replicate.analysis.comparing import grouped
from replicate.config.specs import Method
from replicate.report.accounts import accounts_of
from replicate.report.captions import protocol
from replicate.report.contents import Contents
from replicate.report.display import Names, described, names_in
from replicate.report.figures import Figures
from replicate.report.grids import Grid, marked
from replicate.report.html_tables import Part, parts_of
from replicate.report.maths import as_html
from replicate.report.paragraphs import plain
from replicate.report.pictures import Picture, pictures_of
from replicate.report.sections import Section, reading_notes, verdict_counts
from replicate.report.study.setup import Setup
from replicate.runs.identity import versions


@dataclass(frozen=True)
class _Table:
    grid: Grid
    parts: list[Part]


@dataclass(frozen=True)
class _Shown:
    """A section, with the names that readers see."""

    section: Section
    anchor: str
    names: Names
    tables: list[_Table]
    ranks: list[_Table]
    methods: dict[str, Method]  # by what the tables call them
    protocol: str
    pictures: list[Picture]


def _table(grid: Grid) -> _Table:
    return _Table(grid, parts_of(grid))


def _shown(section: Section, number: int, figures: Figures) -> _Shown:
    table = section.result.table
    names = names_in([table])
    return _Shown(
        section=section,
        anchor=f"table-{number}",
        names=names,
        tables=[_table(names.grid(grid)) for grid in section.grids],
        ranks=[_table(names.grid(grid)) for grid in section.ranks],
        methods={names.of_label(marked(*each)): each[1] for each in table.methods.items()},
        protocol=protocol(section.result),
        pictures=pictures_of(figures, table),
    )


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("replicate.report", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"maths": as_html, "plain": plain}
    return environment


def render_html(
    contents: Contents, setup: Setup, sections: list[Section], figures: Figures, whole_page: bool
) -> str:
    tables = [result.table for result in contents.tables]
    shown = [_shown(section, number, figures) for number, section in enumerate(sections, 1)]
    counts = _table(verdict_counts(contents))
    of_setup = [_table(grid) for grid in setup.grids]
    everything = [
        counts,
        *of_setup,
        *(table for each in shown for table in each.tables + each.ranks),
    ]
    return (
        templates()
        .get_template("report.html.j2")
        .render(
            contents=contents,
            whole_page=whole_page,
            accounts=accounts_of(contents),
            by_paper=grouped(shown, lambda each: each.section.result.table.paper),
            counts=counts,
            setup=setup.paragraphs,
            setup_tables=of_setup,
            widths=sorted({part.width for table in everything for part in table.parts}),
            all_names=names_in(tables),
            described=described,
            embedded=lambda content: base64.b64encode(content).decode(),
            papers={paper.name: paper for paper in contents.papers},
            methods={method.name: method for table in tables for method in table.methods.values()},
            credits={data.name: data.credit for table in tables for data in table.datasets},
            reading=reading_notes(contents),
            versions=versions(),
        )
    )
