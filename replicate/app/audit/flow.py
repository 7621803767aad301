"""Carry out an audit."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from numbers import Real

from replicate.analysis.audit.copies import Copy, copies_in
from replicate.analysis.audit.entries import Entry
from replicate.analysis.audit.judging import Ruling, rulings_on
from replicate.analysis.audit.optima import below_optimum
from replicate.analysis.audit.premises import Objection, objections_to
from replicate.analysis.audit.result import Audit, CellResult, Effort
from replicate.analysis.audit.standing import contests_of, proposed_method
from replicate.analysis.comparing import grouped
from replicate.analysis.decision import Decision, Verdict
from replicate.app.audit.optima import optima_for
from replicate.app.audit.rerun import experiments_for
from replicate.app.audit.runner import with_stand_in
from replicate.app.audit.search import Searched, search
from replicate.app.audit.subjects import Subjects, meanings_of
from replicate.app.pipeline import Data, Done, contents_of, notes_on_missing
from replicate.app.plan import Plan
from replicate.config.compose import Composed
from replicate.config.tables import TablePlanner
from replicate.config.values import check_keys
from replicate.config.yaml_files import Node
from replicate.errors import ReplicateError, unknown
from replicate.published.paper import Paper, Statistic
from replicate.published.spelling import key
from replicate.report.audit.claims import claims_of
from replicate.report.audit.write import EXPECTED_FILES, AuditReport, write_audit
from replicate.report.folder import OutputFolder
from replicate.runs.frame import results_of
from replicate.runs.store import DamagedStoreError, Store, salvage
from replicate.runs.sweep import Sweep
from replicate.runs.workload import Workload

MAX_CELLS = 5_000
_NO_RUNS: Node = {"datasets": ["iris"], "layout": "datasets"}  # a table with no cells


@dataclass(frozen=True)
class _Options:
    effort: float = 1
    proposed: str | None = None


def _options(job: Composed, published: Paper) -> _Options:
    given = job.values["audit"]
    if not isinstance(given, dict):
        raise ReplicateError("audit takes keys of its own, as in audit.effort=3.")
    check_keys(given, _Options, "key under audit called")
    options = _Options(**{name: value for name, value in given.items() if value is not None})
    if not (isinstance(options.effort, Real) and options.effort > 0):
        raise ReplicateError(f"audit.effort must be a number above 0, not {options.effort!r}.")
    if options.proposed is None:
        return options
    methods = {cell.method.printed: str(cell.method) for cell in published.cells}
    for printed, name in methods.items():
        if key(str(options.proposed)) in (key(printed), key(name)):
            return replace(options, proposed=name)
    raise unknown("method in the table called", str(options.proposed), methods)


def _objections(
    entries: Sequence[Entry],
    rulings: Mapping[int, Ruling],
    copies: Sequence[Copy],
    subjects: Subjects,
) -> dict[int, Objection]:
    """For one scope. What the search has found narrows down what the arithmetic must allow for."""
    found = [rulings[each.number] for each in entries if each.number in rulings]
    confirmed = [each for each in found if each.verdict.confirms and each.candidate]
    explained = {each.entry.number for each in confirmed if each.chance is not None}
    averages = any(
        each.candidate
        and each.candidate.statistic in (Statistic.MEAN, Statistic.MEDIAN)
        and not each.entry.is_average
        for each in confirmed
    )
    with_main_classes = {
        each.entry.group.dataset
        for each in confirmed
        if each.verdict is Verdict.REPRODUCED and each.entry.scoring.uses_classes
    }
    datasets = {entry.group.dataset: entry.cell.dataset for entry in entries}
    sizes = {
        text: subjects.class_sizes(name, only_main=text in with_main_classes)
        for text, name in datasets.items()
    }
    methods = {entry.group.method: entry.cell.method for entry in entries}
    natures = {text: each for text, name in methods.items() if (each := subjects.nature(name))}
    optima = optima_for(entries, subjects)
    n_classes = {text: len(subjects.data(text).classes) for text in optima}
    too_low = below_optimum(entries, optima, n_classes, natures)
    return objections_to(entries, sizes, natures, copies, explained, averages) | {
        number: each for number, each in too_low.items() if number not in explained
    }


def _no_value(entry: Entry, searched: Searched) -> Decision:
    if searched.fields[entry.group].candidates:
        note = f"{entry.cell.metric.printed} is not defined for any of our results."
    else:
        too_slow = "One run would take minutes; a higher audit.effort allows that."
        note = searched.failures[entry.group] or too_slow
    return Decision(Verdict.NOT_RUN, note=note)


def _results(
    subjects: Subjects,
    published: Paper,
    obstacles: Sequence[Decision | None],
    searched: Searched,
    copies: Sequence[Copy],
) -> list[CellResult]:
    rulings, objections = dict[int, Ruling](), dict[int, Objection]()
    for scope, own in grouped(subjects.entries, lambda entry: entry.group.scope).items():
        if scope in searched.protocols:
            fields = {
                group: each for group, each in searched.fields.items() if group.scope == scope
            }
            rulings |= rulings_on(fields, searched.matches, searched.protocols[scope])
        objections |= _objections(own, rulings, copies, subjects)
    entries, results = {entry.number: entry for entry in subjects.entries}, []
    for number, (cell, obstacle) in enumerate(zip(published.cells, obstacles, strict=True)):
        entry, ruling, effort = entries.get(number), rulings.get(number), Effort()
        if entry and ruling:
            effort, obstacle = searched.efforts[entry.group], subjects.size_mismatch(entry)
            if ruling.verdict is Verdict.NOT_RUN:
                obstacle = _no_value(entry, searched)
        results.append(CellResult(cell, entry, obstacle, ruling, objections.get(number), effort))
    return results


def _audit(plan: Plan, subjects: Subjects, options: _Options, sweep: Sweep) -> Audit:
    published, entries = plan.published, subjects.entries
    assert published
    by_number = {entry.number: entry for entry in entries}
    obstacles = [
        subjects.obstacle_to(cell, by_number.get(at)) for at, cell in enumerate(published.cells)
    ]
    # A method whose code the user has supplied is still one that we lack.
    bundled = set(plan.library.method_kinds)
    known = {each.group.method for each in entries if bundled & set(meanings_of(each.cell.method))}
    proposed = options.proposed or proposed_method(entries, known)
    runnable = [entry for entry in entries if not obstacles[entry.number]]
    usual_runs = plan.settings.published_runs
    searched = search(runnable, subjects, sweep, proposed, options.effort, usual_runs)
    by_scope = grouped(entries, lambda entry: entry.group.scope)
    copies = [copy for own in by_scope.values() for copy in copies_in(own)]
    return Audit(
        published,
        _results(subjects, published, obstacles, searched, copies),
        searched.protocols,
        subjects.titles(),
        copies,
        proposed,
        contests_of(entries, proposed, searched.fields, searched.protocols) if proposed else (),
        frozenset(name for name, method in subjects.methods.items() if method.reconstruction),
    )


def _rerun(
    plan: Plan, subjects: Subjects, experiments: Mapping[str, Node], sweep: Sweep
) -> tuple[Plan, Data, Workload]:
    """Run the protocol as anyone else would. The store has nearly all of it."""
    planner, of_job = TablePlanner(plan.library), {"experiment": plan.settings.experiment}
    own = {name: each for name, each in experiments.items() if "include" not in each}
    tables = tuple(
        planner.table(name, Composed(content | of_job, ()))
        for name, content in (own or {"protocol": _NO_RUNS}).items()
    )
    tables = tuple(
        replace(table, cells=tuple(replace(c, method=with_stand_in(c.method)) for c in table.cells))
        for table in tables
    )
    specs = [cell.data for table in tables for cell in table.cells]
    data = Data({spec.key: subjects.data(spec.name, spec.preparation.scale) for spec in specs}, {})
    workload = Workload(data.sets, ())
    for table in tables:
        workload.add(table)
    sweep.run(workload)
    return replace(plan, tables=tables), data, workload


def _in_folder(
    plan: Plan, subjects: Subjects, options: _Options, folder: OutputFolder, notices: list[str]
) -> AuditReport:
    with closing(Store(folder.path)) as store, Sweep(store, plan.settings.workers) as sweep:
        audit = _audit(plan, subjects, options, sweep)
        experiments = experiments_for(audit.results, subjects)
        plan, data, workload = _rerun(plan, subjects, experiments, sweep)
        # We cannot see all that the user's code depends on, so it is kept only to resume.
        store.forget(sorted(sweep.users_series))
    runs = results_of(workload, plan.tables)
    done = Done(
        runs,
        claims_of(audit),
        sweep.computed,
        sweep.reused,
        (*notices, *notes_on_missing(subjects.missing)),
    )
    return write_audit(contents_of(plan, data, done), audit, experiments, folder)


def carry_out(plan: Plan) -> AuditReport:
    job, published = plan.audited, plan.published
    assert job and published
    if len(published.cells) > MAX_CELLS:
        raise ReplicateError(
            f"The file has {len(published.cells):,} results, and an audit takes {MAX_CELLS:,}. "
            "Pass fewer tables."
        )
    options, subjects = _options(job, published), Subjects(plan, job, published.cells)
    for cell in published.cells:  # so that bad code or data is refused before the folder is made
        subjects.nature(cell.method)
        subjects.versions_of(cell.dataset)
    with OutputFolder(plan.settings.output, EXPECTED_FILES) as folder:
        try:
            return _in_folder(plan, subjects, options, folder, [])
        except DamagedStoreError:
            return _in_folder(plan, subjects, options, folder, [salvage(folder.path)])
