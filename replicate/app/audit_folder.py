"""Audit each file of a folder into a subfolder of the output, and compare the papers."""

import json
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from replicate.app.audit import Auditor, audit_paper, with_cached_store
from replicate.app.plan import Plan
from replicate.app.users_paper import read_users_table
from replicate.audit.comparison import AuditedFile, Comparison
from replicate.errors import ReplicateError, one_line, printable
from replicate.names import digest
from replicate.report.audit import comparison
from replicate.report.audit.write import EXPECTED_FILES
from replicate.report.contents import Contents
from replicate.report.folder import MANIFEST, OutputFolder
from replicate.report.write import Report
from replicate.runs.identity import code_digest, digest_of_sources, file_stamp
from replicate.runs.session import Session

MAX_FILES = 2_000


def _subfolders(folder: Path) -> dict[Path, str]:
    """A file's stem, or its whole name where that would not tell it apart."""
    files = sorted(path for path in folder.iterdir() if path.is_file() and path.name[0] != ".")
    if not 0 < len(files) <= MAX_FILES:
        raise ReplicateError(f"{folder} must hold 1 to {MAX_FILES:,} papers, not {len(files):,}.")
    stems = Counter(path.stem.casefold() for path in files)
    names = {path: path.name if stems[path.stem.casefold()] > 1 else path.stem for path in files}
    return {
        path: f"{name}_" if name.casefold() in comparison.FILES else name
        for path, name in names.items()
    }


def _plan_for(plan: Plan, path: Path, subfolder: str) -> Plan:
    """With `reading` as a folder, each paper takes the file there that has its subfolder's name."""
    settings = plan.settings
    reading = settings.reading / f"{subfolder}.yaml" if settings.reading else None
    reading = reading if reading and reading.is_file() else None
    own = replace(settings, published=path, output=settings.output / subfolder, reading=reading)
    return replace(plan, settings=own)


def _stamp(plan: Plan) -> str:
    """All that decides an audit. Empty if the user's code or data does, which may change unseen."""
    assert plan.audit
    settings = plan.settings
    if (
        settings.aliases
        or plan.library.folders
        or any(plan.audit.job.values[key] is not None for key in ("datasets", "methods", "metrics"))
    ):
        return ""
    files = [file_stamp(str(path)) for path in (settings.published, settings.reading) if path]
    ours = digest_of_sources("replicate/**/*.py", "replicate/**/*.yaml", "conf/**/*.yaml")
    return digest(files, plan.command, repr(settings.sources), code_digest(), ours)


def _recorded(output: Path) -> Any:
    """What a finished audit's manifest says of it."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        manifest = json.loads((output / MANIFEST).read_bytes())
        if manifest["complete"]:
            return manifest["config"]["audit"]
    return None


def _audit_file(plan: Plan, session: Session, what: str) -> AuditedFile:
    assert plan.audit and plan.settings.published
    settings, stamp = plan.settings, _stamp(plan)
    folder = OutputFolder(settings.output, EXPECTED_FILES)
    folder.check()
    is_whole = all(folder.unchanged(name) for name in ("claims.csv", "findings.csv", "report.html"))
    if not (stamp and is_whole and (_recorded(settings.output) or {}).get("stamp") == stamp):
        paper = read_users_table(plan.library, settings, plan.audit.job)
        auditor = Auditor(replace(plan, published=paper))
        with folder:
            report = auditor.write(folder, session, what, stamp)
        if report.contents.notices:
            print(*map(printable, report.contents.notices), sep="\n", file=sys.stderr)
    claims, findings = (
        pd.read_csv(settings.output / name, dtype=str, keep_default_na=False)
        for name in ("claims.csv", "findings.csv")
    )
    own = _recorded(settings.output)["proposed"]
    return AuditedFile(plan.settings.published.name, settings.output.name, own, claims, findings)


def audit_folder(plan: Plan) -> Report:
    settings = plan.settings
    assert settings.published
    subfolders, files = _subfolders(settings.published), []
    with (
        OutputFolder(settings.output, comparison.FILES) as folder,
        Session(folder.path, with_cached_store(settings)) as session,
    ):
        for number, (path, subfolder) in enumerate(subfolders.items(), 1):
            what = f"{number} of {len(subfolders)}: {printable(path.name)}"
            print(what, file=sys.stderr, flush=True)
            try:
                files.append(_audit_file(_plan_for(plan, path, subfolder), session, what))
            except Exception as error:  # one bad file must not cost the rest
                files.append(AuditedFile(path.name, subfolder, error=one_line(error)))
        compared = Comparison(files, plan.library)
        problems = [f"{file.name} was not audited: {file.error}" for file in files if file.error]
        if settings.strict and not compared.is_all_confirmed:
            problems.append("strict=true, and not every value is confirmed; see papers.csv.")
        contents = Contents(
            settings.experiment,
            plan.command,
            settings.output,
            plan.recorded(),
            tables=(),
            claims=compared.claims,
            swept=("file",),
            computed=session.computed,
            reused=session.reused,
            problems=tuple(problems),
        )
        return comparison.write_comparison(contents, compared, folder)


def carry_out(plan: Plan) -> Report:
    """An audit, of one file or of a folder."""
    return audit_paper(plan) if plan.published else audit_folder(plan)
