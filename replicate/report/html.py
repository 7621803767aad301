"""The report as one self-contained HTML page, or as a fragment for a notebook."""

import base64
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from replicate.report.contents import Contents
from replicate.report.figures import Figures
from replicate.report.sections import Section, reading_notes, verdict_counts
from replicate.runs.identity import versions


@cache
def templates() -> Environment:
    return Environment(
        loader=PackageLoader("replicate.report", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def render_html(
    contents: Contents, sections: list[Section], figures: Figures, whole_page: bool
) -> str:
    tables = [result.table for result in contents.tables]
    return (
        templates()
        .get_template("report.html.j2")
        .render(
            contents=contents,
            whole_page=whole_page,
            sections=sections,
            figures=figures,
            counts=verdict_counts(contents),
            embedded=lambda name: base64.b64encode(figures.files[name]).decode(),
            papers={paper.name: paper for paper in contents.papers},
            methods={method.name: method for table in tables for method in table.methods.values()},
            credits={data.name: data.credit for table in tables for data in table.datasets},
            reading=reading_notes(contents),
            versions=versions(),
        )
    )
