"""Carry out the audit of one paper: search, judge, run the panel, check, report."""

import shutil
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace

import pandas as pd

from replicate.analysis.decision import Decision, Verdict
from replicate.analysis.verdicts import decisions_on
from replicate.app.pipeline import Data, Done, contents_of, enough_runs, notes_on_missing
from replicate.app.plan import Plan
from replicate.audit.checks import findings_on
from replicate.audit.checks.finding import Facts
from replicate.audit.checks.optima import tables_for_optima
from replicate.audit.choices import Choice, choices_of
from replicate.audit.groups import Group, groups_of, obstacle_to
from replicate.audit.panel import PanelScores, panel_scores, panel_tables, targets_of
from replicate.audit.reruns import Rerun, experiments_of, reruns_of, tables_of
from replicate.audit.result import Audit, audited_values
from replicate.audit.schedule import budget_for
from replicate.audit.search import Search
from replicate.audit.space import Space
from replicate.audit.standing import contests_of, own_methods, tuned_baselines
from replicate.audit.statements import statements_by_scope
from replicate.audit.subjects import Subjects
from replicate.audit.verdicts import Verdicts
from replicate.config.settings import Settings
from replicate.config.specs import Table
from replicate.config.yaml_files import Node
from replicate.errors import ReplicateError
from replicate.report.audit.claims import claims_of
from replicate.report.audit.write import EXPECTED_FILES, AuditReport, write_audit
from replicate.report.folder import OutputFolder
from replicate.runs.frame import Runs, results_of
from replicate.runs.identity import code_digest
from replicate.runs.progress import Rounds
from replicate.runs.session import Session
from replicate.runs.workload import Workload

