"""Typeset a made-up paper's table, in one of several layouts and formats."""

import csv
import shutil
import subprocess
from pathlib import Path

import pandas as pd

from benchmarks.audit_papers import Paper

Rows = list[list[str]]
FORMATS = ("md", "tex", "pdf", "html", "csv", "txt", "xlsx")
# What runs down, and what runs across.
_LAYOUTS = (
    (("dataset", "metric"), "method"),
    (("dataset", "method"), "metric"),
    (("metric", "method"), "dataset"),
)
_DOCUMENT = (
    r"\documentclass{{article}}\usepackage[landscape,margin=1cm,a3paper]{{geometry}}"
    r"\begin{{document}}\section{{Experiments}}We compare our method with the usual ones.{}"
    r"\end{{document}}"
)


def _rows(paper: Paper) -> Rows:
    down, across = _LAYOUTS[paper.seed % len(_LAYOUTS)]
    columns = list(dict.fromkeys(getattr(value, across) for value in paper.values))
    lines: dict[str, dict[str, dict[str, str]]] = {}
    for value in paper.values:
        outer, inner = (getattr(value, role) for role in down)
        text = f"{value.text} ± {value.spread}" if value.spread else value.text
        lines.setdefault(outer, {}).setdefault(inner, {})[getattr(value, across)] = text
    rows = [[*(role.capitalize() for role in down), *columns]]
    for outer, block in lines.items():
        for at, (inner, texts) in enumerate(block.items()):
            rows.append(["" if at else outer, inner, *(texts.get(each, "-") for each in columns)])
    return rows


def _latex(rows: Rows, caption: str) -> str:
    lines = [" & ".join(row).replace("±", r"$\pm$") + r" \\" for row in rows]
    return "\n".join(
        [
            r"\begin{table}[h]\centering\caption{" + caption.replace("%", r"\%") + "}",
            r"\begin{tabular}{ll" + "c" * (len(rows[0]) - 2) + r"}\hline",
            lines[0] + r"\hline",
            *lines[1:],
            r"\hline\end{tabular}\end{table}",
        ]
    )


def typeset(paper: Paper, folder: Path) -> Path:
    """Without pdfLaTeX, a paper that would be a PDF stays LaTeX source."""
    suffix = FORMATS[paper.seed % len(FORMATS)]
    path, rows, title = (
        folder / f"paper{paper.seed}.{suffix}",
        _rows(paper),
        f"Table 1: {paper.caption}",
    )
    if suffix in ("tex", "pdf"):
        source = path.with_suffix(".tex")
        source.write_text(_DOCUMENT.format(_latex(rows, paper.caption)), "utf-8")
        if suffix == "tex" or not shutil.which("pdflatex"):
            return source
        command = ["pdflatex", "-interaction=batchmode", source.name]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    elif suffix == "md":
        lines = [f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:])]
        path.write_text("\n".join([title, "", *lines]), "utf-8")
    elif suffix == "txt":
        widths = [max(map(len, column)) + 3 for column in zip(*rows, strict=True)]
        lines = ["".join(map(str.ljust, row, widths)) for row in rows]
        path.write_text("\n".join([title, "", *lines]), "utf-8")
    elif suffix == "html":
        table = pd.DataFrame(rows[1:], columns=rows[0]).to_html(index=False)
        path.write_text(table.replace("<thead>", f"<caption>{title}</caption><thead>"), "utf-8")
    elif suffix == "xlsx":
        pd.DataFrame([[title], *rows]).to_excel(path, header=False, index=False)
    else:
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([[title], *rows])
    return path
