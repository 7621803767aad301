"""Read the claims in a paper's YAML, and expand their short forms."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, replace
from itertools import product
from pathlib import Path

from replicate.config.library import Library
from replicate.config.specs import Table, with_values
from replicate.config.values import as_list, check_keys
from replicate.config.yaml_files import Node
from replicate.errors import ReplicateError, unknown
from replicate.published.claims import Check, Claim
from replicate.published.paper import Statistic

_NEEDED_KEYS = {
    Check.VALUE: ("metric", "published"),
    Check.OPTIMUM: ("metric", "published"),
    Check.RANK: ("metric", "method", "rank"),
    Check.BEATS: ("metric", "method", "rival"),
    Check.UNCHANGED: ("metric", "dataset", "other_dataset", "at_most"),
    Check.THROUGHOUT: ("metric", "between", "equals"),
    Check.GROWTH: ("metric", "at_most"),
    Check.CONSTANT: ("metric",),
    Check.LOST: (),
}
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
_SET_BY_US = ("paper", "protocol", "datasets", "is_detail")
_ONLY_FOR_WORDING = ("name", "label")
_CLAIM_KEYS = (
    *(field.name for field in fields(Claim) if field.name not in _SET_BY_US),
    *("dataset", "per_dataset", *_ONLY_FOR_WORDING),
)


@dataclass(frozen=True)
class BundledPaper:
    name: str
    title: str = ""  # a short one, for headings
    citation: str = ""
    about: str = ""  # what it proposes and claims, in a sentence or two
    cite: tuple[str, ...] = ()  # keys into conf/references.bib


def paper_called(library: Library, name: str) -> BundledPaper:
    content = {key: v for key, v in library.get("paper", name).items() if key != "claims"}
    check_keys(content, BundledPaper, f"key in the paper {name} called")
    content.update(name=name, cite=tuple(content.get("cite", ())))
    return BundledPaper(**content)


def _rows_in_file(library: Library, path: Path) -> list[Node]:
    """A cell of a data set or a method that we do not have is lost."""
    from replicate.published.names import Vocabulary
    from replicate.published.read import read_published

    rows = []
    for cell in read_published(path, Vocabulary.of(library)).cells:
        row: Node = {
            "dataset": str(cell.dataset),
            "method": str(cell.method),
            "label": with_values(str(cell.method), dict(cell.parameters)),
            "metric": str(cell.metric),
            "published": cell.value,
            "percent": cell.percent,
            "parameters": dict(cell.parameters),
        }
        stated = {"n_clusters": cell.n_clusters, "statistic": cell.statistic, "runs": cell.runs}
        row |= {key: value for key, value in stated.items() if value is not None}
        if missing := [name.printed for name in (cell.dataset, cell.method) if not name.ours]:
            row |= {"check": Check.LOST, "remark": f"We do not have {' or '.join(missing)}."}
        rows.append(row)
    return rows


def _variations(entry: Node) -> Iterator[Node]:
    entry = dict(entry)
    for_each, rows = entry.pop("for_each", {}), entry.pop("rows", [{}])
    if cells := entry.pop("cells", None):
        rows = [
            {"dataset": dataset, "metric": metric, "published": value}
            for dataset, values in cells["dataset"].items()
            for metric, value in zip(cells["metric"], values, strict=True)
        ]
    for row, values in product(rows, product(*for_each.values())):
        filled = entry | row | dict(zip(for_each, values, strict=True))
        yield {k: v.format_map(filled) if isinstance(v, str) else v for k, v in filled.items()}


def _entries(library: Library, paper: str, tables: Mapping[str, Table]) -> Iterator[Node]:
    for entry in library.get("paper", paper).get("claims", []):
        if "file" in entry and entry.get("table") in tables:
            path = library.paths["paper"][paper].parent / entry["file"]
            entry = {key: value for key, value in entry.items() if key != "file"}
            entry["rows"] = _rows_in_file(library, path)
        elif "file" in entry:
            continue
        try:
            yield from _variations(entry)
        except (KeyError, ValueError, TypeError, AttributeError) as error:
            raise ReplicateError(f"Cannot expand a claim of {paper}: check {error}.") from None


def _check_names(claim: Claim, table: Table) -> None:
    check_keys(claim.datasets, [data.name for data in table.datasets], f"data set in {table.name}")
    methods = [*table.methods, *(method.name for method in table.methods.values())]
    check_keys(filter(None, (claim.method, claim.rival)), methods, f"method in {table.name}")
    if claim.metric and not table.metric_of(claim.metric):
        raise unknown(f"metric in {table.name}", claim.metric, [m.name for m in table.metrics])


def _check_values(claim: Claim, table: Table) -> None:
    check_keys([claim.among], ("method", "n_clusters"), "value of among")
    metric = table.metric_of(claim.metric)
    is_compared = "published" in _NEEDED_KEYS[claim.check] and metric and not metric.clock
    if is_compared and not _NUMBER.fullmatch(claim.published):
        raise ReplicateError(f"In {claim.id}, write '{claim.published}' as a plain number.")
    if not isinstance(claim.runs, int) or claim.runs < 1:
        raise ReplicateError(f"In {claim.id}, set runs to a whole number from 1.")
    if claim.check is Check.THROUGHOUT and len(claim.between) != 1:
        raise ReplicateError(f"In {claim.id}, name one parameter under between.")


def _claim(paper: str, entry: Node, table: Table, published_runs: int) -> Claim:
    check_keys(entry, _CLAIM_KEYS, f"key in a claim of {paper} called")
    values: Node = {"check": Check.VALUE, "statistic": Statistic.MEAN, "runs": published_runs}
    values |= entry
    for key, choices in ("check", Check), ("statistic", Statistic):
        check_keys([values[key]], list(choices), key)
        values[key] = choices(values[key])
    for key in "id", *_NEEDED_KEYS[values["check"]]:
        if key not in values:
            raise ReplicateError(f"A claim of {paper} on {table.name} lacks '{key}'.")
    if isinstance(values.get("published"), float):
        raise ReplicateError(
            f"In {paper}, put {values['published']} in quotes, so that its printed digits are kept."
        )
    for key in "per_dataset", *_ONLY_FOR_WORDING:
        values.pop(key, None)
    values.update(
        id=f"{paper}/{values['id']}",
        published=str(values.get("published", "")),
        datasets=tuple(as_list(values.pop("dataset", None) or [])),
        parameters=tuple(values.get("parameters", {}).items()),
    )
    claim = Claim(**values, paper=paper, protocol=table)
    if claim.check is not Check.LOST:
        _check_names(claim, table)
        _check_values(claim, table)
    return claim


def _details(claim: Claim, table: Table) -> Iterator[Claim]:
    for name in claim.datasets or [data.name for data in table.datasets]:
        says = f"{claim.says} on {name}"
        yield replace(claim, id=f"{claim.id}/{name}", says=says, datasets=(name,), is_detail=True)


def paper_claims(
    library: Library, paper: str, tables: Mapping[str, Table], published_runs: int
) -> list[Claim]:
    """The paper's claims on these tables, which must be as the paper has them."""
    claims = []
    for entry in _entries(library, paper, tables):
        library.get("experiment", entry.get("table", ""))  # which refuses a mistyped name
        if table := tables.get(entry["table"]):
            claims.append(claim := _claim(paper, entry, table, published_runs))
            if entry.get("per_dataset"):
                claims += _details(claim, table)
    return claims
