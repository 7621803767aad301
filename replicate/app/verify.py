"""Run a folder's command again, with none of its stored runs, and say what differs."""

import json
import os
import shlex
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from replicate.app.recorded_command import recorded_command
from replicate.config.library import Library
from replicate.config.yaml_files import Node
from replicate.errors import ReplicateError, listing, printable
from replicate.names import table_file_name
from replicate.report.folder import MANIFEST, OutputFolder
from replicate.report.phrases import counted

_TOLERANCE = 1e-6  # relative; the last digits of outside code vary with the processor
_MOST_SHOWN = 5  # differences in one file
_NAMING_COLUMNS = ("table", "dataset", "method", "metric", "trial", "repeat", "id", "row")
_WORDING_COLUMNS = ("note",)  # which libraries word as they like


def _manifest(folder: Path) -> Node:
    try:
        manifest: Node = json.loads((folder / MANIFEST).read_bytes())
        sections = ("config", "versions", "data", "packages", "code", "methods", "digests")
        return {name: dict(manifest.get(name, {})) for name in sections}
    except (OSError, ValueError, TypeError, AttributeError):
        raise ReplicateError(
            f"{folder} has no {MANIFEST} of ours. Name an output folder."
        ) from None


def _rerun(arguments: Sequence[str], output: Path) -> str:
    """Why it gave no folder, if it gave none."""
    # With -P, nothing is imported from the working folder unless the command names it.
    command = [sys.executable, "-P", "-m", "replicate", *arguments, f"output={output}"]
    search_path = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(search_path)}
    done = subprocess.run(
        command, env=environment, capture_output=True, text=True, errors="replace", check=False
    )
    last_line = done.stderr.strip().rpartition("\n")[2].removeprefix("error: ")
    return "" if (output / MANIFEST).is_file() else last_line or "It ended without a word."


def _changed(theirs: Node, ours: Node, what: str) -> Iterator[str]:
    for name, value in theirs.items():
        if name not in ours:
            yield f"Missing: {what} {name}."
        elif ours[name] != value:
            yield f"Differs: {what} {name}."


def _fingerprints(manifest: Node) -> Node:
    return {
        f"{name} of {table}": fingerprint
        for table, by_name in manifest["data"].items()
        for name, fingerprint in by_name.items()
    }


def _compared(name: str, theirs: pd.DataFrame, ours: pd.DataFrame) -> Iterator[str]:
    """Row by row. Rows are paired by their names, and in order where those are the same."""
    if absent := [column for column in theirs if column not in ours]:
        yield f"Missing: the columns {listing(absent)} of {name}."
    keys = [column for column in _NAMING_COLUMNS if column in theirs and column in ours]

    def indexed(frame: pd.DataFrame) -> pd.DataFrame:
        names = pd.Series([", ".join(map(str, row)) for row in frame[keys].fillna("").to_numpy()])
        return frame.set_index([names, names.groupby(names).cumcount()])

    theirs, ours = indexed(theirs), indexed(ours)
    for having, other, whose in (theirs, ours, "the rerun"), (ours, theirs, "the folder"):
        if len(lacking := having.index.difference(other.index)):
            rows, (first, _) = counted(len(lacking), "row"), lacking[0]
            yield f"Missing: {rows} of {name} in {whose}, such as {first}."
    theirs, ours = theirs.align(ours, join="inner")
    differences = []
    for column in theirs.columns.difference(_WORDING_COLUMNS):
        old, new = theirs[column], ours[column]
        before, after = (pd.to_numeric(v, errors="coerce").to_numpy(float) for v in (old, new))
        is_close = np.isclose(before, after, rtol=_TOLERANCE, atol=_TOLERANCE**2)
        differs = ~(is_close | (old.fillna("") == new.fillna("")).to_numpy())
        differences += [
            f"Differs: {name}, {place.strip(', ')}: {column} is {was}, and {now} in the rerun."
            for (place, _), was, now in zip(
                old.index[differs], old[differs], new[differs], strict=True
            )
        ]
    yield from differences[:_MOST_SHOWN]
    if differences[_MOST_SHOWN:]:
        yield f"Differs: {name}, in {len(differences) - _MOST_SHOWN:,} more values."


def _results(folder: Path, rerun: Path, manifest: Node) -> Iterator[str]:
    """`manifest` is the rerun's. Times differ from run to run, as does how far their curves go."""
    library = Library()
    clocks = {name for name in library.paths["metric"] if "clock" in library.get("metric", name)}
    metrics = {name: set(t.get("metrics", ())) for name, t in manifest["config"]["tables"].items()}
    runs = pd.read_csv(rerun / "runs.csv", dtype=object)
    with_times = runs[runs.filter(items=clocks).notna().any(axis=1)]
    timed = tuple(f"tables/{table_file_name(table)}" for table in set(with_times.get("table", ())))
    only_timed = [table for table, names in metrics.items() if names and names <= clocks]

    def read(path: Path) -> pd.DataFrame:
        frame = pd.read_csv(path, dtype=object).drop(columns=list(clocks), errors="ignore")
        return frame[~frame["table"].isin(only_timed)] if "table" in frame else frame

    for name in manifest["digests"]:
        rests_on_times = bool(timed) and name.startswith((*timed, "claims.csv"))
        if not name.endswith(".csv") or rests_on_times:
            continue
        try:
            yield from _compared(name, read(folder / name), read(rerun / name))
        except FileNotFoundError:
            yield f"Missing: the file {name}."
        except ValueError:
            if (folder / name).read_bytes() != (rerun / name).read_bytes():
                yield f"Differs: {name} is no table."


def _edited_files(folder: Path) -> Iterator[str]:
    output = OutputFolder(folder)
    output.check()
    for name in sorted(output.previous.files & output.previous.digests.keys()):
        if not (folder / name).is_file():
            yield f"Missing: the file {name}."
        elif output.unchanged(name) is None:
            yield f"Differs: {name} was changed after the run."


def verify(folder: Path, allowed: Sequence[str], overrides: Sequence[str]) -> int:
    """Returns the exit status. `overrides` are the verifier's own, such as mirror=."""
    theirs = _manifest(folder)
    command = recorded_command(str(theirs["config"].get("command", "")))
    if wanted := [name for name in dict.fromkeys(command.needing_consent()) if name not in allowed]:
        flags = shlex.join(f"--allow={name}" for name in wanted)
        code = f" Its manifest lists {listing(theirs['code'])}." if theirs["code"] else ""
        raise ReplicateError(
            f"This would run code that the folder names.{code} If you trust it, add {flags}"
        )
    findings = list(_edited_files(folder))
    print("Running the folder's command again.", flush=True)
    with TemporaryDirectory() as temporary:
        rerun = Path(temporary, "rerun")
        if reason := _rerun([*command.arguments(), *overrides, "figures=false"], rerun):
            findings.append(f"Missing: the rerun, which failed. {reason}")
        else:
            ours = _manifest(rerun)
            findings += _changed(theirs["code"], ours["code"], "the code in")
            findings += _changed(theirs["methods"], ours["methods"], "the method")
            findings += _changed(_fingerprints(theirs), _fingerprints(ours), "the data set")
            findings += _results(folder, rerun, ours)
            here = ours["versions"] | ours["packages"]
            for name, there in (theirs["versions"] | theirs["packages"]).items():
                if here.get(name) != there:
                    print(printable(f"Note: {name} was {there}, and is {here.get(name)} here."))
    for finding in dict.fromkeys(findings):
        print(printable(finding))
    print("Not verified." if findings else "Verified: every result but the times is the same.")
    return int(bool(findings))
