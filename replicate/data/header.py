"""Tell a table's header from the title above it and the data below."""

from collections import Counter
from pathlib import Path

from replicate.data.text import is_number
from replicate.errors import ReplicateError

MISSING = ("", "?", "-", "–", ".", "na", "n/a", "#n/a", "nan", "null", "none")
LABEL_NAMES = {"class", "classes", "label", "labels", "target", "species", "variety", "cluster"}
LABEL_NAMES |= {"group", "category", "truth"}


def _counts_up(cells: list[str]) -> bool:
    numbers = [int(cell) for cell in cells if cell.isdecimal()]
    whole = len(numbers) == sum(map(is_number, cells)) > 1
    return whole and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def find_header(
    rows: dict[int, list[str]], has_header: bool | None, path: Path
) -> tuple[list[str], int, list[str]]:
    """The header (empty if there is none), the number of the first row of data, and notes."""
    tail = list(rows.values())[len(rows) // 2 :]
    counts = Counter(at for row in tail for at, cell in enumerate(row) if is_number(cell))
    numeric = [at for at, count in counts.items() if count > len(tail) / 2]
    if not numeric:
        raise ReplicateError(f"{path} has no column of numbers. Save it as CSV, a point per row.")
    width = Counter(sum(map(bool, row)) for row in tail).most_common(1)[0][0]

    def is_words(row: list[str]) -> bool:
        cells = [row[at] for at in numeric if at < len(row) and row[at].casefold() not in MISSING]
        named = any(cell.casefold() in LABEL_NAMES for cell in row)
        return named or 2 * sum(not is_number(cell) for cell in cells) > len(cells)

    def is_title(row: list[str]) -> bool:
        """Comments, and short rows that start with a word where the data has a number."""
        short = sum(map(bool, row)) < width and not any(map(is_number, row[:1]))
        return row[0].startswith("#") or (short and bool(row[0]) and (0 in numeric or width > 4))

    start = next((n for n, row in rows.items() if not (is_words(row) or is_title(row))), None)
    if start is None:
        raise ReplicateError(f"{path} has no rows of numbers. Save it as CSV, a point per row.")
    above = {line: row for line, row in rows.items() if line < start}
    wide = [n for n, row in above.items() if is_words(row) and 2 * sum(map(bool, row)) > width]
    # A row of units repeats itself, so of two wide rows the more varied is the header.
    top = max(wide, key=lambda n: (min(len(set(rows[n]) - {""}), width), n), default=None)
    if has_header is False:
        top, start = None, top or start
    elif top is None and (has_header or _is_numbered_header(rows, start, path)):
        top = start
    first = start if top is None else top + 1
    if not any(line >= first for line in rows):
        raise ReplicateError(f"{path} has a header and no data.")
    header = [] if top is None else list(rows[top])
    if header[:1] == ["#"] and len(header) > len(tail[-1]):  # NumPy's "# x y"
        header = header[1:]
    skipped = [line for line in above if line < (top or start)]
    notes = [f"Skipped the lines above row {top or start}."] if skipped else []
    return [name.lstrip("# ") or name for name in header], first, notes


def _is_numbered_header(rows: dict[int, list[str]], line: int, path: Path) -> bool:
    """Whether the row is a header such as 0,1,2 or 2019,2020,2021."""
    row, below = rows[line], [cells for number, cells in rows.items() if number > line]
    if not _counts_up(row):
        return False
    numbers = [at for at, cell in enumerate(row) if cell.isdecimal()]
    cells = [each[at] for each in below for at in numbers if at < len(each)]
    whole = [int(cell) for cell in cells if cell.lstrip("-").isdecimal()]
    if 2 * len(whole) > len(cells) and min(whole) - 9 <= int(row[numbers[0]]) <= max(whole) + 9:
        return False
    if row[numbers[0]] == "0" and len(numbers) > 2:
        return True
    raise ReplicateError(
        f"Row {line} of {path} ({', '.join(row[:4])}) may be a header or a point. "
        "Say header=true or header=false."
    )
