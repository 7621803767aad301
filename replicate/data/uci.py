"""Turn what UCI serves into a CSV file: a header, the features, then the targets."""

import csv
import io
import json
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from replicate.config.origins import UciArchive
from replicate.data.dataset import CLASS_COLUMN, TARGET_PREFIX
from replicate.data.network import BadReplyError
from replicate.errors import DataUnavailableError, listing, shortened

_MAX_MEMBER_BYTES = 16 * 2**20  # the catalogue's files are under one megabyte
_NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?")


@dataclass(frozen=True)
class Listing:
    """What UCI's API says of a data set."""

    url: str
    rows: int | None
    variables: list[str]  # made distinct
    features: list[str]
    targets: list[str]


@dataclass(frozen=True)
class Table:
    content: bytes
    rows: int
    notes: list[str]


def _distinct(names: Iterable[str]) -> list[str]:
    """The second `a` becomes `a (2)`."""
    seen, distinct = Counter[str](), []
    for name in names:
        while seen[name]:
            seen[name] += 1
            name = f"{name} ({seen[name]})"
        seen[name] = 1
        distinct.append(name)
    return distinct


def _as_csv(header: Sequence[str], rows: Iterable[Sequence[str]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(header)
    writer.writerows(rows)
    return text.getvalue().encode()


def read_listing(reply: bytes) -> Listing:
    try:
        answer = json.loads(reply)
        if answer["status"] != 200:
            message = " ".join(str(answer.get("message", "No such data set")).split())
            raise DataUnavailableError(f"UCI says: {shortened(message)}")
        about = answer["data"]
        if not about["data_url"]:
            raise DataUnavailableError("UCI's API does not serve it; download the file yourself")
        names = _distinct(variable["name"].strip() for variable in about["variables"])
        roles = dict(zip(names, (each["role"] for each in about["variables"]), strict=True))
    except (json.JSONDecodeError, UnicodeDecodeError, KeyError, TypeError, AttributeError):
        raise BadReplyError("UCI sent a damaged description of it") from None
    features = [name for name in names if roles[name] == "Feature"]
    targets = [name for name in names if roles[name] == "Target"]
    if not features:
        raise DataUnavailableError("UCI lists no features for it")
    rows = about.get("num_instances")
    return Listing(
        str(about["data_url"]), rows if isinstance(rows, int) else None, names, features, targets
    )


def _records(reply: bytes) -> Iterator[list[str]]:
    text = io.TextIOWrapper(io.BytesIO(reply), "utf-8-sig", errors="replace", newline="")
    try:
        for record in csv.reader(text):
            cells = [cell.strip() for cell in record]
            if any(cells):
                yield cells
    except csv.Error:
        raise BadReplyError("UCI sent a damaged table") from None


def _without_empty_end(cells: list[str], least: int) -> list[str]:
    """Drop the empty cells that commas at the end of a line make."""
    while len(cells) > least and not cells[-1]:
        cells = cells[:-1]
    return cells


def _in_same_order(some: Sequence[str], names: Sequence[str]) -> bool:
    positions = [names.index(name) for name in some if name in names]
    return len(positions) == len(some) and positions == sorted(positions)


def _column_names(header: list[str], width: int, listed: Listing) -> list[str]:
    """The variable in each column: by the header, or by the listing if the header has gaps."""
    names = _distinct(header)
    absent = [name for name in listed.features + listed.targets if name not in names]
    if width == len(header) and not absent:
        return names
    named = _distinct(name for name in header if name)
    if width == len(listed.variables) and _in_same_order(named, listed.variables):
        return listed.variables
    if width != len(header):
        mismatch = f"rows have {width} cells, but its header has {len(header)} names"
        raise BadReplyError(f"UCI's {mismatch} and it lists {len(listed.variables)} variables")
    raise BadReplyError(f"UCI lists the columns {listing(absent)}, which its table's header lacks")


def _target_names(targets: list[str]) -> list[str]:
    return [CLASS_COLUMN] if len(targets) == 1 else [TARGET_PREFIX + name for name in targets]


def read_api_table(reply: bytes, listed: Listing) -> Table:
    records = _records(reply)
    header = _without_empty_end(next(records, []), least=0)
    lengths, width = Counter[int](), 0
    for cells in records:
        lengths[len(cells)] += 1
        width = max(width, len(_without_empty_end(cells, least=len(header))))
    if not lengths:
        raise BadReplyError("UCI sent a damaged table, with no rows")
    if min(lengths) < width:
        uneven = f"its rows have from {min(lengths)} to {width} cells"
        raise BadReplyError(f"UCI sent a damaged or incomplete table: {uneven}")
    names = _column_names(header, width, listed)

    rows, notes = lengths.total(), []
    if listed.rows is not None and rows != listed.rows:
        if rows < listed.rows and not reply.endswith((b"\n", b"\r")):
            notes.append("UCI's table has no line end after its last row, so it may be cut off.")
        notes.insert(0, f"UCI lists {listed.rows} rows, but its table has {rows}.")
    if names != _distinct(header):
        notes.append("UCI's header lacks some names, so the columns are named as UCI lists them.")

    positions = [names.index(name) for name in listed.features + listed.targets]
    targets = _target_names(listed.targets)
    features = _distinct(targets + listed.features)[len(targets) :]  # a target keeps its name
    records = _records(reply)
    next(records)
    chosen = (["" if cells[at] == "?" else cells[at] for at in positions] for cells in records)
    return Table(_as_csv(features + targets, chosen), rows, notes)


def _member_table(content: bytes, archive: UciArchive, features: int) -> bytes:
    """The lines that are a row of numbers. Some of these files also hold prose."""
    has_class = archive.class_column is not None
    width = archive.skip_columns + features + has_class
    rows = []
    for line in content.decode(errors="replace").splitlines():
        cells = line.replace(",", " ").split()
        if len(cells) == width and all(map(_NUMBER.fullmatch, cells)):
            cells = cells[archive.skip_columns :]
            rows.append([*cells[1:], cells[0]] if archive.class_column == "first" else cells)
    header = [f"x{number + 1}" for number in range(features)]
    return _as_csv([*header, CLASS_COLUMN] if has_class else header, rows[: archive.first_rows])


def read_archive_table(
    reply: bytes, archive: UciArchive, features: int, has_shape: Callable[[bytes], bool]
) -> bytes:
    """The archive's file of the right shape. The one that the catalogue names is tried first."""
    try:
        with zipfile.ZipFile(io.BytesIO(reply)) as opened:
            members = [each for each in opened.infolist() if each.file_size <= _MAX_MEMBER_BYTES]
            members.sort(key=lambda each: PurePosixPath(each.filename).name != archive.member)
            for member in members:
                table = _member_table(opened.read(member), archive, features)
                if has_shape(table):
                    return table
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise BadReplyError("UCI sent a damaged archive") from None
    raise DataUnavailableError(f"UCI's archive has no {archive.member} of the catalogue's shape")
