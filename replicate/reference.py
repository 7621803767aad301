"""Regenerate results/reference, or check that it still holds: `python -m replicate.reference`."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from replicate.api import run
from replicate.atomic import write_atomically
from replicate.errors import ReplicateError
from replicate.report import formats
from replicate.report.sections import sections, statement, verdict_counts
from replicate.result import Result
from replicate.runs.identity import versions

_CELL = ["dataset", "method", "n_clusters", "metric"]
_ON_PAGE = ("crcc/table2", "hc/table2", "maxmin/table3", "celebi/results")
_CLAIMS, _PAGE = "claims.csv", "README.md"


def _page(result: Result) -> str:
    libraries = ", ".join(f"{name} {version}" for name, version in versions().items())
    parts = [
        "# Reference results",
        f"`make reference` writes this folder from the full data, with {libraries}. "
        f"[{_CLAIMS}]({_CLAIMS}) has every claim, and [the findings](../../docs/findings.md) "
        "discuss them. Bold marks the best value.",
        formats.markdown(verdict_counts(result)),
    ]
    index = ["| table | files |", "|---|---|"]
    for section in sections(result):
        links = [f"[{g.file_name}](tables/{g.file_name}.md)" for g in section.grids + section.ranks]
        links += [f"[{p.name}](figures/{p.name})" for p in result.figures.get(section.name, [])]
        title = formats.markdown_text(section.result.table.title)
        index.append(f"| `{section.name}`: {title} | {', '.join(links)} |")
        if section.name in _ON_PAGE:
            parts += [f"## {section.name}", formats.markdown(section.grids[-1])]
            said = [
                f"- `{v.verdict}` {formats.markdown_text(statement(v))}" for v in section.statements
            ]
            parts.append("\n".join(said))
    parts += ["## Everything", "Each table is also there as CSV.", "\n".join(index)]
    return "\n\n".join(part.strip() for part in parts if part) + "\n"


def export(result: Result, folder: Path) -> None:
    """Tables, claims, PNG figures and a page: no raw data, store or local path."""
    for name, patterns in ("tables", ("*.csv", "*.md")), ("figures", ("*.png",)):
        shutil.rmtree(folder / name, ignore_errors=True)
        for path in (path for each in patterns for path in (result.output / name).glob(each)):
            write_atomically(folder / name / path.name, path.read_bytes())
    write_atomically(folder / _CLAIMS, (result.output / _CLAIMS).read_bytes())
    write_atomically(folder / _PAGE, _page(result).encode())


def _table_drift(new_file: Path, old_file: Path, random_methods: list[str]) -> list[str]:
    if not old_file.is_file():
        return [f"{old_file.name} is missing"]
    new, old = pd.read_csv(new_file), pd.read_csv(old_file)
    if "value" not in new:
        return [] if new.equals(old) else [f"{old_file.name} has changed"]
    both = new.merge(old, "outer", _CELL, suffixes=("", "_before"), indicator=True)
    same = np.isclose(both["value"], both["value_before"], rtol=1e-6, atol=1e-6, equal_nan=True)
    drifted = (both["_merge"] != "both") | ~(same | both["method"].isin(random_methods))
    return [
        f"{old_file.stem}, {row.method} on {row.dataset}: {row.value_before} is now {row.value}"
        for row in both[drifted].itertuples()
    ]


def drift(result: Result, folder: Path) -> list[str]:
    """The deterministic numbers, and the verdicts not resting on time, that have changed."""
    before = pd.read_csv(folder / _CLAIMS, index_col="id")["verdict"].to_dict()
    found = []
    for each in result.verdicts:
        old = before.pop(each.claim.id, None)
        if old is None or (old != each.verdict and not each.rests_on_time):
            found.append(f"{each.claim.id}: {old} is now {each.verdict}")
    found += [f"{name} is gone" for name in before]
    for section in sections(result):
        table = section.result.table
        random = [name for name, method in table.methods.items() if method.random]
        for grid in [] if table.is_timed else section.grids:
            name = Path("tables", f"{grid.file_name}.csv")
            found += _table_drift(result.output / name, folder / name, random)
    return found


def main() -> None:
    parser = argparse.ArgumentParser("python -m replicate.reference", description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare, and write nothing")
    parser.add_argument("--folder", type=Path, default=Path("results", "reference"))
    parser.add_argument("--experiment", default="reference")
    arguments = parser.parse_args()
    if arguments.check and not (arguments.folder / _CLAIMS).is_file():
        sys.exit(f"error: {arguments.folder} has no {_CLAIMS}. Run this from the project's root.")
    with tempfile.TemporaryDirectory() as scratch:
        try:
            result = run(arguments.experiment, output=scratch, figures=not arguments.check)
        except ReplicateError as error:
            sys.exit(f"error: {error}")
        problems = result.problems + [note for each in result.table_results for note in each.notes]
        if arguments.check and not problems:
            problems = drift(result, arguments.folder)
        if problems:
            sys.exit("\n".join(f"error: {problem}" for problem in dict.fromkeys(problems)))
        if not arguments.check:
            export(result, arguments.folder)
    print(f"{arguments.folder} is up to date.")


if __name__ == "__main__":
    main()
