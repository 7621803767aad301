"""Put an audit into its output folder."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import yaml

from replicate.analysis.audit.result import Audit
from replicate.config.yaml_files import Node
from replicate.published.long_form import long_frame
from replicate.report import exports, formats
from replicate.report.audit import views
from replicate.report.audit.summary import paragraph
from replicate.report.contents import Contents
from replicate.report.figures import Figures
from replicate.report.folder import OutputFolder
from replicate.report.grids import SIGNS
from replicate.report.html import templates
from replicate.report.write import Report, manifest_of
from replicate.runs.identity import versions

AS_READ, SUMMARY, PROTOCOL = "as_read.csv", "summary.txt", "protocol"
EXPECTED_FILES = (AS_READ, SUMMARY, f"{PROTOCOL}/experiment/protocol*.yaml")


@dataclass(frozen=True, eq=False)
class AuditReport(Report):
    audit: Audit
    has_protocol: bool

    @cached_property
    def paragraph(self) -> str:
        return paragraph(self.audit)

    @cached_property
    def lines(self) -> list[views.Line]:
        return views.lines_of(self.audit, self.contents.judgements)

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
            layouts=list(views.layouts_of(self.audit, self.lines)),
            standings=views.standings_of(self.audit),
            names=views.names_read(self.audit),
            as_read=AS_READ,
            source=Path(self.contents.config["published"]).name,
            proposed=self.audit.own_name,
            credits={data.title: data.credit for data in datasets if data.credit},
            versions=versions(),
        )


def write_audit(
    contents: Contents, audit: Audit, experiments: Mapping[str, Node], folder: OutputFolder
) -> AuditReport:
    report = AuditReport(contents, [], Figures(), audit, has_protocol=bool(experiments))
    texts = {
        "report.html": report.html(whole_page=True),
        "claims.csv": formats.csv(exports.claims_frame(contents)),
        "runs.csv": formats.csv(exports.runs_frame(contents)),
        AS_READ: formats.csv(long_frame(audit.published)),
        SUMMARY: report.paragraph + "\n",
    }
    for name, content in experiments.items():
        texts[f"{PROTOCOL}/experiment/{name}.yaml"] = yaml.safe_dump(
            content, sort_keys=False, allow_unicode=True, default_flow_style=None, width=100
        )
    files = {name: text.encode(errors="replace") for name, text in texts.items()}
    set_aside = folder.commit(files, manifest_of(contents, report.figures))
    return replace(report, contents=replace(contents, notices=(*contents.notices, *set_aside)))
