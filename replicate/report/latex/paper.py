"""paper/: one document with every table and figure, in a folder that can be moved as it is."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from replicate.analysis.comparing import grouped
from replicate.config.specs import Table
from replicate.report.accounts import accounts_of
from replicate.report.captions import figure_caption
from replicate.report.contents import Contents
from replicate.report.display import Names, described, names_in
from replicate.report.figures import Figures
from replicate.report.latex import bibliography
from replicate.report.latex.figures import figure, figure_label
from replicate.report.latex.tables import table_label
from replicate.report.latex.text import prose
from replicate.report.pictures import Picture, pictures_of
from replicate.report.sections import Section, reading_notes, statement

FOLDER = "paper"
MAIN, REFERENCES = f"{FOLDER}/main.tex", f"{FOLDER}/references.bib"
_MOST_STATEMENTS = 40  # on one table
_MOST_WAITING_FILES = 40  # whose floats \extrafloats makes room for
_FEW_FILES = 2  # after more, the page ends, so that later floats do not pass them
_PREAMBLE = r"""% Run pdflatex twice. For BibTeX's styles, run bibtex after the first time.
\documentclass{article}
\usepackage[a4paper,margin=25mm]{geometry}
\usepackage{booktabs}
\usepackage{graphicx}
\setlength{\emergencystretch}{3em}
\extrafloats{500}
\renewcommand{\floatpagefraction}{0.7}
\renewcommand{\labelitemi}{$\bullet$}
\makeatletter % A page of floats starts at its top.
\setlength{\@fptop}{0pt}\setlength{\@fpsep}{20pt}
\setlength{\@dblfptop}{0pt}\setlength{\@dblfpsep}{20pt}
\makeatother
\author{}
\date{}"""


def _cite(keys: Iterable[str]) -> str:
    known = bibliography.known(keys)
    return rf"~\cite{{{','.join(known)}}}" if known else ""


def _cited(contents: Contents, tables: Sequence[Table]) -> list[str]:
    of_papers = [key for paper in contents.papers for key in paper.cite]
    of_methods = [key for table in tables for each in table.methods.values() for key in each.cite]
    of_data = [key for table in tables for data in table.datasets for key in data.cite]
    return [*of_papers, *of_methods, *of_data]


def _list(items: Sequence[str]) -> Iterator[str]:
    if items:
        yield r"\begin{itemize}\raggedright\setlength{\itemsep}{0pt}"
        yield from (rf"\item {item}" for item in items)
        yield r"\end{itemize}"


def _opening(contents: Contents) -> Iterator[str]:
    if accounts := accounts_of(contents):
        yield r"\section{What held}"
    for account in accounts:
        yield rf"\paragraph{{{prose(account.title)}{_cite(account.paper.cite)}.}}"
        yield prose(" ".join([account.paper.about, account.tally]))
        yield from _list([rf"\emph{{{lead}:}} {prose(text)}" for lead, text in account.findings])
    if contents.problems:
        yield r"\section{Problems}"
        yield from _list([prose(problem) for problem in contents.problems])


def _methods_and_data(contents: Contents, tables: Sequence[Table], names: Names) -> Iterator[str]:
    yield r"\section{Methods and data}"
    methods = {method.name: method for table in tables for method in table.methods.values()}
    yield from _list(
        [
            rf"\textbf{{{prose(names.marked(each))}}}{_cite(each.cite)}. {prose(described(each))}"
            for each in methods.values()
        ]
    )
    datasets = {data.name: data for table in tables for data in table.datasets}
    credits = []
    for credit, group in grouped(datasets.values(), lambda data: data.credit).items():
        titles = "; ".join(names.of_label(data.name) for data in group)
        cite = _cite(key for data in group for key in data.cite)
        credits.append(f"{prose(titles)}: {prose(credit or 'Supplied for this run')}{cite}.")
    read = [f"{name}: {' '.join(notes)}" for name, notes in reading_notes(contents).items()]
    yield "The data sets and their sources:"
    yield from _list([*credits, *map(prose, read)])


def _references(kind: str, labels: Sequence[str]) -> list[str]:
    """Such as Tables 3–5."""
    if len(labels) > 1:
        return [rf"{kind}s~\ref{{{labels[0]}}}--\ref{{{labels[-1]}}}"]
    return [rf"{kind}~\ref{{{each}}}" for each in labels]


def _guide(section: Section, pictures: Sequence[Picture], names: Names) -> Iterator[str]:
    """Where a table's results are, and the verdicts that its cells do not show."""
    places = _references("Table", [table_label(grid) for grid in section.grids + section.ranks])
    places += _references("Figure", [figure_label(picture) for picture in pictures])
    title = section.result.table.title or section.name
    yield rf"\par\smallskip\noindent {prose(title)}: {', '.join(places)}."
    items = [
        rf"\emph{{{each.verdict.replace('_', ' ')}:}} {prose(names.in_prose(statement(each)))}"
        for each in section.statements
        if each.measured
    ]
    if len(items) > _MOST_STATEMENTS:
        items[_MOST_STATEMENTS:] = ["The other verdicts are in claims.csv."]
    yield from _list(items)


