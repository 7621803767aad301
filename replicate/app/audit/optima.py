"""The proven optima that bear on a printed table."""

import csv
from collections.abc import Sequence
from decimal import Decimal

from algorithms import RefinedKMeans
from replicate.analysis.audit.entries import Entry
from replicate.analysis.audit.optima import SSE_METRICS, Optimum
from replicate.app.audit.subjects import Subjects
from replicate.config.library import BUNDLED
from replicate.config.preparation import SCALINGS

_FILE = BUNDLED / "conf" / "paper" / "optima_proven.csv"
_UNPROVEN_MARGIN = 0.995  # of the lowest SSE that we find on a version that has no proof
_STARTS = 3


def _lowest_found(subjects: Subjects, version: str, scale: str, k: int) -> float:
    X = subjects.data(version, scale).X
    return min(
        float(RefinedKMeans(k, random_state=seed).fit(X).inertia_) for seed in range(_STARTS)
    )


def optima_for(entries: Sequence[Entry], subjects: Subjects) -> dict[str, dict[int, Optimum]]:
    """By data set, as the table has it, and number of clusters."""
    names = {each.cell.dataset for each in entries if each.cell.metric.ours in SSE_METRICS}
    if "none" not in subjects.scales:
        return {}
    rows = list(csv.DictReader(_FILE.read_text("utf-8").splitlines()))
    optima: dict[str, dict[int, Optimum]] = {}
    for name in (each for each in names if each.ours):
        versions = subjects.versions_of(name)
        for row in (each for each in rows if each["dataset"] in versions):
            proven_on, k, proven = row["dataset"], int(row["n_clusters"]), Decimal(row["value"])
            floors = [float(proven) - 10.0 ** int(proven.as_tuple().exponent)]
            floors += [
                _UNPROVEN_MARGIN * _lowest_found(subjects, version, "none", k)
                for version in versions
                if version != proven_on
            ]
            scaled = [
                _lowest_found(subjects, proven_on, each, k) for each in SCALINGS if each != "none"
            ]
            n_rows = len(subjects.data(proven_on).X)
            optimum = Optimum(f"{proven:f}", min(floors), tuple(scaled), n_rows)
            optima.setdefault(str(name), {})[k] = optimum
    return optima
