"""Show a result on the terminal. A wide table is split, so that no number is ever cut."""

import os
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from replicate.analysis.comparing import grouped
from replicate.analysis.decision import Verdict
from replicate.analysis.verdicts import Judgement
from replicate.errors import printable
from replicate.report.grids import Entry, Grid
from replicate.report.notes import BRACKETS, sign_notes
from replicate.report.paragraphs import plain
from replicate.report.sections import Section, reading_notes, statement
from replicate.report.study.settings import PARAMETERS
from replicate.report.write import Report

_COLOURS = {
    Verdict.REPRODUCED: "green",
    Verdict.CONSISTENT: "cyan",
    Verdict.DIFFERS: "red",
    Verdict.IMPOSSIBLE: "magenta",
}
_UNDECIDED = "yellow"
_OWN_RUNS = "Claims in words are judged on fixed seeds, and close ones on more runs than shown."
_MOST_LINES = 12
_GAP = 2  # between columns
_LOG_WIDTH = 200  # a log has no edge


class _Folding(NamedTuple):
    """How far a grid is folded to fit."""

    heading_at_spaces: bool
    heading_at_underscore: bool
    within_cell: str  # between a value and what stands beside it


_FOLDINGS = (
    _Folding(False, False, " "),
    _Folding(True, False, " "),
    _Folding(True, True, " "),
    _Folding(True, True, "\n"),
)


def _text(entry: Entry, gap: str) -> Text:
    star, style = ("*", "bold") if entry.best else ("", "")
    text = Text(printable(entry.text) + star, style)
    if entry.spread:
        text.append(gap + entry.spread, "not bold dim")
    if entry.verdict:
        text.append(gap + printable(entry.beside), _COLOURS.get(entry.verdict, _UNDECIDED))
    return text


def _width(heading: str, column: list[Text], folding: _Folding) -> int:
    lines = heading.split() if folding.heading_at_spaces else [heading]
    lines += [line for cell in column for line in cell.plain.split("\n")]
    return max(map(cell_len, lines), default=0)


def _layout(grid: Grid, room: int) -> tuple[list[str], list[list[Text]], list[int]]:
    """Headings, columns and widths: on one line each if that fits, else folded ever more."""
    for folding in _FOLDINGS:
        header = [printable(name) for name in grid.header]
        if folding.heading_at_underscore:
            header = [name.replace("_", "_\n", 1) for name in header]
        columns = [
            [_text(row[at], folding.within_cell) for row in grid.rows] for at in range(len(header))
        ]
        widths = [_width(*each, folding) for each in zip(header, columns, strict=True)]
        if sum(widths) + _GAP * (len(widths) - 1) <= room:
            break
    return header, columns, widths


def print_grid(console: Console, grid: Grid, title: str) -> None:
    console.print(Text(f"\n{printable(title)}", "bold"))
    header, columns, widths = _layout(grid, console.width)
    labels = list(range(grid.label_columns))
    parts = [labels.copy()]
    for at in range(grid.label_columns, len(widths)):
        needed = sum(widths[each] + _GAP for each in parts[-1]) + widths[at]
        if parts[-1] != labels and needed > console.width:
            parts.append(labels.copy())
        parts[-1].append(at)
    for part in parts:
        if part is not parts[0]:
            console.print()
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
        for at in part:
            table.add_column(
                Text(header[at]), justify="left" if at in labels else "right", width=widths[at]
            )
        for row in zip(*(columns[at] for at in part), strict=True):
            table.add_row(*row)
        console.print(table, crop=False)


def print_line(
    console: Console, text: str, style: str = "", verdict: Verdict | None = None
) -> None:
    lead = Text(f"{verdict:<15}", _COLOURS.get(verdict, _UNDECIDED)) if verdict else Text()
    console.print(lead + Text(printable(text), style), soft_wrap=True)


def _notes(section: Section) -> list[str]:
    """What a paper's table says of the paper is left to the report."""
    table = section.result.table
    is_prose = table.paper and "note" not in table.overridden
    notes = dict.fromkeys(note for grid in section.grids for note in grid.notes)
    return [note for note in notes if not (is_prose and note == table.note)]


