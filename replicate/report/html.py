"""The report as one self-contained HTML page, or as a fragment for a notebook."""

import base64
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from replicate.report.sections import reading_notes, sections, verdict_counts
from replicate.result import Result
from replicate.runs.identity import versions


def render_html(result: Result, whole_page: bool) -> str:
    def embedded(path: Path) -> str:
        return base64.b64encode(result.images[f"figures/{path.name}"]).decode()

    environment = Environment(
        loader=PackageLoader("replicate.report", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    tables = result.plan.tables
    return environment.get_template("report.html.j2").render(
        result=result,
        whole_page=whole_page,
        sections=sections(result),
        counts=verdict_counts(result),
        embedded=embedded,
        methods={m.family: m for table in tables for m in table.methods.values()},
        credits={d.name: d.credit for table in tables for d in table.datasets},
        reading=reading_notes(result),
        versions=versions(),
    )
