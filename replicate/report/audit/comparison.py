"""The report on a folder of papers."""

from dataclasses import dataclass, replace
from urllib.parse import quote

from replicate.audit.comparison import Comparison
from replicate.report import exports, formats
from replicate.report.contents import Contents
from replicate.report.figures import Figures
from replicate.report.folder import MANIFEST, OutputFolder
from replicate.report.html import templates
from replicate.report.write import Report, manifest_of
from replicate.runs.identity import versions
from replicate.runs.store import FILE_NAME

FILES = (
    *("papers.csv", "ranges.csv", "recurring.csv"),
    *("claims.csv", "report.html", MANIFEST, FILE_NAME),
)
_MOST_ROWS = 300  # on the page


@dataclass(frozen=True, eq=False)
class ComparisonReport(Report):
    comparison: Comparison

    def html(self, whole_page: bool) -> str:
        compared = self.comparison
        widths = (compared.ranges["highest"] - compared.ranges["lowest"]) / compared.ranges[
            "highest"
        ].abs().clip(lower=1)
        return (
            templates()
            .get_template("audit/comparison.html.j2")
            .render(
                contents=self.contents,
                whole_page=whole_page,
                papers=compared.papers.to_dict("records"),
                links={file.name: quote(file.subfolder) for file in compared.files},
                ranges=compared.ranges.loc[widths.nlargest(_MOST_ROWS).index].itertuples(),
                recurring=compared.recurring.head(_MOST_ROWS).itertuples(),
                most_rows=_MOST_ROWS,
                versions=versions(),
            )
        )


def write_comparison(contents: Contents, compared: Comparison, folder: OutputFolder) -> Report:
    report = ComparisonReport(contents, [], Figures(), compared)
    texts = {
        "papers.csv": formats.csv(compared.papers),
        "ranges.csv": formats.csv(compared.ranges),
        "recurring.csv": formats.csv(compared.recurring),
        "claims.csv": formats.csv(exports.claims_frame(contents)),
        "report.html": report.html(whole_page=True),
    }
    files = {name: text.encode(errors="replace") for name, text in texts.items()}
    set_aside = folder.commit(files, manifest_of(contents, report.figures))
    return replace(report, contents=replace(contents, notices=(*contents.notices, *set_aside)))
