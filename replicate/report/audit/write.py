"""Put an audit into its output folder."""

import base64
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import yaml

from replicate.audit.result import Audit
from replicate.config.yaml_files import Node
from replicate.published.annotate import annotated
from replicate.published.corrections import reading_yaml
from replicate.published.long_form import long_frame
from replicate.published.paper import Paper, Statement, Topic
from replicate.report import exports, formats
from replicate.report.audit import views
from replicate.report.audit.claims import findings_frame
from replicate.report.audit.review import Heading, review_of, review_text
from replicate.report.audit.standing import panel_grid, tuned_grid
from replicate.report.contents import Contents
from replicate.report.figures import Figures
from replicate.report.folder import OutputFolder
from replicate.report.grids import SIGNS
from replicate.report.html import templates
from replicate.report.write import Report, manifest_of
from replicate.runs.identity import versions

PROTOCOL = "protocol"
EXPECTED_FILES = (
    *("as_read.csv", "findings.csv", "review.md", "summary.txt"),
    *("reading.yaml", "annotated.pdf"),
    f"{PROTOCOL}/experiment/protocol*.yaml",
)


@dataclass(frozen=True, eq=False)
class AuditReport(Report):
    audit: Audit
    title: str
    has_protocol: bool

    @cached_property
    def review(self) -> list[Heading]:
        return review_of(self.audit)

    @cached_property
    def judged(self) -> list[views.JudgedCell]:
        return views.judged_cells(self.audit, self.contents.judgements)

    @cached_property
    def questioned(self) -> set[int]:
        """The positions of the values that a finding points at."""
        return {value.position for finding in self.audit.findings for value in finding.pointed_at}

    @property
    def rerun_command(self) -> str:
        folder = shlex.quote(str(self.contents.output / PROTOCOL))
        return f"python -m replicate --config-dir {folder} experiment=protocol"

    def html(self, whole_page: bool) -> str:
        template = templates().get_template("audit/audit.html.j2")
        datasets = [cell.data for each in self.contents.tables for cell in each.table.cells]
        return template.render(
            report=self,
            contents=self.contents,
            whole_page=whole_page,
            counts=views.counts_of(self.audit),
            meanings=views.MEANINGS,
            signs=SIGNS,
            tables=list(views.marked_tables(self.audit, self.judged)),
            questioned=self.questioned,
            grids=[grid(self.audit) for grid in (panel_grid, tuned_grid, views.protocol_grid)],
            names=views.names_read(self.audit),
            title=self.title,
            embedded=lambda content: base64.b64encode(content).decode(),
            credits={data.title: data.credit for data in datasets if data.credit},
            versions=versions(),
        )


def _with_own_methods(audit: Audit) -> Paper:
    """As the audit took them, which the user or the tables may have decided."""
    others = (s for s in audit.paper.statements if s.topic is not Topic.OWN_METHOD)
    own = (Statement(Topic.OWN_METHOD, name, quote="") for name in audit.own)
    return replace(audit.paper, statements=(*others, *own))


def write_audit(
    contents: Contents,
    audit: Audit,
    title: str,
    experiments: Mapping[str, Node],
    folder: OutputFolder,
) -> AuditReport:
    source = Path(contents.config["published"])
    title = title or f"Audit of {source.name}"
    report = AuditReport(contents, [], Figures(), audit, title, has_protocol=bool(experiments))
    texts = {
        "report.html": report.html(whole_page=True),
        "claims.csv": formats.csv(exports.claims_frame(contents)),
        "runs.csv": formats.csv(exports.runs_frame(contents)),
        "findings.csv": formats.csv(findings_frame(audit)),
        "as_read.csv": formats.csv(long_frame(audit.paper)),
        "reading.yaml": reading_yaml(_with_own_methods(audit)),
        "review.md": review_text(report.review, as_markdown=True),
        "summary.txt": review_text(report.review, as_markdown=False),
    }
    for name, content in experiments.items():
        texts[f"{PROTOCOL}/experiment/{name}.yaml"] = yaml.safe_dump(
            content, sort_keys=False, allow_unicode=True, default_flow_style=None, width=100
        )
    files = {name: text.encode(errors="replace") for name, text in texts.items()}
    if highlights := list(views.highlights_of(report.judged, report.questioned)):
        files["annotated.pdf"] = annotated(source, highlights)
    set_aside = folder.commit(files, manifest_of(contents, report.figures))
    return replace(report, contents=replace(contents, notices=(*contents.notices, *set_aside)))
