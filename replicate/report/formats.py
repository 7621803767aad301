"""Tables as CSV and Markdown. Names stay text in both."""

import re

import pandas as pd

from replicate.report.grids import Entry, Grid

_FORMULA = re.compile(r"(?=\s*[=+\-@]|[\t\r])(?![-+]?[\d.]+(?:[eE][-+]?\d+)?$)")


def _as_text(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def csv(frame: pd.DataFrame) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    for name, dtype in frame.dtypes.items():
        is_text = dtype.kind in "OUT"
        if is_text and any(_as_text(each) is not each for each in set(frame[name].tolist())):
            frame = frame.assign(**{name: frame[name].map(_as_text)})
    header = [_as_text(name) for name in frame.columns]
    return str(frame.to_csv(index=False, header=header, lineterminator="\n"))


def markdown_text(text: str) -> str:
    # An underscore inside a word is no emphasis, and is left readable.
    return re.sub(
        r"([\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])|^[#+-] )", r"\\\1", " ".join(text.split())
    )


def markdown(grid: Grid) -> str:
    def cell(entry: Entry) -> str:
        value = f"**{entry.text}**" if entry.best else markdown_text(entry.text)
        return " ".join(filter(None, (value, entry.spread, markdown_text(entry.beside))))

    rule = [":--" if at < grid.label_columns else "--:" for at in range(len(grid.header))]
    rows = [map(markdown_text, grid.header), rule, *(map(cell, row) for row in grid.rows)]
    table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    notes = markdown_text(" ".join(grid.notes))
    return "\n\n".join(filter(None, (f"**{markdown_text(grid.title)}**", table, notes))) + "\n"
