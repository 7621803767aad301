"""The three papers end to end, against figures from an independent implementation."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import sweep, write

from algorithms import HeuristicClustering, metrics
from replicate import run


def verdicts(result):
    return result.claims.set_index("id")["verdict"]


def test_crcc_gives_the_checked_sse_and_rand(mirror):
    checked = {
        "iris": (78.945066, 0.8737),
        "wine": (2370689.7, 0.7187),
        "wdbc": (77943100, 0.7504),
        "glass": (336.29263, 0.6793),
        "ecoli": (16.34684, 0.7724),
        "haberman": (30507.021, 0.4994),
        "ionosphere": (2419.4092, 0.5865),
    }
    runs = sweep(datasets=list(checked), metrics=["sse", "rand"]).runs
    sse, rand = np.transpose(list(checked.values()))
    np.testing.assert_allclose(runs["sse"], sse, rtol=1e-7)
    np.testing.assert_allclose(runs["rand"], rand, atol=5e-5)


@pytest.mark.parametrize(
    ("name", "accuracy"),
    [("flame", 100), ("spiral", 100), ("aggregation", 95.94), ("compound", 62.66)],
)
def test_hc_gives_the_checked_accuracy_in_any_row_order(mirror, name, accuracy):
    base = mirror / "clustering-data-v1" / "sipu" / name
    X, truth = np.loadtxt(f"{base}.data.gz"), np.loadtxt(f"{base}.labels0.gz", dtype=int)
    for seed in range(3):
        order = np.random.default_rng(seed).permutation(len(X))
        labels = HeuristicClustering(truth.max(), 20, 150).fit_predict(X[order])
        assert round(100 * metrics.accuracy(truth[order], labels), 2) == accuracy


def test_hc_claims(mirror):
    found = verdicts(run("hc/table2", repeats=1))
    assert set(found.filter(like="hc/accuracy/")) == {"reproduced"}
    assert found["hc/accuracy_rank/pathbased"] == "reproduced"


def test_maxmin_claims_and_figures():
    result = run("maxmin/all")
    claims = result.claims.set_index("id").rename(lambda name: name.removeprefix("maxmin/"))
    expected = {
        "table3/iris_sample6/class_correct.virginica": ("28", "reproduced"),
        "table3/iris_sample1/class_correct.virginica": ("10", "differs"),
        "table3/iris_sample3/class_correct.setosa": ("34", "differs"),
        "iris/boundary_points": ("14", "reproduced"),
        "iris_outlier/outlier_rows.1": ("151", "reproduced"),
        "three_clusters": ("from 0.459 to 0.509", "differs"),
    }
    for name, pair in expected.items():
        assert tuple(claims.loc[name, ["measured", "verdict"]]) == pair
    assert round(float(claims.loc["mean_accuracy", "measured"]), 2) == 85.17
    assert claims.loc["kmeans_mean_accuracy", "verdict"] == "consistent"
    assert claims.loc["kmeans_with_outlier", "verdict"] == "differs"
    assert result.runs["repeat"].max() == 9
    assert not result.problems
    assert len(list(Path("results/maxmin/all/figures").glob("*.p??"))) == 6


def test_hc_figures_are_drawn():
    for table in "hc/figure1", "hc/figure2":
        assert len(run(table).figures[table]) == 1
    grid = run("hc/figure_grid", datasets=["flame_generated"])
    assert len(grid.runs) == 26 * 20
    assert len(grid.figures["hc/figure_grid"]) == 1


def test_table2_without_data_prints_every_table_and_says_what_is_missing(cli):
    done = cli("experiment=table2", "repeats=2")
    assert done.returncode == 0
    for text in "crcc/table2", "hc/table2", "maxmin/table2", "flame_generated", "[? 95.94]":
        assert text in done.stdout
    assert done.stdout.count("Missing data:") == 2
    claims = pd.read_csv("results/table2/claims.csv", index_col="id")
    assert claims.loc["hc/accuracy/flame", "verdict"] == "not_run"
    assert claims.loc["crcc/sse/random", "verdict"] == "not_run"
    assert claims.loc["crcc/sse/random/wdbc", "verdict"] == "differs"  # a tie
    assert "flame" not in set(pd.read_csv("results/table2/runs.csv")["dataset"])
    manifest = json.loads(Path("results/table2/manifest.json").read_text())
    assert manifest["config"]["tables"]["hc/table2"]["repeats"] == 2


def test_table2_fits_a_screen_and_has_no_generated_row_beside_its_original(cli, mirror):
    printed = cli("experiment=table2").stdout.strip()
    assert sum(len(line) // 120 + 1 for line in printed.splitlines()) <= 55
    assert "_generated" not in printed


def test_a_generated_set_that_the_user_names_is_run_beside_its_original(mirror):
    names = ["flame", "flame_generated"]
    assert list(run("hc/table2", datasets=names, methods=["hc"]).runs["dataset"]) == names


def test_an_override_keeps_published_values_in_view_and_shows_in_the_notes(cli, mirror):
    printed = cli("experiment=hc/table2", "methods=[hc]", "clusterer.hc.n_neighbors=10").stdout
    assert "[? 100]" in printed and "[? 95.94]" in printed
    assert "n_neighbors = 10, n_important = 150 (280 on compound), damping = 0.95" in printed


@pytest.mark.parametrize("table", ["crcc/table2", "maxmin/figure3"])
def test_neither_seed_nor_repeats_changes_a_claim_in_words(table):
    results = [run(table, figures=False, seed=seed, repeats=2 + seed) for seed in range(3)]
    in_words = [r.claims[r.claims["id"].str.contains("sse|beats")] for r in results]
    assert "reproduced" in set(in_words[0]["verdict"])
    for claims in in_words[1:]:
        pd.testing.assert_frame_equal(claims, in_words[0])
    assert [result.runs["repeat"].max() for result in results] == [1, 2, 3]
    assert len({result.runs["seed"].iloc[0] for result in results}) == 3


def test_an_override_makes_only_the_claims_it_touches_not_comparable():
    changed = verdicts(run("maxmin/figure4", figures=False, clusterer={"maxmin": {"refine": True}}))
    assert changed["maxmin/outlier_changes_nothing"] == "not_comparable"
    assert changed["maxmin/kmeans_with_outlier"] == "differs"
    assert set(verdicts(run("maxmin/table3", scale="zscore"))) == {"not_comparable"}
    same = run("maxmin/table3", seed=5, n_clusters=3, clusterer={"maxmin": {"threshold": 0.5}})
    assert "not_comparable" not in set(verdicts(same))


def test_seeds_depend_on_names_and_not_on_the_sweep():
    alone = sweep(methods=["random"], output="a").runs
    among = sweep(datasets=["wine", "iris"], methods=["kmeans_pp", "random"], output="b").runs
    among = among.query("dataset == 'iris' and method == 'random'").reset_index(drop=True)
    pd.testing.assert_frame_equal(alone, among)
    assert alone["seed"].nunique() == 10
    assert not set(alone["seed"]) & set(sweep(methods=["random"], seed=1).runs["seed"])


def test_published_seconds_are_never_compared(mirror):
    found = verdicts(run("hc/table4", methods=["hc"], datasets=["flame"]))
    assert found["hc/seconds/hc/flame/published"] == "not_comparable"


def test_published_values_are_compared_at_their_printed_precision(cli):
    rows = [
        "Iris;CRCC;sse;78,9",
        "iris;sum_score;sse;78,90",
        "iris;crcc;accuracy;88,7%",
        "iris;kkz;accuracy;0,893",
        "iris;random;sse;100",
        "wine;crcc;sse;2,37e6",
        "wine;random;sse;9000000",
        "wine;crcc;seconds;1",
        "wine;k-prscan;sse;1",
        "wine;kkz;sse;",
    ]
    write("paper.csv", "Table 5\n\nDataset;Method;Metric;Value\n" + "\n".join(rows))
    assert cli("published=paper.csv", "figures=false").returncode == 0
    expected = "reproduced differs reproduced reproduced consistent reproduced differs"
    found = pd.read_csv("results/compare/claims.csv")["verdict"].tolist()
    assert found == [*expected.split(), "not_comparable", "not_run"]
    assert cli("published=paper.csv", "figures=false", "strict=true").returncode == 1


def test_published_values_fill_in_a_lost_cell(cli):
    write("mine.csv", "dataset,method,metric,value\nwine,crcc,sse,2370690\n")
    assert "[= 2370690]" in cli("experiment=crcc/table2", "published=mine.csv").stdout
    assert cli("published=mine.csv", "strict=true", "figures=false").returncode == 0
