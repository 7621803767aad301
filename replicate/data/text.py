"""Text tables as people save them: separators, and how numbers are spelled."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from charset_normalizer import from_bytes

from replicate.errors import ReplicateError

MAX_FILE_BYTES = 2 * 1024**3
SAMPLE_ROWS = 200
_SEPARATORS = ("\t", ";", ",", "|", " ")
_EXPONENT = r"(?:[eE][-+]?\d+)?"
_SPELLINGS = {
    mark: re.compile(
        rf"[-+]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{group} '’\xa0\u202f]\d{{3}})+)(?:[{point}]\d*)?"
        rf"|[{point}]\d+){_EXPONENT}",
        re.ASCII,
    )
    for mark, point, group in (("point", ".", ","), ("comma", ",", "."))
}
_TO_PLAIN = {
    "point": str.maketrans("", "", ", '’\xa0\u202f"),
    "comma": str.maketrans(",", ".", ". '’\xa0\u202f"),
}


def check_size(path: Path) -> None:
    if not path.is_file():
        raise ReplicateError(f"There is no file '{path}'. Check the path.")
    if not 0 < (size := path.stat().st_size) <= MAX_FILE_BYTES:
        problem = "is over the limit of 2 GiB. Take a sample of it" if size else "is empty"
        raise ReplicateError(f"{path} {problem}.")


def read_text(path: Path) -> str:
    check_size(path)
    decoded = from_bytes(path.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if decoded is None:
        raise ReplicateError(f"{path} is not text in UTF-8. Save it as CSV in UTF-8.")
    return str(decoded).removeprefix("\ufeff")


def plain_number(text: str, mark: str) -> str | None:
    """The number in Python's spelling, with its digits kept, or None if it is not one."""
    text = text.strip().replace("−", "-")
    return text.translate(_TO_PLAIN[mark]) if _SPELLINGS[mark].fullmatch(text) else None


def is_number(text: str) -> bool:
    return any(plain_number(text, mark) for mark in _SPELLINGS)


def decimal_mark(cells: Iterable[str], separator: str, where: object, remedy: str) -> str:
    """Whether numbers use a decimal point or comma, by the cells that only one of them explains."""
    votes, doubtful = Counter[str](), None
    for cell in cells:
        point, comma = plain_number(cell, "point"), plain_number(cell, "comma")
        if bool(point) != bool(comma):
            votes["point" if point else "comma"] += 1
        elif point != comma and "," in cell:
            doubtful = cell
    if votes:
        return votes.most_common(1)[0][0]
    if doubtful and separator != ";":  # semicolons are what decimal-comma locales export
        raise ReplicateError(f"In {where}, the comma of '{doubtful}' has two readings. {remedy}")
    return "comma" if doubtful else "point"


def _split(text: str, separator: str, most: int | None) -> dict[int, list[str]]:
    lines: Iterable[str] = io.StringIO(text, newline=None)
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows = ((line, [cell.strip() for cell in row]) for line, row in enumerate(reader, 1))
    return dict(islice(((line, row) for line, row in rows if any(row)), most))


def split_rows(text: str, most: int | None = None) -> tuple[str, dict[int, list[str]]]:
    """The separator, and the rows that are not empty, by their number."""
    head = text[:4_000_000]

    def fit(separator: str) -> float:
        """The share of rows with the usual width, if that is above one and yields numbers."""
        rows = list(_split(head, separator, SAMPLE_ROWS).values())
        widths = Counter(len(row) for row in rows)
        width, count = widths.most_common(1)[0] if rows else (0, 0)
        has_numbers = any(is_number(cell) for row in rows[-5:] for cell in row)
        return count / len(rows) if width > 1 and has_numbers else 0

    try:
        scores = {separator: fit(separator) for separator in _SEPARATORS}
        words = [word for row in list(_split(head, " ", 20).values())[-5:] for word in row]
        if scores[" "] and all(is_number(word) for word in words if "," in word):
            scores[","] = 0  # these are decimal commas between spaces
        # The order settles it: "1,5;2,5" splits evenly on the comma too.
        good = [each for each in _SEPARATORS if scores[each] > 0.7 * max(scores.values())]
        separator = good[0] if good else "\t"
        return separator, _split(text if most is None else head, separator, most)
    except csv.Error as error:
        raise ReplicateError(f"The text is no table ({error}). Check its quotes.") from None
