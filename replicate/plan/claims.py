"""Read a paper's claims, and expand their short forms."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

from replicate.config.library import Library
from replicate.config.values import as_list, check_keys
from replicate.errors import ReplicateError, unknown
from replicate.plan.specs import Cell, Table

# What each check needs beside a metric.
CHECKS = {
    "value": ("published",),
    "rank": ("method", "rank"),
    "beats": ("method", "rival"),
    "unchanged": ("dataset", "other_dataset", "at_most"),
    "throughout": ("between", "equals"),
    "growth": ("at_most",),
    "constant": (),
    "lost": (),
}


@dataclass(frozen=True)
class Claim:
    id: str
    paper: str
    place: str = ""
    table: str | None = None  # None: whichever table has the cell
    protocol: Table | None = None  # that table with no overrides
    check: str = "value"
    says: str = ""
    remark: str = ""
    published: str = ""
    decimals: int | None = None  # to compare at, if more than were printed
    dataset: Any = None
    method: str | None = None
    metric: str = ""
    n_clusters: int | None = None
    statistic: str = "mean"
    runs: int | None = None  # how many runs per data set the paper made
    rank: int = 1
    among: str = "method"
    rival: str | None = None
    other_dataset: str | None = None
    at_most: float = 0.0
    equals: float = 0.0
    between: dict[str, list[float]] = field(default_factory=dict)
    per_dataset: bool = False
    is_detail: bool = False  # one data set's part in a wider claim

    def cells(self, table: Table) -> list[Cell]:
        """The cells of a table that this claim speaks of."""
        datasets = [*as_list(self.dataset), self.other_dataset]
        across = self.among if self.check == "rank" else None
        methods = self.method, self.rival
        return [
            cell
            for cell in table.cells
            if (self.dataset is None or cell.data.name in datasets)
            and (across == "method" or not self.method or is_called(cell, methods))
            and (across == "n_clusters" or self.n_clusters in (None, cell.n_clusters))
        ]


def is_called(cell: Cell, names: tuple[str | None, ...]) -> bool:
    return cell.method.name in names or cell.method.family in names


def _variations(entry: dict[str, Any]) -> Iterator[dict[str, Any]]:
    entry = dict(entry)
    each, rows, cells = entry.pop("for_each", {}), entry.pop("rows", [{}]), entry.pop("cells", None)
    if cells:
        rows = [
            {"dataset": dataset, "metric": metric, "published": value}
            for dataset, values in cells["dataset"].items()
            for metric, value in zip(cells["metric"], values, strict=True)
        ]
    for row, values in product(rows, product(*each.values())):
        filled = entry | row | dict(zip(each, values, strict=True))
        yield {k: v.format_map(filled) if isinstance(v, str) else v for k, v in filled.items()}


def _claim(paper: str, values: dict[str, Any], table: Table) -> Claim:
    values.pop("name", None)
    check_keys(values, Claim, f"key in a claim of {paper} called")
    check = values.get("check", "value")
    if check not in CHECKS:
        raise unknown("check", check, CHECKS)
    for key in "id", *CHECKS[check], *(() if check == "lost" else ("metric",)):
        if key not in values:
            raise ReplicateError(f"A claim of {paper} on {table.name} lacks '{key}'.")
    if isinstance(values.get("published"), float):
        raise ReplicateError(
            f"In {paper}, put {values['published']} in quotes, so that its printed digits are kept."
        )
    values.update(id=f"{paper}/{values['id']}", published=str(values.get("published", "")))
    claim = Claim(**values, paper=paper, protocol=table)
    names = [data.name for data in table.datasets]
    check_keys(dict.fromkeys(as_list(claim.dataset or [])), names, f"data set in {table.name}")
    methods = {n for method in table.methods.values() for n in (method.name, method.family)}
    named = dict.fromkeys(filter(None, (claim.method, claim.rival)))
    check_keys(named, methods, f"method in {table.name}")
    if claim.metric and not any(metric.measures(claim.metric) for metric in table.metrics):
        raise unknown(f"metric in {table.name}", claim.metric, [m.name for m in table.metrics])
    return claim


def _entries(library: Library, paper: str) -> Iterator[dict[str, Any]]:
    content = library.get("paper", paper)
    check_keys(content, ("citation", "claims"), f"key in the paper {paper} called")
    for entry in content.get("claims", []):
        if "file" in entry:
            from replicate.plan.published import published_rows

            entry = dict(entry)
            file = library.paths["paper"][paper].parent / entry.pop("file")
            entry["rows"] = published_rows(file)
        try:
            yield from _variations(entry)
        except (KeyError, ValueError, TypeError, AttributeError) as error:
            raise ReplicateError(f"Cannot expand a claim of {paper}: check {error}.") from None


def paper_claims(library: Library, paper: str, tables: dict[str, Table]) -> list[Claim]:
    """The paper's claims on the tables that are being run."""
    claims = []
    for values in _entries(library, paper):
        library.get("experiment", values.get("table", ""))
        if values["table"] in tables:
            claim = _claim(paper, values, table := tables[values["table"]])
            claims.append(claim)
            if claim.per_dataset:
                claims += [
                    replace(
                        claim,
                        id=f"{claim.id}/{name}",
                        says=f"{claim.says} on {name}",
                        dataset=name,
                        is_detail=True,
                    )
                    for name in as_list(claim.dataset or [data.name for data in table.datasets])
                ]
    return claims
