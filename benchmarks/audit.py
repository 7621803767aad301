"""How often an audit confirms true cells, and how often it is fooled by altered ones.

    python -m benchmarks.audit [tuning|held_out] [number of papers]

The audit was developed on the tuning papers alone. Both sets need the catalogue's data.
"""

import os
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import pandas as pd

import replicate
from benchmarks.audit_methods import Array
from benchmarks.audit_papers import OWN, Paper, make_paper
from benchmarks.audit_typeset import typeset
from replicate.app.pipeline import load_data
from replicate.app.plan import Planner
from replicate.config.command import from_python
from replicate.config.compose import Composer

FIRST_SEEDS = {"tuning": 0, "held_out": 1_000}
_PAPERS = 42  # each format in each layout, with and without altered cells
_CONFIRMED = ["reproduced", "consistent"]


@cache
def points_and_classes(name: str) -> tuple[Array, Array]:
    command = from_python({"datasets": [name]}, None)
    composer = Composer(command)
    plan = Planner(composer).plan(composer.compose(command.overrides, 0), command.text)
    (data,) = load_data([plan]).sets.values()
    return data.X, data.labellings[0]


def _cpu_seconds() -> float:
    return sum(os.times()[:4])


def audited(paper: Paper, folder: Path, **options: object) -> pd.DataFrame:
    """A row per printed value. One that the audit did not read has the verdict `unread`."""
    path, output = typeset(paper, folder), folder / f"audit{paper.seed}"
    started, cpu_before = time.perf_counter(), _cpu_seconds()
    claims = replicate.run("audit", published=path, output=output, **options).claims
    seconds, cpu = time.perf_counter() - started, _cpu_seconds() - cpu_before
    read = pd.read_csv(output / "as_read.csv", dtype=str)
    roles = ["dataset", "method", "metric"]
    names = {role: read[f"printed_{role}"].fillna(read[role]) for role in roles}
    found = claims[["verdict", "measured", "protocol", "note"]].assign(**names)
    cells = pd.DataFrame(paper.values).merge(found, how="left", on=roles)
    in_altered_set = cells.groupby(["dataset", "method"])["is_altered"].transform("any")
    return cells.fillna({"verdict": "unread"}).assign(
        paper=paper.seed,
        digits=paper.hidden.digits,
        in_altered_set=in_altered_set,
        seconds=seconds,
        cpu_seconds=cpu,
    )


def _share(cells: pd.DataFrame, verdicts: list[str]) -> str:
    count = int(cells["verdict"].isin(verdicts).sum())
    return f"{count} of {len(cells)} ({count / max(len(cells), 1):.1%})"


def rates(cells: pd.DataFrame) -> dict[str, str]:
    known, own = cells[cells["family"] != OWN], cells[cells["family"] == OWN]
    true, altered = known[~known["is_altered"]], known[known["is_altered"]]
    all_true = cells[~cells["is_altered"]]
    true_tables = cells[~cells.groupby("paper")["is_altered"].transform("any")]
    accused = true_tables["verdict"].eq("differs").groupby(true_tables["paper"]).any()
    papers = cells.groupby("paper")[["seconds", "cpu_seconds"]].first()
    return {
        "true cells of known methods: reproduced or consistent": _share(true, _CONFIRMED),
        "true cells of known methods: reproduced": _share(true, ["reproduced"]),
        "altered cells of known methods: reproduced": _share(altered, ["reproduced"]),
        "altered cells of known methods: consistent": _share(altered, ["consistent"]),
        "altered cells of known methods: differs": _share(altered, ["differs"]),
        "tables with only true cells: any differs": f"{accused.sum()} of {len(accused)}",
        "altered cells of the paper's own method: impossible": _share(
            own[own["is_altered"]], ["impossible"]
        ),
        "true cells with no altered one beside them: impossible": _share(
            all_true[~all_true["in_altered_set"]], ["impossible"]
        ),
        "true cells beside an altered one: impossible": _share(
            all_true[all_true["in_altered_set"]], ["impossible"]
        ),
        "cells not read": _share(cells, ["unread"]),
        "seconds per paper: median, most": "{:.0f}, {:.0f}".format(
            *papers["seconds"].agg(["median", "max"])
        ),
        "CPU seconds per paper: median, most": "{:.0f}, {:.0f}".format(
            *papers["cpu_seconds"].agg(["median", "max"])
        ),
    }


def main(which: str = "held_out", count: str = str(_PAPERS)) -> None:
    seeds = range(FIRST_SEEDS[which], FIRST_SEEDS[which] + int(count))
    with tempfile.TemporaryDirectory() as folder:
        papers = (make_paper(seed, points_and_classes) for seed in seeds)
        cells = pd.concat([audited(paper, Path(folder)) for paper in papers], ignore_index=True)
    for what, rate in rates(cells).items():
        print(f"{what:<58}{rate}")
    true = cells[(cells["family"] != OWN) & ~cells["is_altered"]]
    for column in "family", "digits":
        print(pd.crosstab(true[column], true["verdict"]))


if __name__ == "__main__":
    main(*sys.argv[1:])
