"""Choose the reader for a file. Each is imported only when it is needed."""

import re
from collections.abc import Sequence
from pathlib import Path

from replicate.data.files import File, open_file, reporting_damage
from replicate.data.text import Rows, decode, split_rows
from replicate.errors import ReplicateError
from replicate.published.formats.sheets import grids_in_rows
from replicate.published.grid import Cell, Grid, plain
from replicate.published.limits import (
    MAX_FILE_BYTES,
    MAX_TEXT_BYTES,
    UnreadableError,
    check_cells,
    over_limit,
)
from replicate.published.long_form import LongTable, long_table
from replicate.published.names import Vocabulary
from replicate.published.values import values_in

Tables = LongTable | Sequence[Grid]
_UNREAD = (
    ".doc",
    ".docx",
    ".odt",
    ".rtf",
    ".xls",
    ".ods",
    ".png",
    ".jpg",
    ".jpeg",
    ".json",
    ".tar",
)
_MARKDOWN_RULE = re.compile(r"^[ \t]*\|?[ \t]*:?-+:?[ \t]*\|[-:| \t]*\r?$", re.MULTILINE)
_LATEX = re.compile(
    r"\\begin ?\{(?:document|\w*tab\w*|\w*tblr)\*?\}|&[^&\n]*\\\\\s*(?:\\\w+\s*)?$", re.M
)
_SAMPLE_LINES = 300


def tables_in(path: Path, vocabulary: Vocabulary) -> Tables:
    try:
        if path.is_file() and path.stat().st_size > MAX_FILE_BYTES:
            raise over_limit(MAX_FILE_BYTES // 1024**2, "MiB")
        file = open_file(path)
        with reporting_damage(path):
            return _tables(file, vocabulary)
    except UnreadableError as error:
        raise ReplicateError(f"{path} {error}") from None


def _tables(file: File, vocabulary: Vocabulary) -> Tables:
    if file.suffix in _UNREAD:
        raise UnreadableError("is of a kind that is not read. Save it as PDF, HTML, xlsx or CSV.")
    if file.suffix == ".pdf" or file.content.startswith(b"%PDF-"):
        from replicate.published.formats.pdf import pdf_grids

        return pdf_grids(file.content, vocabulary)
    if file.suffix in (".xlsx", ".xlsm"):
        return _workbook_tables(file)
    if len(file.content) > MAX_TEXT_BYTES:
        raise over_limit(MAX_TEXT_BYTES // 1024**2, "MiB of text")
    text = re.sub(r"\r\n?", "\n", decode(file))
    return _marked_up_grids(text, file.suffix) or _plain_tables(text, vocabulary)


def _workbook_tables(file: File) -> Tables:
    from replicate.published.formats.workbook import sheets_in

    grids: list[Grid] = []
    for name, rows in sheets_in(file.content):
        texts = {number: [cell.text.strip() for cell in row] for number, row in rows.items()}
        if long := long_table({number: row for number, row in texts.items() if any(row)}):
            return long
        grids += grids_in_rows(list(rows.values()), name)
    return grids


def _marked_up_grids(text: str, suffix: str) -> list[Grid]:
    """Pasted tables are saved under any suffix, so the content counts too."""
    is_page = suffix in (".html", ".htm", ".xhtml")
    if not is_page and (suffix == ".md" or _MARKDOWN_RULE.search(text)):
        from replicate.published.formats.markdown import markdown_grids

        if grids := markdown_grids(text):
            return grids
    if is_page or re.search(r"<table\b", text, re.I):
        from replicate.published.formats.html import html_grids

        return html_grids(text)
    if suffix == ".tex" or _LATEX.search(text):
        from replicate.published.formats.latex import latex_grids

        return latex_grids(text)
    return []


def _plain_tables(text: str, vocabulary: Vocabulary) -> Tables:
    separator, rows = split_rows(text)
    if long := long_table(rows, separator):
        return long
    if separator != " " and _is_delimited(text, rows):
        check_cells(sum(map(len, rows.values())))
        return grids_in_rows([list(map(Cell, row)) for row in rows.values()], separator=separator)
    from replicate.published.formats.text import text_grids

    return text_grids(text, vocabulary)


def _is_delimited(text: str, rows: Rows) -> bool:
    """Whether the separator sets numbers apart in about as many lines as spaces do."""
    lines = text.split("\n")[:_SAMPLE_LINES]
    sample = [row for number, row in rows.items() if number <= _SAMPLE_LINES and len(row) > 1]
    separated = sum(any(values_in(plain(cell)) for cell in row) for row in sample)
    spaced = sum(any(map(values_in, line.split()[-1:])) for line in lines)
    return 2 * separated > spaced
