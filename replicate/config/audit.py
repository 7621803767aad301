"""The keys of an audit."""

from dataclasses import dataclass
from numbers import Real
from pathlib import Path

from replicate.config.compose import Composed
from replicate.config.specs import Parameters
from replicate.config.values import as_list, check_keys
from replicate.errors import ReplicateError

# An audit finds these for itself, or has no use for them.
_REFUSED_KEYS = ("repeats", "tune")


@dataclass(frozen=True, eq=False)
class AuditSpec:
    job: Composed  # from which the audit makes its cells, as the paper's names call for them
    effort: float = 1
    proposed: tuple[str, ...] = ()
    panel: tuple[Parameters, ...] = ()  # each with its `method`


def audit_spec(job: Composed) -> AuditSpec:
    values, given = job.values, job.values["audit"]
    if not isinstance(given, dict):
        raise ReplicateError("audit takes keys of its own, as in audit.effort=3.")
    check_keys(given, ("effort", "proposed", "panel"), "key under audit called")
    if not values.get("published"):
        raise ReplicateError("An audit needs the paper's table. Add published=paper.pdf.")
    for key in job.overridden.intersection(_REFUSED_KEYS):
        raise ReplicateError(f"An audit takes no {key}=. Remove it.")
    if values.get("figures") is True:
        raise ReplicateError("An audit draws no figures. Remove figures=true.")
    if not isinstance(values.get("n_clusters") or 1, int):
        raise ReplicateError("An audit takes one number as n_clusters. Run one audit for each.")
    effort = 1 if given.get("effort") is None else given["effort"]
    if not (isinstance(effort, Real) and 0 <= float(effort) < float("inf")):
        raise ReplicateError(f"audit.effort must be a number from 0, not {effort!r}.")
    entries = as_list(given.get("panel") or [])
    panel = [{"method": entry} if isinstance(entry, str) else entry for entry in entries]
    if not all(isinstance(entry, dict) and isinstance(entry.get("method"), str) for entry in panel):
        raise ReplicateError("audit.panel must list methods, as in [ward,{method:pam}].")
    proposed = tuple(map(str, as_list(given.get("proposed") or [])))
    published, reading = (
        Path(str(values.get(k) or "")).expanduser() for k in ("published", "reading")
    )
    if published.is_dir() and (proposed or not reading.is_dir()):
        raise ReplicateError(
            "For a folder of papers, give reading= a folder with a <stem>.yaml for each paper "
            "to correct. It names the paper's own method too."
        )
    return AuditSpec(job, float(effort), proposed, tuple(panel))