def _shared_notes(sections: Sequence[Section]) -> list[str]:
    """Those that hold for every table, and so are said once."""
    counts = Counter(note for section in sections for note in _notes(section))
    alerts = {note for section in sections for note in section.result.notes}
    shared = [note for note, count in counts.items() if count == len(sections) > 1]
    return [note for note in counts if note == BRACKETS or (note in shared and note not in alerts)]


def _legend(sections: Sequence[Section], shared_notes: Sequence[str]) -> str:
    rows = [row for section in sections for grid in section.grids for row in grid.rows]
    best = ["* The best value."] if any(entry.best for row in rows for entry in row) else []
    methods = [method for section in sections for method in section.result.table.methods.values()]
    notes = [*best, *shared_notes, *sign_notes(methods)]
    statements = [judgement for section in sections for judgement in section.statements]
    if any(claim.measured and not claim.has_value for claim in statements):
        notes.append(_OWN_RUNS)
    return " ".join(dict.fromkeys(notes))


def _print_verdicts(console: Console, section: Section) -> None:
    for judgement in section.statements:
        if judgement.measured:
            print_line(console, statement(judgement), verdict=judgement.verdict)
    incomparable = [
        judgement.reason
        for judgement in section.judgements
        if judgement.verdict is Verdict.NOT_COMPARABLE and not judgement.measured
    ]
    for reason in dict.fromkeys(incomparable):
        print_line(console, reason, verdict=Verdict.NOT_COMPARABLE)


def _print_section(console: Console, section: Section, in_legend: Collection[str]) -> None:
    for grid in section.grids:
        print_grid(console, grid, f"{section.name}: {grid.title}".removesuffix(": "))
    _print_verdicts(console, section)
    signs = list(sign_notes(section.result.table.methods.values()))
    for note in _notes(section):
        if note not in in_legend and note not in signs:
            print_line(console, note, _UNDECIDED if note in section.result.notes else "dim")
    if section.text:
        console.print(Text(f"\n{printable(plain(section.text))}"))
    for remark in section.remarks:
        print_line(console, remark, _UNDECIDED if remark in section.result.notes else "dim")
    untested = []
    for grid, ranking in zip(section.ranks, section.result.rankings, strict=False):
        if ranking.is_tested:
            print_grid(console, grid, f"{section.name}: {grid.title}")
            print_line(console, grid.notes[0], "dim")
        else:
            untested.append(grid.notes[0])
    if untested:
        print_line(console, untested[0], "dim")


def _tally(judgements: Sequence[Judgement]) -> str:
    """Of claims, without their per-data-set details."""
    claims = [judgement for judgement in judgements if not judgement.is_detail]
    parts = []
    for paper, group in grouped(claims, lambda claim: claim.paper).items():
        counts = Counter(claim.verdict for claim in group)
        verdicts = [f"{counts[verdict]:,} {verdict}" for verdict in Verdict if counts[verdict]]
        parts.append(f"{paper} {', '.join(verdicts)}")
    return f"Verdicts: {'; '.join(parts)}."


def new_console() -> Console:
    console = Console(highlight=False)
    if not console.is_terminal and "COLUMNS" not in os.environ:
        console.width = _LOG_WIDTH
    return console


def show(report: Report) -> None:
    console, contents = new_console(), report.contents
    shared_notes = _shared_notes(report.sections)
    for paragraph in report.setup.paragraphs:
        console.print(Text(printable(plain(paragraph))))
    for grid in report.setup.grids:
        if grid.file_name == PARAMETERS:  # by which an Arg is read
            print_grid(console, grid, grid.title)
    for section in report.sections:
        _print_section(console, section, shared_notes)
    in_no_table = [judgement for judgement in contents.judgements if not judgement.table]
    for judgement in in_no_table[:_MOST_LINES]:
        print_line(console, statement(judgement), verdict=judgement.verdict)
    console.print()
    if legend := _legend(report.sections, shared_notes):
        print_line(console, legend, "dim")
    for name, notes in reading_notes(contents).items():
        print_line(console, f"{name}: {' '.join(notes)}")
    for notice in contents.notices:
        print_line(console, notice, _UNDECIDED)
    if contents.judgements:
        print_line(console, _tally(contents.judgements), "bold")
    print_line(console, f"{contents.computed:,} runs computed and {contents.reused:,} reused.")
    page = contents.output / "report.html"
    print_line(console, f"Open {page}; the tables and figures are beside it.")
