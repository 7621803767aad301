"""Carry out a plan: data → runs → tables → claims → report."""

from contextlib import closing

from replicate.claims import Verdict, judge
from replicate.data.dataset import Dataset
from replicate.data.load import load
from replicate.data.sources import Finder
from replicate.errors import DataUnavailableError, ReplicateError, listing
from replicate.plan import Plan
from replicate.plan.specs import Table
from replicate.report.folder import OutputFolder
from replicate.report.write import write_report
from replicate.result import Result
from replicate.runs.jobs import Job, make_jobs
from replicate.runs.store import DamagedStoreError, Store, salvage
from replicate.runs.sweep import Sweep
from replicate.tables import summarise


def _load_all(plan: Plan) -> tuple[dict[str, Dataset], dict[str, str]]:
    """By key: the data sets that can be had, and why the others cannot."""
    finder, datasets, missing = Finder(plan.config.sources), {}, {}
    for key, spec in {spec.key: spec for t in plan.tables for spec in t.datasets}.items():
        try:
            datasets[key] = load(spec, finder)
        except DataUnavailableError as error:
            missing[key] = str(error)
    return datasets, missing


def _missing_note(table: Table, missing: dict[str, str]) -> list[str]:
    absent = {spec.name: missing[spec.key] for spec in table.datasets if spec.key in missing}
    if not absent:
        return []
    return [
        f"Missing data: {listing(absent)} ({listing(dict.fromkeys(absent.values()), 3)}). Run with "
        "a network and offline=false, or set mirror= to a folder made by --fill-mirror."
    ]


def _failures(jobs: list[Job]) -> list[str]:
    places: dict[tuple[str, str], dict[str, None]] = {}
    for job in jobs:
        for reason in job.failures.values():
            places.setdefault((job.cell.method.family, reason), {})[job.cell.data.name] = None
    lines = [f"{name} failed on {listing(where)}: {why}" for (name, why), where in places.items()]
    more = f"{len(lines) - 10} more kinds of failure are in runs.csv."
    return lines if len(lines) <= 11 else [*lines[:10], more]


def _unconfirmed(verdicts: list[Verdict]) -> list[str]:
    count = sum(each.verdict not in ("reproduced", "consistent") for each in verdicts)
    if not verdicts:
        return ["strict=true, but this run has no claims. Give published= or a paper's experiment."]
    message = (
        f"strict=true, and {count} of {len(verdicts)} claims are not confirmed; see claims.csv."
    )
    return [message] if count else []


def _run_and_report(
    plan: Plan, datasets: dict[str, Dataset], missing: dict[str, str], notices: list[str]
) -> Result:
    jobs, planned = make_jobs(plan, datasets)
    notes = {table.name: _missing_note(table, missing) for table in plan.tables}
    # A paper's experiment goes on without some data. Elsewhere the user asked for it by name.
    problems = [note for table in plan.tables if not table.paper for note in notes[table.name]]
    if problems and not datasets:
        raise ReplicateError(problems[0])
    with OutputFolder(plan.config.output) as folder:
        try:
            with closing(Store(folder.path)) as store:
                sweep = Sweep(jobs, store, plan.config)
                sweep.run()
                tables = [summarise(each, datasets, notes[each.table.name]) for each in planned]
                by_name = {each.table.name: each for each in tables}
                verdicts = [judge(claim, by_name) for claim in plan.claims]
                problems = list(dict.fromkeys(problems)) + _failures(jobs)
                problems += _unconfirmed(verdicts) if plan.config.strict else []
                result = Result(
                    plan, tables, verdicts, sweep.fitted, sweep.reused, problems, list(notices)
                )
                write_report(result, folder)
                # We cannot see all that the user's code depends on, so it is kept only to resume.
                store.forget(job.key for job in jobs if job.cell.method.is_users)
                return result
        except DamagedStoreError:
            if notices:
                raise ReplicateError(
                    f"{folder.path} keeps being damaged. Check the disk."
                ) from None
            notices = [salvage(folder.path)]
    return _run_and_report(plan, datasets, missing, notices)


def carry_out(plan: Plan) -> Result:
    return _run_and_report(plan, *_load_all(plan), notices=[])
