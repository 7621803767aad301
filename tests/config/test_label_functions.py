"""A function that returns labels is a clusterer."""

import numpy as np
import pytest
from conftest import sweep, write
from sklearn.datasets import load_wine
from sklearn.metrics import adjusted_rand_score

from replicate import run

MODULE = """
import numpy as np

def slices(X, n_clusters, column=2, max_iter=7):
    assert max_iter == 7
    return X[:, column % X.shape[1]].argsort(kind="stable").argsort() * n_clusters // len(X)
def finds_two(X, cut=2.5): return list(X[:, 2] > cut)
def with_more(X, k): return X[:k], slices(X, k)[:, None], X[:, 0] / 7, X[:, 0] > 5, 0.5
def levels(data, initial_rank=None):
    return np.column_stack([slices(data, k) for k in (9, 4, 2)]), [9, 4, 2], None
def choosy(X, n_clusters):
    assert X.shape == (150, 4)
    return slices(X, n_clusters)
def unnamed(X, nc): return slices(X, nc)
def neighbours(X, k=10): return slices(X, 2)
def centres(X, count=2): return X[:count]
"""


@pytest.fixture(autouse=True)
def _module(_isolated):
    write("labelling.py", MODULE)


def found(method, **options):
    options = {"methods": [method], "metrics": ["clusters_found"], "repeats": 1} | options
    result = sweep(**options)
    return result.problems[0] if result.problems else result.tables["value"][0]


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("labelling.slices", 3),
        ("labelling.finds_two", 2),
        ("labelling.with_more", 3),
        ("labelling.centres", 3),
        ("sklearn.cluster.k_means", 3),
        ("sklearn.cluster.dbscan", 2),
        (lambda X, k: np.arange(len(X)) % k, 3),
    ],
)
def test_a_function_is_known_by_what_it_returns(method, expected):
    assert found(method) == expected


def test_what_is_ambiguous_is_said_with_a_remedy_that_works():
    assert "have 9, 4, 2 clusters" in found("labelling.levels")
    assert found("labelling.levels", clusterer={"labelling.levels": {"partition": 2}}) == 4
    assert "needs a value for nc" in found("labelling.unnamed")
    assert "clusterer=labelling.choosy" in found("labelling.choosy")
    assert "If k means something else" in sweep(methods=["labelling.neighbours"]).runs["note"][0]


def test_the_group_says_the_kind(cli):
    assert cli("dataset=iris", "clusterer=labelling.choosy", "figures=false").returncode == 0


def test_a_study_gives_it_a_clusterers_rivals_and_varies_its_parameters():
    options = {"datasets": ["iris"], "metrics": ["ari"], "repeats": 1, "figures": False, "jobs": 1}
    options["methods"] = ["labelling.slices"]
    runs = run("study/main", tune="ari", tune_budget=2, **options).runs
    assert "gaussian_mixture" in set(runs["method"])
    assert runs.query("method == 'labelling.slices'")["trial"].iloc[1].startswith("column=")
    assert len(run("study/ablation", ablate={"column": 0}, **options).runs) == 2


def test_a_printed_parameter_reaches_it():
    X, truth = load_wine(return_X_y=True)
    labels = X[:, 6].argsort(kind="stable").argsort() * 3 // len(X)
    value = adjusted_rand_score(truth, labels)
    write("t.csv", f"dataset,method,metric,value,hints\nwine,Mine,ari,{value:.4f},Arg=6")
    aliases = {"Mine": "labelling.slices"}
    result = run("audit", published="t.csv", aliases=aliases, scale="none", jobs=1)
    assert list(result.claims["verdict"]) == ["reproduced"]
