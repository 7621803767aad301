"""Verdicts and ranks from real runs."""

from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from conftest import sweep, write
from sklearn.base import BaseEstimator
from sklearn.datasets import make_blobs

from replicate import run
from replicate.report.figures.ranks import critical_difference


def judged(*rows, **options):
    write("paper.csv", "\n".join(["dataset,method,metric,value", *rows]))
    return run(published="paper.csv", figures=False, jobs=1, **options)


@pytest.mark.parametrize("seed", range(3))
def test_a_mean_that_no_run_reaches_differs(seed):
    result = judged("iris,random,sse,75.50", "iris,random,accuracy,91.00", seed=seed)
    assert result.claims["verdict"].tolist() == ["differs", "differs"]
    assert result.fitted == 300 and len(result.runs) == 10


def test_a_percentage_beside_our_share_says_so():
    result = judged("iris,kkz,ari,73.0")
    assert "= 73.0%" in (result.output / "report.html").read_text()


def test_a_perfect_mixture_differs_by_a_range_within_the_metrics_bounds():
    (claim,) = judged("iris,gaussian_mixture,accuracy,100.00").claims.itertuples()
    highest = float(claim.note.partition(" to ")[2].partition(",")[0])
    assert claim.verdict == "differs" and 90 < highest < 100


@pytest.mark.parametrize("repeats", [2, 200])
def test_true_means_of_ten_runs_hold_at_any_repeats(repeats):
    for bad_optima in 0, 1, 4:
        mean = (78.94 * (10 - bad_optima) + 143.5 * bad_optima) / 10
        result = judged(f"iris,random,sse,{mean:.2f}", repeats=repeats)
        assert result.claims["verdict"].tolist() == ["consistent"]
    as_many = judged(f"iris,random,sse,{mean:.2f}", repeats=repeats, published_runs=200)
    assert as_many.claims["verdict"].tolist() == ["differs"]


def test_a_table_of_unknown_methods_is_refused_before_any_run(cli):
    write("paper.csv", "dataset,method,metric,value\niris,FooMeans,sse,80\niris,QuxMeans,sse,81\n")
    done = cli("published=paper.csv")
    assert done.returncode == 2 and "FooMeans" in done.stderr and "QuxMeans" in done.stderr
    assert not Path("results").exists()


class KeepsFewRows(BaseEstimator):
    def __init__(self, n_clusters=3):
        self.n_clusters = n_clusters

    def fit_predict(self, X):
        labels = np.full(len(X), -1)
        labels[[0, 4, 54, 58, 112, 139]] = 0, 0, 1, 1, 2, 2
        return labels


def test_a_method_that_calls_most_rows_noise_is_neither_best_nor_ranked():
    methods = {"few": KeepsFewRows(), "crcc": "crcc", "kkz": "kkz"}
    result = sweep(datasets=["iris", "wine"], methods=methods, metrics=["sse", "silhouette"])
    on_iris = result.tables.query("dataset == 'iris' and metric == 'sse'").set_index("method")
    assert on_iris["value"].idxmin() == "few" and on_iris.loc["few", "noise_share"] == 96
    assert set(result.statistics[["method", "rival"]].stack()) == {"crcc", "kkz"}
    shown = "".join(path.read_text("utf-8") for path in result.output.glob("tables/*.md"))
    assert "**78.9" in shown and "96" in shown and "**0.1" not in shown


def test_no_drawn_bar_covers_a_pair_that_the_tests_tell_apart():
    datasets = {f"blobs{at}": make_blobs(300, centers=12, random_state=at) for at in range(16)}
    methods = ["crcc", "kkz", "var_part", "random", "kmeans_pp", "refined"]
    (table,) = sweep(datasets=datasets, methods=methods, repeats=3, jobs=1).report.contents.tables
    (ranking,) = table.rankings
    lines = critical_difference(table, ranking).axes[0].lines
    bars = [line.get_xdata() for line in lines if np.ptp(line.get_ydata()) == 0]
    assert bars and any(pair.p_holm < 0.05 for pair in ranking.pairs)
    for bar in bars:
        covered = [name for name, at in ranking.mean_ranks.items() if min(bar) <= at <= max(bar)]
        assert all(ranking.pair(*names).p_holm >= 0.05 for names in combinations(covered, 2))
