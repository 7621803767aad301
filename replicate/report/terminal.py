"""Show a result on the terminal. A wide table is split, so that no number is ever cut."""

import os
import re

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from replicate.report.grids import Entry, Grid
from replicate.report.sections import reading_notes, sections, statement, verdict_counts
from replicate.result import Result

_COLOURS = {"reproduced": "green", "consistent": "cyan", "differs": "red"}
_MOST_LINES = 12
_GAP = 2  # between columns


def _text(entry: Entry, gap: str) -> Text:
    text = Text(entry.text + "*" * entry.best, "bold" if entry.best else "")
    if entry.spread:
        text.append(gap + entry.spread, "not bold dim")
    if entry.published:
        text.append(gap + entry.beside, _COLOURS.get(entry.verdict, "yellow"))
    return text


def _layout(grid: Grid, room: int) -> tuple[list[str], list[list[Text]], list[int]]:
    """Headings, columns and widths: on one line each if that fits, else folded ever more."""
    for in_heading, in_cell in ("", " "), (" ", " "), (" _", "\n"):
        header = [
            name.replace("_", "_\n", 1) if "_" in in_heading else name for name in grid.header
        ]
        columns = [[_text(row[at], in_cell) for row in grid.rows] for at in range(len(header))]
        widths = [
            max(map(cell_len, [*(name.split() if in_heading else [name]), *lines]), default=0)
            for name, column in zip(header, columns, strict=True)
            for lines in [[line for cell in column for line in cell.plain.split("\n")]]
        ]
        if sum(widths) + _GAP * (len(widths) - 1) <= room:
            break
    return header, columns, widths


def _print_grid(console: Console, grid: Grid, title: str) -> None:
    console.print(Text(f"\n{title}", "bold"))
    header, columns, widths = _layout(grid, console.width)
    labels = list(range(grid.label_columns))
    parts = [labels.copy()]
    for at in range(grid.label_columns, len(widths)):
        needed = sum(widths[each] + _GAP for each in parts[-1]) + widths[at]
        if parts[-1] != labels and needed > console.width:
            parts.append(labels.copy())
        parts[-1].append(at)
    for part in parts:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
        for at in part:
            side = "left" if at in labels else "right"
            table.add_column(Text(header[at]), justify=side, width=widths[at])  # type: ignore[arg-type]
        for row in zip(*(columns[at] for at in part), strict=True):
            table.add_row(*row)
        console.print(table, *[""] * (part is not parts[-1]), crop=False)


def _line(console: Console, text: str, style: str = "", verdict: str = "") -> None:
    line = Text(re.sub(r"[\x00-\x1f\x7f]", " ", text), style)
    lead = Text(f"{verdict:<15}" if verdict else "", _COLOURS.get(verdict, "yellow"))
    console.print(lead + line, soft_wrap=True)


def show(result: Result) -> None:
    console = Console(highlight=False)
    if not console.is_terminal and "COLUMNS" not in os.environ:
        console.width = 200  # a log has no edge
    for notice in result.notices:
        _line(console, notice, "yellow")
    for name, notes in reading_notes(result).items():
        _line(console, f"{name}: {' '.join(notes)}")
    for section in sections(result):
        for grid in section.grids:
            _print_grid(console, grid, f"{section.name}: {grid.title}".removesuffix(": "))
        has_best = any(entry.best for grid in section.grids for row in grid.rows for entry in row)
        notes = [note for grid in section.grids for note in grid.notes]
        for note in ["* The best value."] * has_best + list(dict.fromkeys(notes)):
            _line(console, note, "yellow" if note in section.result.notes else "dim")
        for verdict in section.statements:
            if verdict.measured:
                _line(console, statement(verdict), verdict=verdict.verdict)
        for grid in section.ranks:
            if grid.frame["p_holm"].notna().any():
                _print_grid(console, grid, f"{section.name}: {grid.title}")
                _line(console, grid.notes[0], "dim")
        untested = [grid.notes[0] for grid in section.ranks if grid.frame["p_holm"].isna().all()]
        for note in untested[:1]:
            _line(console, note, "dim")
    for verdict in [each for each in result.verdicts if each.table is None][:_MOST_LINES]:
        _line(console, statement(verdict), verdict=verdict.verdict)
    if result.verdicts:
        _print_grid(console, verdict_counts(result), "Verdicts")
    console.print()
    _line(console, f"{result.fitted:,} runs computed and {result.reused:,} reused.")
    _line(console, f"Open {result.output / 'report.html'}; the tables and figures are beside it.")
