"""Whole commands, each in a new process."""

import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from algorithms import KMeans, metrics
from benchmarks.measure import agree, dataset, header, row
from replicate.config.library import Library

_REPEATS = 360
# A child's peak includes its parent's size at the fork, so a small process stands in between.
_LAUNCHER = (
    "import resource, subprocess as s, sys; "
    "code = s.run(sys.argv[1:], stdout=s.DEVNULL, stderr=s.DEVNULL).returncode; "
    "print(code, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def _timed(*arguments, status=0, **environment):
    """Seconds, and the peak memory of the largest process in MB."""
    command, started = (
        [sys.executable, "-c", _LAUNCHER, sys.executable, *arguments],
        time.perf_counter(),
    )
    code, peak = map(int, subprocess.check_output(command, env=os.environ | environment).split())
    agree(code == status, f"exit status {code} of {arguments}")
    return time.perf_counter() - started, peak / 1024


def _ours(*arguments, **options):
    with tempfile.TemporaryDirectory() as folder:
        return _timed("-m", "replicate", f"output={folder}", *arguments, **options)


def commands():
    header("command, into an empty folder", "seconds", "MB")
    with tempfile.TemporaryDirectory() as folder:
        rng = np.random.default_rng(0)
        for rows in 100_000, 1_000_000:
            X = rng.normal(size=(rows, 8)) + 4 * rng.integers(0, 5, (rows, 1))
            pd.DataFrame(X.round(4)).add_prefix("x").to_csv(f"{folder}/{rows}.csv", index=False)
        own = "methods=[crcc,greedy_kmeans_pp] metrics=[sse] n_clusters=5"
        lines = ["--help", "experiment=tabel2", "experiment=table2", "experiment=compare"]
        lines += [f"datasets=[{folder}/{rows}.csv] {own}" for rows in (100_000, 1_000_000)]
        long_lines = [f"datasets=[{folder}/1000000.csv] n_clusters=5", "experiment=study"]
        for line in [*lines, *long_lines]:
            rounds, status = 1 if line in long_lines else 3, 2 if "tabel" in line else 0
            runs = [_ours(*line.split(), status=status) for _ in range(rounds)]
            seconds, peak = map(statistics.median, zip(*runs, strict=True))
            row(f"`{line.replace(f'{folder}/', '')}`", f"{seconds:.1f}", f"{peak:.0f}")


def _overhead():
    """Seconds per run that the harness adds to the same fits and metrics in a bare loop."""
    data, few, many = dataset("iris"), 1000, 41_000
    line = "datasets=[iris]", "methods=[random]", "metrics=[sse,ari]", "jobs=1", "figures=false"
    harness = _ours(*line, f"repeats={many}")[0] - _ours(*line, f"repeats={few}")[0]
    KMeans(3).fit(data.X)
    started = time.perf_counter()
    for seed in range(many - few):
        labels = KMeans(3, "random", random_state=seed).fit_predict(data.X)
        metrics.sse(data.X, labels), metrics.ari(data.labellings[0], labels)
    return (harness - (time.perf_counter() - started)) / (many - few)


def sweep():
    names = Library().get("experiment", "crcc/table1")["datasets"]
    line = (
        f"datasets=[{','.join(names)}]",
        "methods=[random,greedy_kmeans_pp]",
        "metrics=[sse,ari,nmi]",
    )
    runs = 2 * len(names) * _REPEATS
    header(f"{runs:,} runs over {len(names)} UCI sets", "seconds", "MB")
    with tempfile.TemporaryDirectory() as folder:
        sets = {name: dataset(name) for name in names}
        truths = {f"{name}.truth": data.labellings[0] for name, data in sets.items()}
        np.savez(f"{folder}/data.npz", **{name: data.X for name, data in sets.items()}, **truths)
        script = Path(__file__).with_name("plain_sweep.py")
        ours = []
        for attempt in range(3):
            output = f"output={folder}/{attempt}"
            ours.append(_ours(*line, f"repeats={_REPEATS}", output))
        theirs = [_timed(script, f"{folder}/data.npz", str(_REPEATS), f"{folder}/plain.csv")]
        mine, plain = (
            pd.read_csv(f"{folder}/{name}.csv").groupby("dataset")["sse"].mean()
            for name in ("0/runs", "plain")
        )
        agree(np.allclose(mine, plain, rtol=0.05), "mean SSE")
        results = {
            "ours": np.median(ours, axis=0),
            "a scikit-learn loop": np.median(theirs, axis=0),
        }
        results["ours again, all reused"] = _ours(*line, f"repeats={_REPEATS}", output)
        results["ours, ten times the runs"] = _ours(*line, f"repeats={10 * _REPEATS}")
    for name, (seconds, peak) in results.items():
        row(name, f"{seconds:.1f}", f"{peak:.0f}")
    speedup = results["a scikit-learn loop"][0] / results["ours"][0]
    print(f"\nWe are {speedup:.1f}x as fast. The harness adds {_overhead() * 1000:.3f} ms per run.")


def _median_of(rounds, calls):
    """Seconds for each call, taking turns."""
    times = [[call()[0] for call in calls] for _ in range(rounds)]
    return [statistics.median(each) for each in zip(*times, strict=True)]


def multirun():
    datasets = "iris,wine,wdbc,glass,ecoli,haberman,sonar,flame,spiral,jain"
    starts = "crcc,kkz,random,maximin,var_part,pca_part,sum_score,kmeans_pp,random_partition"
    starts += ",greedy_kmeans_pp"
    header("100 cells", "one table, seconds", "100 jobs of -m", "ratio")
    for figures in "figures=auto", "figures=false":
        lists = f"dataset=[{datasets}]", f"initializer=[{starts}]"
        swept = "-m", f"dataset={datasets}", f"initializer={starts}"
        calls = [partial(_ours, *line, "metric=sse", figures) for line in (lists, swept)]
        table, jobs = _median_of(3, calls)
        row(f"`{figures}`", f"{table:.1f}", f"{jobs:.1f}", f"{jobs / table:.2f}")


def earlier():
    """Table 2, beside the checkout of an earlier version that EARLIER names."""
    if "EARLIER" not in os.environ:
        print("Set EARLIER to the folder of another checkout.")
        return
    checkouts = Path(__file__).parents[1], Path(os.environ["EARLIER"]).resolve()
    header("`experiment=table2`", "seconds", "the earlier version")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        calls = [
            partial(_ours, "experiment=table2", PYTHONPATH=str(each), NUMBA_CACHE_DIR=folder)
            for each in checkouts
        ]
        row("compiling", *(f"{seconds:.1f}" for seconds in _median_of(1, calls)))
        row("after that", *(f"{seconds:.1f}" for seconds in _median_of(5, calls)))
