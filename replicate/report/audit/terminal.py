"""Show an audit on the terminal."""

from collections.abc import Sequence

from rich.console import Console

from replicate.analysis.decision import Verdict
from replicate.report.audit import views
from replicate.report.audit.write import AS_READ, AuditReport
from replicate.report.grids import SIGNS, Entry, Grid
from replicate.report.terminal import new_console, print_grid, print_line

_MOST_LINES = 12


def _grid(layout: views.Layout) -> Grid:
    table = layout.table
    columns = zip(*table.rows[: table.header_rows], strict=True)
    header = [" ".join(dict.fromkeys(filter(None, texts))) for texts in columns]
    rows = [
        [Entry(spot.text, verdict=spot.line.result.verdict if spot.line else None) for spot in row]
        for row in layout.body
    ]
    return Grid(table.name, table.name, header or [""] * len(rows[0]), rows, layout.label_columns)


def _print_findings(console: Console, lines: Sequence[views.Line]) -> None:
    found = [
        line
        for verdict in (Verdict.IMPOSSIBLE, Verdict.DIFFERS)
        for line in lines
        if line.result.verdict is verdict
    ]
    for line in found[:_MOST_LINES]:
        judgement = line.judgement
        ours = f" (ours: {judgement.measured})" if judgement.measured else ""
        text = f"{line.label} {judgement.published}{ours}. {judgement.reason}"
        print_line(console, text, verdict=judgement.verdict)
    if len(found) > _MOST_LINES:
        print_line(console, f"{len(found) - _MOST_LINES} more are in claims.csv.", "dim")


def show_audit(report: AuditReport) -> None:
    console, audit, output = new_console(), report.audit, report.contents.output
    print_line(console, report.paragraph)
    for layout in views.layouts_of(audit, report.lines):
        print_grid(console, _grid(layout), layout.table.name)
    console.print()
    for verdict, count in views.counts_of(audit).items():
        text = f"[{SIGNS[verdict]}] {count:>4,}  {views.MEANINGS[verdict]}"
        print_line(console, text, verdict=verdict)
    console.print()
    _print_findings(console, report.lines)
    for kind, names in views.names_read(audit).items():
        read = ", ".join(f"{printed} → {ours}" for printed, ours in names.items())
        print_line(console, f"{kind}: {read}", "dim")
    for note in (*audit.published.notes, *report.contents.notices):
        print_line(console, note, "yellow")
    console.print()
    print_line(console, f"Open {output / 'report.html'}; claims.csv has every cell.")
    print_line(console, f"If a cell was misread, correct {output / AS_READ} and pass that.")
    if report.has_protocol:
        print_line(console, f"To rerun the protocol: {report.rerun_command}")