def _inputs(files: Sequence[str]) -> Iterator[str]:
    for number, name in enumerate(files, 1):
        yield rf"\input{{{name}}}"
        if number % _MOST_WAITING_FILES == 0 or (number == len(files) and number > _FEW_FILES):
            yield r"\clearpage"


def _results(
    contents: Contents, sections: Sequence[Section], pictures: Mapping[str, list[Picture]]
) -> Iterator[str]:
    """A section per paper, and one for all other tables."""
    titles = {paper.name: paper.title or paper.name for paper in contents.papers}
    for paper, group in grouped(sections, lambda each: each.result.table.paper).items():
        yield rf"\section{{{prose(titles[paper] if paper else 'Results')}}}"
        for section in group:
            yield from _guide(section, pictures[section.name], names_in([section.result.table]))
        yield ""
        for section in group:
            tables = [f"tables/{grid.file_name}.tex" for grid in section.grids + section.ranks]
            yield from _inputs(tables)
            yield from _inputs([f"figures/{each.stem}.tex" for each in pictures[section.name]])
        yield r"\clearpage"


def _main(
    contents: Contents, sections: Sequence[Section], pictures: Mapping[str, list[Picture]]
) -> Iterator[str]:
    tables = [section.result.table for section in sections]
    yield _PREAMBLE
    yield rf"\title{{Results of {prose(contents.experiment)}}}"
    yield r"\begin{document}"
    yield r"\maketitle"
    yield from _opening(contents)
    yield from _methods_and_data(contents, tables, names_in(tables))
    yield from _results(contents, sections, pictures)
    yield r"\section{Repeating this run}"
    yield rf"{{\raggedright\noindent {prose(contents.command)}\par}}"
    yield r"\nocite{*}"
    yield r"\IfFileExists{\jobname.bbl}{}{"
    yield from bibliography.plain_list(_cited(contents, tables))
    yield "}"
    yield r"\bibliographystyle{unsrt}"
    yield r"\bibliography{references}"
    yield r"\end{document}"


def paper_files(
    contents: Contents, sections: Sequence[Section], figures: Figures, files: Mapping[str, bytes]
) -> dict[str, bytes]:
    """By path within the output folder. `files` are the report's, with its LaTeX tables."""
    pictures = {section.name: pictures_of(figures, section.result.table) for section in sections}
    texts = {
        MAIN: "\n".join(_main(contents, sections, pictures)) + "\n",
        REFERENCES: bibliography.bibtex(_cited(contents, [each.table for each in contents.tables])),
    }
    copied = []
    for section in sections:
        copied += [f"tables/{grid.file_name}.tex" for grid in section.grids + section.ranks]
        for picture in pictures[section.name]:
            caption = figure_caption(section.result, picture)
            texts[f"{FOLDER}/figures/{picture.stem}.tex"] = figure(picture, caption)
            copied.append(picture.pdf)
    written = {name: text.encode(errors="replace") for name, text in texts.items()}
    return written | {f"{FOLDER}/{name}": files[name] for name in copied}