MAX_CELLS = 5_000
_NOT_SEARCHED = Decision(Verdict.NOT_RUN, note="audit.effort=0 runs nothing.")
_STALE_SECONDS = 30 * 24 * 3600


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
        self._subjects = subjects = Subjects(plan.library, self._spec.job, plan.settings.sources)
        self._groups = groups_of(self._paper, subjects)
        self._own = own_methods(
            self._paper, self._groups, self._spec.proposed, bool(plan.settings.reading)
        )
        self._stated = statements_by_scope(self._paper, self._groups)
        not_searched = None if self._spec.effort else _NOT_SEARCHED
        self._obstacles = {
            value.position: obstacle
            for group in self._groups
            for value in group.values
            if (obstacle := obstacle_to(value, group, subjects) or not_searched)
        }
        self._budget = budget_for(len(self._paper.cells) - len(self._obstacles), self._spec.effort)
        for setting in self._spec.panel:  # a mistyped one is refused before any work
            subjects.method(setting["method"])

    def _runnable(self) -> Iterator[Group]:
        for group in self._groups:
            if values := tuple(v for v in group.values if v.position not in self._obstacles):
                yield replace(group, values=values)

    def _workload(self, tables: Sequence[Table], seconds: float = 0) -> Workload:
        """With its runs done. They take roughly `seconds`."""
        specs = (spec for table in tables for spec in table.datasets)
        workload = Workload({spec.key: self._subjects.data(spec) for spec in specs}, ())
        for table in tables:
            workload.add(table)
        self._session.watcher = self._rounds.next(seconds)
        self._session.run(workload)
        return workload

    def _run(self, tables: Sequence[Table], seconds: float = 0) -> pd.DataFrame:
        return results_of(self._workload(tables, seconds), tables).frame

    def _search(self) -> Search | None:
        if not (groups := list(self._runnable())):
            return None
        baselines = [
            group.id
            for group in groups
            if self._own and group.cell.method.printed not in self._own
            if any(value.uses_classes for value in group.values)
        ]
        search = Search(Space(groups, self._stated, self._subjects), baselines)
        search.carry_out(self._run, self._budget)
        return search

    def _judged(
        self, search: Search | None, reruns: Mapping[int, Rerun], tables: Sequence[Table]
    ) -> tuple[dict[int, Decision], Runs, Workload]:
        """By position, and the runs of the protocol that was found."""
        workload = self._workload(tables)
        if search is None:
            return {}, results_of(workload, tables), workload
        verdicts = Verdicts(search, reruns)
        cases = verdicts.cases(tables, self._budget.for_the_judge)
        runs = enough_runs(list(cases.values()), tables, workload, self._session)
        judged = dict(zip(cases, decisions_on(list(cases.values()), runs.frame), strict=True))
        return verdicts.decisions(judged), runs, workload

    def _panel(self, choices: Sequence[Choice]) -> Mapping[str, PanelScores]:
        targets = targets_of(self._groups, self._own, choices, self._subjects)
        planned = panel_tables(targets, self._spec.panel, self._subjects, self._spec.effort)
        return panel_scores(targets, self._run(*planned))

    def _audit(
        self, search: Search | None, reruns: Mapping[int, Rerun], decisions: Mapping[int, Decision]
    ) -> Audit:
        paper, groups, subjects = self._paper, self._groups, self._subjects
        choices = list(choices_of(search)) if search else []
        optima = self._run(list(tables_for_optima(groups, subjects)) if self._spec.effort else [])
        given = {position for position, rerun in reruns.items() if rerun.is_equal}
        facts = Facts(paper, groups, self._own, given, choices, optima, subjects.library.catalogue)
        findings = findings_on(facts)
        failures = search.failures.items() if search else ()
        return Audit(
            paper,
            audited_values(groups, {**self._obstacles, **decisions}, reruns, findings),
            findings,
            choices,
            self._own,
            list(contests_of(groups, self._own, tuned_baselines(search) if search else {})),
            self._panel(choices),
            {paper.cells[at].method.printed: why for at, why in failures if at not in reruns},
            subjects.titles,
        )

    def write(
        self, folder: OutputFolder, session: Session, what: str = "Auditing", stamp: str = ""
    ) -> AuditReport:
        """`what` stands beside the progress bar, and `stamp` goes into the manifest."""
        subjects, before = self._subjects, (session.computed, session.reused)
        self._session, self._rounds = session, Rounds(what, self._budget.total)
        with closing(self._rounds):
            search = self._search()
            reruns = reruns_of(search) if search else {}
            tables = tuple(tables_of(reruns))
            decisions, runs, workload = self._judged(search, reruns, tables)
            audit = self._audit(search, reruns, decisions)
        users_note = filter(None, [str(subjects.values["note"])])
        notices = (*users_note, *session.notices, *notes_on_missing(subjects.to_be_had))
        counts = session.computed - before[0], session.reused - before[1]
        done = Done(runs, claims_of(audit), *counts, notices)
        contents = contents_of(
            replace(self._plan, tables=tables), Data(workload.datasets, {}), done
        )
        if subjects.to_be_had or audit.failures:
            stamp = ""  # so that a folder's next run tries this paper again
        recorded: Node = {"effort": self._spec.effort, "proposed": list(self._own), "stamp": stamp}
        contents = replace(contents, config={**contents.config, "audit": recorded})
        title = str(subjects.values["title"]) if subjects.is_set("title") else ""
        return write_audit(contents, audit, title, experiments_of(reruns, subjects), folder)


def with_cached_store(settings: Settings) -> Settings:
    """Papers share their baselines and the panel, so by default the runs stay in the user's cache.

    Other code never reuses them, so its stores go once they have lain unused for a month.
    """
    if settings.store:
        return settings
    stores = settings.sources.cache / "runs"
    with suppress(OSError):  # with no cache to write to, the output folder has the store
        (folder := stores / code_digest()).mkdir(parents=True, exist_ok=True)
        (folder / "used").touch()
        for mark in stores.glob("*/used"):
            if time.time() - mark.stat().st_mtime > _STALE_SECONDS:
                shutil.rmtree(mark.parent, ignore_errors=True)
        return replace(settings, store=folder)
    return settings


def audit_paper(plan: Plan) -> AuditReport:
    auditor = Auditor(plan)
    with (
        OutputFolder(plan.settings.output, EXPECTED_FILES) as folder,
        Session(folder.path, with_cached_store(plan.settings)) as session,
    ):
        return auditor.write(folder, session)
