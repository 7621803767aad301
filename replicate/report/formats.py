"""Tables as CSV, Markdown and LaTeX. Names stay text in each."""

import re
import unicodedata

import pandas as pd

from replicate.report.grids import Entry, Grid

_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "\n": " ", "\r": " "}
    | {
        "[": "{[}",
        "]": "{]}",
        "*": "{*}",
        "–": "--",
        "†": r"\dag{}",
        "‡": r"\ddag{}",
        "…": r"\dots{}",
    }
    | {
        "±": r"$\pm$",
        "≈": r"$\approx$",
        "≠": r"$\neq$",
        "‖": r"$\|$",
        "²": "$^2$",
        "θ": r"$\theta$",
    }
)
_GREEK = re.compile(r"GREEK (SMALL|CAPITAL) LETTER (\w+)")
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


def _latex_character(character: str) -> str:
    """pdfLaTeX knows Western letters. Others are spelled out, so that the table still compiles."""
    base = unicodedata.normalize("NFD", character)[0]
    if (
        character in "“”‘’—"
        or (ord(character) < 0x180 and base.isascii())
        or character in "ßøØæÆłŁ"
    ):
        return character
    greek = _GREEK.fullmatch(unicodedata.name(character, ""))
    return greek[2].lower() if greek else f"(U+{ord(character):04X})"


def latex_text(text: str) -> str:
    escaped = unicodedata.normalize("NFC", text).translate(_LATEX)
    return re.sub(r"[^ -~]", lambda match: _latex_character(match[0]), escaped)


def latex(grid: Grid) -> str:
    def cell(entry: Entry) -> str:
        value = rf"\textbf{{{entry.text}}}" if entry.best else latex_text(entry.text)
        return " ".join(filter(None, (value, latex_text(entry.spread), latex_text(entry.beside))))

    sides = "l" * grid.label_columns + "r" * (len(grid.header) - grid.label_columns)
    notes = latex_text(" ".join(grid.notes))
    lines = [
        r"% Needs \usepackage{booktabs}.",
        r"\begin{table}",
        r"\centering\footnotesize\setlength{\tabcolsep}{4pt}",
        rf"\caption{{{latex_text(grid.title)}}}",
        rf"\begin{{tabular}}{{{sides}}}",
        r"\toprule",
        " & ".join(map(latex_text, grid.header)) + r" \\",
        r"\midrule",
        *(" & ".join(map(cell, row)) + r" \\" for row in grid.rows),
        r"\bottomrule",
        r"\end{tabular}",
        rf"\par\smallskip\parbox{{\linewidth}}{{{notes}}}" if notes else "%",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"
