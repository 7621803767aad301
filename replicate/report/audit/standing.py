"""How the paper's method stands, in sentences and as a table."""

from collections.abc import Iterator, Sequence

from replicate.audit.result import Audit
from replicate.audit.standing import Contest
from replicate.config.specs import with_values
from replicate.report.audit.words import joined, places_of
from replicate.report.grids import Entry, Grid
from replicate.report.phrases import counted

_OUTCOMES = {1: "wins", 0: "ties", -1: "loses"}


def _record(leads: Sequence[int]) -> str:
    return f"wins {leads.count(1)}, ties {leads.count(0)} and loses {leads.count(-1)}"


def _printed_lead(contest: Contest) -> int:
    return contest.lead_over(contest.best_printed.number.value)


def _tuned_lead(contest: Contest) -> int:
    assert contest.best_tuned
    return min(_printed_lead(contest), contest.lead_over(contest.best_tuned.score))


def own_name(audit: Audit) -> str:
    return f"the best of {joined(audit.own)}" if len(audit.own) > 1 else "".join(audit.own)


def _against_baselines(audit: Audit) -> Iterator[str]:
    contests = audit.contests
    yield (
        f"We take {joined(audit.own)} for the paper's own. As printed, {own_name(audit)} "
        f"{_record(list(map(_printed_lead, contests)))} of "
        f"{counted(len(contests), 'comparison')} with the best baseline."
    )
    if rerun := [contest for contest in contests if contest.tuned]:
        rivals = [
            c.best_tuned.value for c in rerun if c.best_tuned and _tuned_lead(c) < _printed_lead(c)
        ]
        caught_up = f" It is matched or beaten by {places_of(rivals)}." if rivals else ""
        yield (
            f"In {len(rerun)} of them we could rerun a baseline and tune it against the classes. "
            f"There it then {_record(list(map(_tuned_lead, rerun)))}.{caught_up}"
        )


def standing(audit: Audit) -> Iterator[str]:
    if audit.contests:
        yield from _against_baselines(audit)
    elif not audit.own and len({cell.method for cell in audit.paper.cells}) > 1:
        yield "We could not tell which method is the paper's own, and so compare none."


def _row(contest: Contest) -> list[str]:
    own, printed, tuned = contest.own, contest.best_printed, contest.best_tuned
    k = f", k = {own.cell.n_clusters}" if own.cell.n_clusters else ""
    row = [f"{own.cell.table}: {own.cell.dataset.printed}{k}, {own.cell.metric.printed}"]
    row += [own.cell.value, f"{printed.cell.method.printed} {printed.cell.value}"]
    outcomes = [_printed_lead(contest)]
    if tuned:
        name = with_values(tuned.value.cell.method.printed, tuned.changes)
        row.append(f"{name} {own.number.shown(tuned.score)}")
        outcomes.append(_tuned_lead(contest))
    else:
        row.append("not rerun")
    return [*row, " → ".join(_OUTCOMES[lead] for lead in dict.fromkeys(outcomes))]


def standing_grid(audit: Audit) -> Grid:
    header = ["", "the paper's", "best baseline, as printed", "best baseline, tuned", "outcome"]
    rows = [list(map(Entry, _row(contest))) for contest in audit.contests if contest.tuned]
    note = (
        "Each baseline that we have gets its best setting on each data set, chosen with the "
        "classes under the table's protocol. That is generous, and fair only if the paper's "
        "method was tuned so too."
    )
    return Grid("standing", "Against tuned baselines", header, rows, notes=(note,))
