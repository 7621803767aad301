"""Carry out an audit: search, judge, check, report."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pandas as pd

from replicate.analysis.decision import Decision, Verdict
from replicate.analysis.verdicts import decisions_on
from replicate.app.pipeline import Data, Done, contents_of, enough_runs, notes_on_missing
from replicate.app.plan import Plan
from replicate.audit.checks import findings_on
from replicate.audit.checks.finding import Facts, Finding, Level
from replicate.audit.checks.optima import tables_for_optima
from replicate.audit.groups import Group, groups_of, obstacle_to
from replicate.audit.reruns import Rerun, experiments_of, reruns_of, tables_of
from replicate.audit.result import Audit, Audited
from replicate.audit.schedule import budget_for
from replicate.audit.search import Search
from replicate.audit.space import Space
from replicate.audit.standing import contests_of, own_methods, tuned_baselines
from replicate.audit.statements import choices_of, setting_in, statements_by_scope
from replicate.audit.subjects import Subjects
from replicate.audit.verdicts import Verdicts
from replicate.config.specs import Table
from replicate.errors import ReplicateError, unknown
from replicate.published.paper import Paper
from replicate.published.spelling import key
from replicate.report.audit.claims import claims_of
from replicate.report.audit.write import EXPECTED_FILES, AuditReport, write_audit
from replicate.report.folder import OutputFolder
from replicate.runs.frame import Runs, results_of
from replicate.runs.progress import Rounds
from replicate.runs.session import Session
from replicate.runs.workload import Workload

MAX_CELLS = 5_000
_TOO_SLOW = "Its runs would take too long; a higher audit.effort allows them."


def _as_printed(names: Sequence[str], paper: Paper) -> list[str]:
    methods = {cell.method.printed: str(cell.method) for cell in paper.cells}
    found = []
    for name in names:
        matching = [text for text, ours in methods.items() if key(name) in (key(text), key(ours))]
        if not matching:
            raise unknown("method in the table called", name, methods)
        found += [name] if name in methods else matching
    return found


class Auditor:
    """Making one reads the data and the user's code, and refuses what is wrong with them."""

    def __init__(self, plan: Plan) -> None:
        assert plan.audit and plan.published
        self._plan, self._spec, self._paper = plan, plan.audit, plan.published
        if len(self._paper.cells) > MAX_CELLS:
            raise ReplicateError(
                f"The file has {len(self._paper.cells):,} results, and an audit takes "
                f"{MAX_CELLS:,}. Pass fewer tables."
            )
        self._subjects = Subjects(plan.library, self._spec.job, plan.settings.sources)
        self._groups = groups_of(self._paper, self._subjects)
        self._own = _as_printed(self._spec.proposed, self._paper) or own_methods(
            self._paper, self._groups
        )
        self._stated = statements_by_scope(self._paper, self._groups)
        self._decisions = {
            value.position: obstacle
            for group in self._groups
            for value in group.values
            if (obstacle := obstacle_to(value, group, self._subjects))
        }
        self._budget = budget_for(len(self._paper.cells) - len(self._decisions), self._spec.effort)

    def _runnable(self) -> Iterator[Group]:
        for group in self._groups if self._spec.effort else ():
            if values := tuple(v for v in group.values if v.position not in self._decisions):
                yield replace(group, values=values)

    def _workload(self, tables: Sequence[Table]) -> Workload:
        specs = (spec for table in tables for spec in table.datasets)
        workload = Workload({spec.key: self._subjects.data(spec) for spec in specs}, ())
        for table in tables:
            workload.add(table)
        return workload

    def _search(self, session: Session, rounds: Rounds) -> Search | None:
        def run(tables: Sequence[Table], seconds: float) -> pd.DataFrame:
            session.run(workload := self._workload(tables), rounds.next(seconds))
            return results_of(workload, tables).frame

        if not (groups := list(self._runnable())):
            return None
        stated = {
            scope: {axis: setting_in(statement) for axis, statement in statements.items()}
            for scope, statements in self._stated.items()
        }
        baselines = [
            group.id
            for group in groups
            if self._own and group.cell.method.printed not in self._own
            if any(value.uses_classes for value in group.values)
        ]
        search = Search(Space(groups, stated, self._subjects), baselines)
        search.carry_out(run, self._budget)
        return search

    def _judged(
        self, search: Search, reruns: Mapping[int, Rerun], tables: list[Table], session: Session
    ) -> Runs:
        """Adds to the decisions, and returns the runs of the protocol that was found."""
        verdicts, workload = Verdicts(search, reruns), self._workload(tables)
        cases = verdicts.cases(tables, self._budget.for_the_judge)
        session.run(workload)
        runs = enough_runs(list(cases.values()), tables, workload, session)
        judged = dict(zip(cases, decisions_on(list(cases.values()), runs.frame), strict=True))
        self._decisions |= {at: verdicts.decision(at, judged.get(at)) for at in reruns}
        for group in search.space.groups.values():
            was_run = search.groups["spent"][group.id] > 0
            for value in group.values:
                undefined = f"{value.cell.metric.printed} is not defined for any of our results."
                note = search.failures.get(group.id, undefined) if was_run else _TOO_SLOW
                self._decisions.setdefault(value.position, Decision(Verdict.NOT_RUN, note=note))
        return runs

    def _audited(
        self, reruns: Mapping[int, Rerun], findings: Sequence[Finding], given: set[int]
    ) -> list[Audited]:
        proofs = {
            value.position: finding.message
            for finding in reversed(findings)
            for value in finding.values
            if finding.level is Level.PROVEN and value.position not in given
        }
        values = sorted((v for g in self._groups for v in g.values), key=lambda v: v.position)
        audited = []
        for value in values:
            not_searched = Decision(Verdict.NOT_RUN, note="audit.effort=0 runs nothing.")
            decision = self._decisions.get(value.position, not_searched)
            if value.position in proofs:
                decision = Decision(Verdict.IMPOSSIBLE, decision.measured, proofs[value.position])
            audited.append(Audited(value, decision, reruns.get(value.position)))
        return audited

    def write(self, folder: OutputFolder, session: Session) -> AuditReport:
        subjects, before = self._subjects, (session.computed, session.reused)
        with closing(Rounds("Searching", self._budget.total)) as rounds:
            search = self._search(session, rounds)
        reruns = reruns_of(search) if search else {}
        tables = list(tables_of(reruns))
        if search:
            runs = self._judged(search, reruns, tables, session)
        else:
            runs = results_of(self._workload([]), [])
        of_optima = list(tables_for_optima(self._groups, subjects)) if self._spec.effort else []
        session.run(workload := self._workload(of_optima))
        choices = list(choices_of(search.protocol, search.space, self._stated)) if search else []
        facts = Facts(self._paper, self._groups, choices, results_of(workload, of_optima).frame)
        given = {at for at, rerun in reruns.items() if rerun.found.is_hit and rerun.found.is_exact}
        findings = findings_on(facts, given)
        failed = [] if not search else [g for g in search.failures if g not in reruns]
        audit = Audit(
            self._paper,
            self._audited(reruns, findings, given),
            findings,
            choices,
            self._own,
            list(contests_of(self._groups, self._own, tuned_baselines(search) if search else {})),
            {self._paper.cells[g].method.printed: search.failures[g] for g in failed if search},
            subjects.titles,
        )
        catalogue = subjects.library.catalogue
        to_be_had = {
            name: reason
            for name, reason in subjects.missing.items()
            if catalogue.get(name, {}).get("source") != "sizes"
        }
        users_note = filter(None, [str(subjects.values["note"])])
        notices = (*users_note, *session.notices, *notes_on_missing(to_be_had))
        counts = session.computed - before[0], session.reused - before[1]
        done = Done(runs, claims_of(audit), *counts, notices)
        data = Data(self._workload(tables).datasets, {})
        contents = contents_of(replace(self._plan, tables=tuple(tables)), data, done)
        title = f"Audit of {Path(str(self._plan.settings.published)).name}"
        if subjects.is_set("title"):
            title = str(subjects.values["title"])
        return write_audit(contents, audit, title, experiments_of(reruns, subjects), folder)


def carry_out(plan: Plan) -> AuditReport:
    auditor, settings = Auditor(plan), plan.settings
    with (
        OutputFolder(settings.output, EXPECTED_FILES) as folder,
        Session(folder.path, settings) as session,
    ):
        return auditor.write(folder, session)
