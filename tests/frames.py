"""Tables, results frames and claims made by hand, with no run."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd

from replicate.analysis.cases import case_of
from replicate.analysis.verdicts import judge, judgements_in, runs_wanted
from replicate.config.datasets import DataSpec
from replicate.config.preparation import Preparation
from replicate.config.specs import Better, Cell, Clock, Kind, KUse, Method, Metric, Table
from replicate.published.claims import OWN_PAPER, Claim
from replicate.runs.frame import cell_columns

SSE = Metric(
    "sse",
    "SSE",
    better=Better.LOWER,
    bounds=(0, None),
    needs_given_k=True,
    skips_noise=True,
    kmeans_objective=True,
)
COST = Metric("cost", "Cost", better=Better.LOWER)
ACCURACY = Metric("acc", "ACC", better=Better.HIGHER, bounds=(0, 100), percent=True, decimals=2)
ARI = Metric("ari", "ARI", better=Better.HIGHER, bounds=(-1, 1), decimals=4)
SECONDS = Metric("seconds", "Seconds", better=Better.LOWER, clock=Clock.FIT, significant=3)
CLASSES = 3


def cell(dataset="d", method="m", n_clusters=None, coordinates=(), repeats=10, **of_method):
    data = DataSpec(dataset, dataset, dataset, origin=None, preparation=Preparation())
    defaults = {"parameters": {}, "random": False, "k": KUse.GIVEN}
    spec = Method(method, Kind.CLUSTERER, method, **defaults | of_method)
    return Cell(data, spec, n_clusters, 0, repeats, tuple(coordinates))


class Made:
    """A table and its runs. `values` has a list per cell, in which NaN is a run that failed."""

    def __init__(self, metric, values, noise=None, n_rows=None, name="t"):
        self.metric, self.values = metric, values
        self.noise, self.n_rows = noise or {}, n_rows or {}
        specs = {each.data.name: each.data for each in values}
        self.table = Table(name, tuple(specs.values()), tuple(values), (metric,))
        self.datasets = {each.key: SimpleNamespace(classes="abc") for each in specs.values()}

    def _rows(self, of, count):
        values = np.array(self.values[of][:count], float)
        k = None if of.method.k is KUse.FOUND else of.n_clusters or CLASSES
        same = cell_columns(self.table, of) | {
            "n_clusters": k,
            "n_rows": self.n_rows.get(of.data.name, 150),
        }
        return {name: np.full(len(values), value, object) for name, value in same.items()} | {
            "status": np.where(np.isnan(values), "failed", "ok"),
            "is_extra": np.arange(len(values)) >= of.repeats,
            "noise_share": np.where(np.isnan(values), np.nan, self.noise.get(of, 0.0)),
            self.metric.name: values,
        }

    def frame(self, counts=None):
        """The shown repeats, or as many runs as `counts` has for a cell's key."""
        parts = [self._rows(of, (counts or {}).get(of.key, of.repeats)) for of in self.values]
        names = dict.fromkeys(name for part in parts for name in part)
        columns = {
            name: np.concatenate([p.get(name, np.full(len(p["status"]), None)) for p in parts])
            for name in names
        }
        return pd.DataFrame(columns | {"n_clusters": pd.array(columns["n_clusters"], "Int64")})

    def own(self, published, dataset="d", method="m", **fields):
        """A value in the user's table."""
        where = {"datasets": (dataset,), "method": method, "metric": self.metric.name}
        return replace(Claim("own", OWN_PAPER, published=published, **where), **fields)

    def claim(self, **fields):
        """A paper's claim on this table."""
        claim = Claim("id", "paper", table=self.table.name, protocol=self.table)
        return replace(claim, **{"metric": self.metric.name} | fields)

    def judged(self, *claims):
        """The judgements, after as many runs as they ask for. `counts` then has those."""
        cases = [case_of(claim, [self.table], self.datasets) for claim in claims]
        self.counts = {}
        while wanted := runs_wanted(cases, runs := self.frame(self.counts)):
            has = {of.key: len(values) for of, values in self.values.items()}
            assert all(self.counts.get(key, 0) < n <= has[key] for key, n in wanted.items())
            self.counts |= wanted
        return judgements_in(judge(cases, runs))

    def one(self, claim):
        (judgement,) = self.judged(claim)
        return judgement


def fixed(metric, by_method, **options):
    """Deterministic methods, each with a value per data set: d0, d1 and so on."""
    values = {
        cell(f"d{at}", method): [value]
        for method, column in by_method.items()
        for at, value in enumerate(column)
    }
    return Made(metric, values, **options)
