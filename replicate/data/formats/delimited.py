"""CSV, TSV and tables with spaces between their cells."""

import csv
import io
import re
import warnings
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from statistics import mode

import pandas as pd

from replicate.config.reading import Reading
from replicate.data.files import check_shape
from replicate.data.header import Header, find_header, under_header
from replicate.data.table import RawTable
from replicate.data.text import SAMPLE_ROWS, Rows, is_number, needs_decimal_point, split_rows
from replicate.errors import ReplicateError


def read(text: str, path: Path, reading: Reading) -> RawTable:
    text = without_doubled_tabs(text)
    separator, rows = split_rows(text, SAMPLE_ROWS)
    if separator == "\t" and " " in text and rows:
        text = _with_tabs_for_spaces(text, mode(map(len, rows.values())))
        separator, rows = split_rows(text, SAMPLE_ROWS)
    _check_for_stray_quotes(text, separator, rows, path)
    header = find_header(rows, reading.header, path)
    sample = {line: row for line, row in rows.items() if line >= header.first_row}
    if separator == "," and not header.names and _may_be_one_column(sample):
        if reading.decimal == "comma":
            return read(text.replace(",", "."), path, replace(reading, decimal="point"))
        if reading.decimal is None and len(rows.get(header.first_row - 1, [])) == 1:
            raise ReplicateError(
                f"{path} may have one column with decimal commas, or two under a title. "
                "Say decimal=comma for one, or decimal=point for two."
            )
    _check_for_shifted_rows(sample, header, path)
    width = max(len(row) for row in [header.names, *sample.values()])
    check_shape(text.count("\n"), width, path)  # every line, however short, gets that width
    as_text = reading.decimal == "comma" or _may_have_decimal_commas(text, sample)
    with warnings.catch_warnings():
        warnings.simplefilter("error", pd.errors.ParserWarning)  # it would cut off long rows
        body = pd.read_csv(
            io.BytesIO(text.encode()),
            sep=r"\s+" if separator == " " else separator,
            names=range(width),
            index_col=False,
            skiprows=header.first_row - 1,
            skip_blank_lines=False,
            skipinitialspace=True,
            keep_default_na=False,
            na_values=[""],
            low_memory=False,
            dtype=str if as_text else None,
        )
    body.index += header.first_row
    return under_header(body, header, separator)


def without_doubled_tabs(text: str) -> str:
    """Remove the tabs that were typed to line cells up, and keep those around a missing cell.

    A row is complete if none has more values. Tabs are padding where complete rows disagree on
    which cells are empty, and only complete rows lose them.
    """
    if "\t\t" not in text:
        return text
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    tabbed = [line for line in lines if "\t" in line]
    is_even = len({line.count("\t") for line in tabbed}) == 1
    has_padded_header = "\t\t" in tabbed[0] and not any(map(is_number, _values(tabbed[0])))
    if is_even and not has_padded_header:
        return text
    n_values = [len(_values(line)) for line in lines]
    most = max(n_values)
    complete = [at for at, count in enumerate(n_values) if count == most]
    patterns = {tuple(map(bool, lines[at].rstrip("\t").split("\t"))) for at in complete}
    if len(patterns) == 1 and not _is_under_narrower_header(lines, n_values, complete[0]):
        return text
    for at in complete:
        lines[at] = "\t".join(_values(lines[at]))
    return "\n".join(lines)


def _values(line: str) -> list[str]:
    return [cell for cell in line.split("\t") if cell]


def _is_under_narrower_header(lines: list[str], n_values: list[int], first: int) -> bool:
    """Whether the first complete row is padded, under a header that only lacks an index's name."""
    if first == 0 or n_values[first - 1] != n_values[first] - 1:
        return False
    return "\t\t" in lines[first].rstrip("\t") and "\t\t" not in lines[first - 1]


def _with_tabs_for_spaces(text: str, width: int) -> str:
    """Mend the rows of numbers in which someone typed spaces for a tab."""
    lines = list(io.StringIO(text, newline=None))
    for at, line in enumerate(lines):
        if line.count("\t") < width - 1:
            cells = line.split()
            if len(cells) == width and all(map(is_number, cells)):
                lines[at] = "\t".join(cells) + "\n"
    return "".join(lines)


def _check_for_stray_quotes(text: str, separator: str, sample: Rows, path: Path) -> None:
    """A quoted cell may have line breaks. But if its lines are whole rows, it swallowed them."""
    if '"' not in text or not sample:
        return
    lines = list(io.StringIO(text, newline=None))
    if all(line.count('"') % 2 == 0 for line in lines):
        return
    width = mode(map(len, sample.values()))

    def is_row(line: str) -> bool:
        cells = line.split(None if separator == " " else separator)
        return len(cells) >= width and any(is_number(cell.strip('" \n')) for cell in cells)

    def are_rows(spanned: list[str]) -> bool:
        return len(spanned) > 1 and sum(map(is_row, spanned)) > 1

    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 0
    with suppress(csv.Error):  # the cell is too long for the module, and is judged below
        for _ in reader:
            if are_rows(lines[start : reader.line_num]):
                break
            start = reader.line_num
    if are_rows(lines[start : reader.line_num]):
        raise ReplicateError(
            f'In {path}, a quote (") in line {start + 1} opens a cell that spans the rows below. '
            "Remove the quote, or close it in that line."
        )


def _check_for_shifted_rows(rows: Rows, header: Header, path: Path) -> None:
    """A stray separator pushes a row's last value past the header, and its others out of place."""
    width = len(header.names)
    if not width:
        return
    too_long = {line: row for line, row in rows.items() if any(row[width:])}
    if 2 * len(too_long) > len(rows):
        return  # a column with no heading
    last_values = {row[-1] for row in rows.values() if len(row) == width}
    for line, row in too_long.items():
        if row[-1] in last_values or re.match(r"[-+]?\d", row[-1]):
            raise ReplicateError(
                f"Row {line} of {path} has {len(row)} cells under {width} headings. Correct it."
            )


def _may_be_one_column(rows: Rows) -> bool:
    return all(re.fullmatch(r"-?\d+(,\d+)?", ",".join(row)) for row in rows.values())


def _may_have_decimal_commas(text: str, sample: Rows) -> bool:
    """If so, 1.234 is not what pandas would make of it."""
    cells = [cell for row in sample.values() for cell in row]
    if any(re.search(r"\d,\d", cell) for cell in cells):
        return True
    return not any(map(needs_decimal_point, cells)) and bool(re.search(r"\.\d{3}(?!\d)", text))
