"""Read a table of published values, keeping the digits that were printed."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from replicate.config.datasets import data_spec
from replicate.config.library import Library
from replicate.config.reading import Reading
from replicate.data.text import decimal_mark, plain_number, read_text, split_rows
from replicate.errors import ReplicateError
from replicate.plan.claims import Claim

_COLUMNS = ("dataset", "method", "metric", "value")
_LOST = ("", "-", "–", "—", "?", "na", "n/a", "nan")


def published_rows(path: Path) -> list[dict[str, Any]]:
    """Rows of dataset, method, metric and published, and n_clusters if the file has it."""
    separator, rows = split_rows(read_text(path))
    names = {line: [cell.casefold().replace(" ", "") for cell in row] for line, row in rows.items()}
    top = next((line for line, row in names.items() if set(_COLUMNS) <= set(row)), None)
    if top is None:
        raise ReplicateError(f"{path} needs a header with the columns {','.join(_COLUMNS)}.")
    for name in _COLUMNS:
        if names[top].count(name) > 1:
            raise ReplicateError(f"{path} has two columns called {name}. Remove one.")
    records = {}
    for line, row in rows.items():
        if line <= top or names[line] == names[top] or row[0].startswith("#"):
            continue
        record = dict(zip(names[top], row, strict=False))
        if any(row[len(names[top]) :]) or not all(record.get(name) for name in _COLUMNS[:3]):
            raise ReplicateError(f"Row {line} of {path} does not fit the header. Correct it.")
        # "78.9 ± 2.1" and "95.94%" are read by their first number.
        record["value"] = re.split(r"±|\+/?-|%|\(", record.get("value", ""))[0].strip()
        if record["value"].casefold() not in _LOST:
            records[line] = record
    if not records:
        raise ReplicateError(f"{path} has no values under its header.")
    remedy = "Write the values without thousands separators, and with a decimal point."
    mark = decimal_mark([each["value"] for each in records.values()], separator, path, remedy)
    result: list[dict[str, Any]] = []
    for line, record in records.items():
        value, k = plain_number(record["value"], mark), record.get("n_clusters", "")
        if value is None or (k and not k.isdigit()):
            text = k if value else record["value"]
            raise ReplicateError(f"Row {line} of {path} has '{text}' for a number. Correct it.")
        result.append({name: record[name] for name in _COLUMNS[:3]} | {"published": value})
        result[-1] |= {"n_clusters": int(k)} if k else {}
    return result


def read_published(path: Path, library: Library) -> list[Claim]:
    known = {
        "dataset": {name.casefold(): name for name in library.catalogue},
        "method": {name.casefold(): name for name in library.method_kinds},
        "metric": {name.casefold(): name for name in library.paths["metric"]},
    }
    claims: dict[str, Claim] = {}
    for row in published_rows(path):
        row |= {key: names.get(row[key].casefold(), row[key]) for key, names in known.items()}
        parts = [str(row[key]) for key in (*known, "n_clusters") if key in row]
        claim = Claim("/".join(["published", *parts]), "published", path.name, **row)
        if claims.setdefault(claim.id, claim) != claim:
            raise ReplicateError(f"{path} gives two values for {', '.join(parts)}. Remove one.")
    return list(claims.values())


def sweep_of(claims: list[Claim], library: Library) -> dict[str, Any]:
    """The data sets, methods and metrics of a published table that can be run."""
    sweep: dict[str, dict[Any, None]] = {"datasets": {}, "methods": {}, "metrics": {}}
    for claim in claims:
        with suppress(ReplicateError):
            data_spec(library.catalogue, claim.dataset, claim.dataset, "none", Reading())
            sweep["datasets"][claim.dataset] = None
        if claim.method in library.method_kinds or "." in str(claim.method):
            sweep["methods"][claim.method] = None
        if (metric := claim.metric.partition(".")[0]) in library.paths["metric"]:
            sweep["metrics"][metric] = None
    if all(claim.n_clusters for claim in claims):
        sweep["n_clusters"] = dict.fromkeys(claim.n_clusters for claim in claims)
    return {key: list(values) for key, values in sweep.items() if values}
