"""A key is either obeyed or refused."""

import numpy as np
import pytest
from conftest import sweep, write
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.cluster import AgglomerativeClustering
from sklearn.decomposition import PCA
from sklearn.mixture import GaussianMixture
from sklearn.pipeline import make_pipeline

from algorithms import DensityPeaks
from replicate import ReplicateError, run

STRIPES = """
import numpy as np
class Stripes:
    def __init__(self, k=2, shift=0.5): self.k = k
    def fit_predict(self, X): return np.arange(len(X)) % self.k
"""


class Slices(ClusterMixin, BaseEstimator):
    def __init__(self, n_clusters=2, column=1, power=0.5):
        self.n_clusters, self.column, self.power = n_clusters, column, power

    def fit(self, X, y=None):
        ranks = X[:, self.column % X.shape[1]].argsort(kind="stable").argsort() / len(X)
        self.labels_ = (ranks**self.power * self.n_clusters).astype(int)
        return self


def study(methods, **options):
    options = {"datasets": ["iris"], "metrics": ["clusters_found"], "figures": False} | options
    return run("study/main", methods=methods, repeats=1, **options)


def varied(runs, method):
    trials = runs.loc[runs["method"] == method, "trial"]
    return {part.partition("=")[0] for trial in trials for part in trial.split(", ") if "=" in part}


def test_tuning_leaves_what_was_set_in_an_estimator():
    runs = study({"full": Slices(), "ablated": Slices(power=1.0)}, tune="ari").runs
    assert varied(runs, "full") == {"column", "power"}
    assert varied(runs, "ablated") == {"column"}


def test_tuning_leaves_what_was_set_in_a_config_and_reads_its_search():
    target = "_target_: sklearn.cluster.Birch\n"
    write("c/clusterer/set.yaml", f"{target}threshold: 0.3\n")
    write("c/clusterer/searched.yaml", f"{target}threshold: 0.3\nsearch:\n  threshold: [0.1, 0.2]")
    runs = study(["set", "searched"], tune="ari", config_dir="c").runs
    assert varied(runs, "set") == {"branching_factor"}
    searched = set(runs.loc[runs["method"] == "searched", "trial"])
    assert searched == {"as given", "threshold=0.1", "threshold=0.2"}


def test_a_pipelines_last_step_is_told_k_and_is_alone_tuned():
    peaks = make_pipeline(PCA(2), DensityPeaks())
    by_height = make_pipeline(PCA(2), AgglomerativeClustering(None, distance_threshold=20))
    result = study({"peaks": peaks, "height": by_height}, tune="ari", tune_budget=3)
    assert set(result.runs.query("method == 'peaks'")["clusters_found"]) == {3}
    assert varied(result.runs, "peaks") == {"densitypeaks__percent"}
    page = (result.output / "report.html").read_text()
    assert "told the number of classes, but for height" in page


def test_a_k_that_the_user_has_set_is_not_the_number_of_classes():
    write("stripes.py", STRIPES)

    def found(method, **parameters):
        options = {"clusterer": {method: parameters}} if parameters else {}
        return sweep(methods=[method], metrics=["clusters_found"], **options).tables["value"][0]

    assert (found("stripes.Stripes"), found("stripes.Stripes", k=7)) == (3, 7)
    assert found("gaussian_mixture", n_components=2) == 2
    assert found(GaussianMixture(2)) == 3


def test_a_title_reaches_the_tables_of_an_experiment_that_includes_them():
    def titles(result):
        return [table.table.title for table in result.report.contents.tables]

    assert titles(study(["ward", "single"], title="Ablation")) == ["Ablation"]
    several = run("study/scaling", methods=["crcc", "kkz"], title="Cost", figures=False, **TINY)
    assert len(set(titles(several))) == 3 and all(t.startswith("Cost: ") for t in titles(several))


TINY = {
    "dataset": {"gaussians": {"rows": 50, "grid": {"rows": [50], "columns": [2], "clusters": [2]}}}
}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tune_budget": 3}, "without tune="),
        ({"aliases": {"KM": "kmeans"}}, "without published="),
        ({"pca": 1.0}, "pca must be"),
        ({"pca": 0}, "pca must be"),
        ({"scale": "z"}, "scale must be"),
        ({"distance": "chebyshev"}, "distance must be"),
        (
            {
                "methods": ["average"],
                "distance": "cosine",
                "clusterer": {"average": {"metric": "l1"}},
            },
            "metric of its own",
        ),
    ],
)
def test_refused(options, message):
    with pytest.raises(ReplicateError, match=message):
        sweep(**options)


@pytest.mark.parametrize("pca", [2, 0.9, 500])
def test_pca_follows_the_scaling_and_is_stated(pca):
    from sklearn.datasets import load_wine
    from sklearn.preprocessing import scale

    from algorithms.metrics import sse

    X = PCA(min(pca, 13)).fit_transform(scale(load_wine().data))
    result = sweep(datasets=["wine"], methods=["ward"], scale="zscore", pca=pca)
    expected = sse(X, AgglomerativeClustering(3).fit_predict(X))
    np.testing.assert_allclose(result.tables["value"], expected)
    assert "z-scored, then reduced by PCA" in (result.output / "tables/compare_sse.tex").read_text()
