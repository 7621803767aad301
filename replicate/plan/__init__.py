"""Resolve a config into tables of cells, and the claims that bear on them."""

from dataclasses import dataclass, fields
from typing import Any

from replicate.config.settings import Config
from replicate.errors import ReplicateError
from replicate.plan.claims import Claim, paper_claims
from replicate.plan.specs import Table
from replicate.plan.tables import Planner, table_names

MAX_RUNS = 5_000_000


@dataclass(frozen=True)
class Plan:
    config: Config
    tables: list[Table]
    claims: list[Claim]
    citations: dict[str, str]

    def resolved(self) -> dict[str, Any]:
        """The whole config as plain values."""
        config = self.config
        values = {field.name: getattr(config, field.name) for field in fields(config)}
        values |= vars(values.pop("sources"))
        plain = {
            key: value if isinstance(value, int | float | None) else str(value)
            for key, value in values.items()
            if key not in ("library", "overrides")
        }
        return plain | {"tables": {table.name: table.resolved() for table in self.tables}}


def make_plan(config: Config) -> Plan:
    library, overrides = config.library, config.overrides
    names, planner = table_names(library, config.experiment), Planner(library)
    claims: list[Claim] = []
    if config.published:
        from replicate.plan.published import read_published, sweep_of

        claims = read_published(config.published, library)
        if config.experiment == "compare":
            overrides = sweep_of(claims, library) | overrides
    tables = [planner.table(name, overrides) for name in names]
    runs = sum(table.runs_of(cell) for table in tables for cell in table.cells)
    if runs > MAX_RUNS:
        raise ReplicateError(
            f"The plan has {runs:,} runs, and the limit is {MAX_RUNS:,}. Lower repeats or split it."
        )
    papers = dict.fromkeys(table.paper for table in tables if table.paper)
    as_published = {
        t.name: planner.table(t.name, {}) if overrides else t for t in tables if t.paper
    }
    claims = [c for paper in papers for c in paper_claims(library, paper, as_published)] + claims
    citations = {paper: str(library.get("paper", paper).get("citation", "")) for paper in papers}
    return Plan(config, tables, claims, citations)
