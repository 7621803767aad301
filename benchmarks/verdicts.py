"""How often a true value gets `differs`, and how often an altered one does not."""

import tempfile
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.measure import header, row
from benchmarks.papers import true_papers
from replicate.app.pipeline import folder_of, load_data, runs_done
from replicate.app.plan import Planner
from replicate.config.command import from_python
from replicate.config.compose import Composer

PAPERS = 60
TABLES = {1: 600, 20: 200, 200: PAPERS}  # by their number of values
ALTERED_TABLES = {1: 60, 20: 10, 200: 1}
CHANGES = (0.01, 0.05, 0.1, 0.2)
_TABLES_AT_ONCE = 20


def _plan(path, table, repeats):
    lines = ["dataset,method,metric,value", *(value.line() for value in table)]
    path.write_text("\n".join(lines))
    options = {"published": path, "repeats": repeats, "output": path.parent / "output"}
    command = from_python({**options, "figures": False, "jobs": 1}, None)
    composer = Composer(command)
    return Planner(composer).plan(composer.compose(command.overrides, 0), command.text)


def accused(tables, folder, repeats=10):
    """Per table and value, whether it gets `differs`: all that `published=` does but the report."""
    found = []
    for start in range(0, len(tables), _TABLES_AT_ONCE):
        batch = tables[start : start + _TABLES_AT_ONCE]
        plans = [_plan(folder / "paper.csv", table, repeats) for table in batch]
        with runs_done(plans, load_data(plans), folder_of(plans[0])) as done:
            found += [each.claims["verdict"].tolist() for each in done]
    if not np.isin(found, ["reproduced", "consistent", "differs"]).all():
        raise SystemExit("Some values got no verdict.")
    return np.array(found) == "differs"


def tables_of(papers, size, count):
    """Cut the papers into tables of that size, and choose some."""
    tables = [paper[at : at + size] for paper in papers for at in range(0, len(paper), size)]
    return [tables[at] for at in np.random.default_rng(0).permutation(len(tables))[:count]]


def _share(flags):
    return f"{100 * flags.mean():.2f}% ({flags.sum()} of {flags.size:,})"


def true_values(papers, folder, tol, repeats):
    for size, count in TABLES.items():
        flags = accused(tables_of(papers, size, count), folder, repeats)
        row(f"{tol:g}", size, repeats, _share(flags), _share(flags.any(axis=1)))


def _flattered(value, change):
    return value._replace(mean=value.mean * (1 - change if value.metric == "sse" else 1 + change))


def altered_values(papers, folder):
    """A quarter of each table's values, and at least one, are made better than they were."""
    for size, count in ALTERED_TABLES.items():
        tables, rng = tables_of(papers, size, count), np.random.default_rng(0)
        is_altered = np.array([rng.permutation(size) < max(size // 4, 1) for _ in tables])
        caught, wronged = [], []
        for change in CHANGES:
            altered = [
                [_flattered(v, change) if alter else v for v, alter in zip(*pair, strict=True)]
                for pair in zip(tables, is_altered, strict=True)
            ]
            flags = accused(altered, folder)
            caught.append(f"{flags[is_altered].mean():.0%}")
            wronged.append(flags[~is_altered])
        row(size, *caught, _share(np.concatenate(wronged)) if size > 1 else "")


def verdicts():
    with tempfile.TemporaryDirectory() as name, threadpool_limits(1):
        folder = Path(name)  # one store, so that each of our runs is made once
        converged, stopped = true_papers(PAPERS, tol=0), true_papers(PAPERS, tol=1e-4)
        header("paper's tol", "values", "repeats", "true values rejected", "tables with any")
        true_values(converged, folder, 0, repeats=3)
        true_values(stopped, folder, 1e-4, repeats=200)
        header("values", *(f"better by {each:.0%}" for each in CHANGES), "true values rejected")
        altered_values(converged, folder)
