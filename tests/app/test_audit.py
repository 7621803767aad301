"""Whole audits, of tables that scikit-learn makes under a protocol that they do not state."""

from pathlib import Path

import pandas as pd
import pytest
from conftest import ROOT, write
from sklearn import cluster, datasets, metrics, preprocessing

from replicate import ReplicateError, run

FITS = {
    "Ward": cluster.AgglomerativeClustering(3),
    "Average linkage": cluster.AgglomerativeClustering(3, linkage="average"),
    "K-means": cluster.KMeans(3, n_init=10, random_state=0),
    "DBSCAN": cluster.DBSCAN(0.43, min_samples=7),
}
SMALL = "dataset,method,metric,value\niris,ward,ari,0.7312\n"


def paper():
    lines = ["Table 2: Results", "", "| Data | Method | ARI | NMI |", "|---|---|---|---|"]
    for name, load in ("Iris", datasets.load_iris), ("Wine", datasets.load_wine):
        X, truth = load(return_X_y=True)
        for method, model in FITS.items():
            labels = model.fit_predict(preprocessing.minmax_scale(X))
            if method == "DBSCAN":  # its noise is not scored
                truth, labels = truth[labels >= 0], labels[labels >= 0]
            ari = metrics.adjusted_rand_score(truth, labels)
            nmi = metrics.normalized_mutual_info_score(truth, labels, average_method="max")
            nmi += 0.03 * ((name, method) == ("Wine", "Ward"))
            lines.append(f"| {name} | {method} | {ari:.4f} | {nmi:.4f} |")
        lines.append(
            f"| {name} | \\<b\\>Ours | 0.7350 | {'1.0400' if name == 'Wine' else '0.6100'} |"
        )
    return "\n".join(lines)


@pytest.fixture(scope="module")
def audited(tmp_path_factory):
    folder = tmp_path_factory.mktemp("audit")
    published = write(folder / "paper.md", paper())
    options = {"jobs": 1, "offline": True, "cache": folder, "audit": {"proposed": "<b>Ours"}}
    return run("audit", published=published, output=folder / "out", **options)


def test_it_finds_the_protocol_and_the_two_wrong_values(audited):
    claims = audited.claims.set_index(["dataset", "method", "metric"])
    usual_columns = ["id", "published", "measured", "verdict", "note"]
    assert list(claims.columns) == [*usual_columns, "protocol", "n_clusters", "value"]
    verdicts = claims["verdict"].to_dict()
    assert verdicts.pop(("wine", "ward", "nmi")) == "differs"
    assert verdicts.pop(("wine", "<b>Ours", "nmi")) == "impossible"
    for (_, method, _), verdict in verdicts.items():
        assert verdict in (["not_run"] if "Ours" in method else ["reproduced", "consistent"])
    protocol = claims.loc[("wine", "dbscan", "nmi"), "protocol"]
    assert "scale=minmax" in protocol and "metric=nmi_max+drop_noise" in protocol
    assert audited.problems == audited.notices == []


def test_the_report_opens_with_the_review_and_keeps_names_as_text(audited):
    paragraph = (audited.output / "summary.txt").read_text()
    for words in "min–max scaling", "larger entropy", "Ward on Wine", "cannot exceed", "tune it":
        assert words in paragraph
    page = (audited.output / "report.html").read_text()
    assert page.index("checked 20 values in 1 table, and reran 16") < page.index("<table")
    assert page.count('<td class="differs') == page.count('<td class="impossible') == 1
    assert "<b>Ours" not in page and "&lt;b&gt;Ours" in page


def test_the_protocol_reruns_as_an_ordinary_experiment(audited):
    runs = run("protocol", config_dir=audited.output / "protocol", jobs=1).runs
    exact = audited.claims[~audited.claims["protocol"].str.contains(r"^$|(?:mean|best|single) of")]
    assert len(exact) >= 14
    for claim in exact.itertuples():
        said = dict(part.split("=", 1) for part in claim.protocol.split("; "))
        same = runs[
            (runs["dataset"] == said["dataset"]) & (runs["method"] == said["method"].split("[")[0])
        ]
        same = same[same["repeat"] == int(said.get("repeat", "0").split()[0])]
        assert (same[said["metric"]] - float(claim.measured)).abs().min() < 1e-6


def test_what_was_read_gives_the_same_audit_with_other_workers(audited):
    again = run(
        "audit", published=audited.output / "as_read.csv", jobs=2, audit={"proposed": "<b>Ours"}
    )
    columns = ["id", "measured", "verdict", "protocol"]
    pd.testing.assert_frame_equal(again.claims[columns], audited.claims[columns])


def test_the_command_line(cli):
    write("t.csv", SMALL + "iris,Novel,sse,76.2\nNowhere,ward,ari,0.5\niris,ward,seconds,0.1\n")
    done = cli("experiment=audit", "published=t.csv")
    assert done.returncode == 0 and "4 values in 1 table, and reran 1 " in done.stdout
    claims = pd.read_csv("results/audit/claims.csv")
    assert list(claims["verdict"]) == ["reproduced", "not_run", "not_run", "not_comparable"]
    assert "78.8514" in claims["note"][1]
    assert cli("experiment=audit", "published=t.csv", "strict=true").returncode == 1
    assert "without -m" in cli("-m", "experiment=audit", "published=t.csv", "seed=1,2").stderr


def test_a_table_with_nothing_to_run_still_gets_its_arithmetic():
    write("t.csv", "dataset,method,metric,value\nwine,Novel,accuracy,97.51\njain,ward,ari,0.5\n")
    result = run("audit", published="t.csv", published_runs=1)
    assert list(result.claims["verdict"]) == ["impossible", "not_run"]
    assert result.runs.empty and "Missing data: jain" in result.notices[0]


def test_what_the_user_fixes_is_not_searched():
    write("t.csv", SMALL)
    (claim,) = run("audit", published="t.csv", scale="zscore").claims.itertuples()
    assert claim.verdict == "differs" and "scale=zscore" in claim.protocol


def test_the_users_own_code_and_data():
    X, truth = datasets.make_blobs(90, cluster_std=3, random_state=1)
    labels = cluster.Birch(n_clusters=3).fit_predict(preprocessing.scale(X))
    value = metrics.adjusted_rand_score(truth, labels)
    write("t.csv", f"dataset,method,metric,value\nblobs,mine,ari,{value:.4f}\n")
    lists = {"datasets": {"blobs": (X, truth)}, "methods": {"mine": cluster.Birch}}
    assert list(run("audit", published="t.csv", **lists).claims["verdict"]) == ["reproduced"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"published": None}, "Add published="),
        ({"audit": {"effort": -1}}, "from 0"),
        ({"n_clusters": [5, 6]}, "one number"),
        ({"repeats": 3}, "takes no repeats"),
        ({"audit": {"efort": 2}}, "Did you mean 'effort'"),
        ({"audit": {"proposed": "wart"}}, "Did you mean 'ward'"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(options, message):
    with pytest.raises(ReplicateError, match=message):
        run("audit", **{"published": write("t.csv", SMALL)} | options)
    assert not Path("results").exists()


def test_a_run_that_would_take_minutes_is_left_out():
    write("t.csv", "dataset,method,metric,value\nBig,affinity_propagation,ari,0.5\n")
    (claim,) = run(
        "audit", published="t.csv", aliases={"Big": "blobs_generated:19000"}
    ).claims.itertuples()
    assert claim.verdict == "not_run" and "audit.effort" in claim.note


def test_a_stated_parameter_that_cannot_be_run_stops_nothing():
    rows = ["iris,DBSCAN (eps=auto),ari,0.5681", "iris,DBSCAN (min_samples=0),ari,0.5"]
    claims = run("audit", published=write("t.csv", SMALL + "\n".join(rows))).claims
    assert list(claims["verdict"] == "not_run") == [False, False, True]
    assert "min_samples" in claims["note"][2]


def test_one_value_of_one_lucky_run_is_not_reproduced():
    rows = ["| Data | Method | ACC | NMI | ARI |", "|---|---|---|---|---|"]
    write("lucky.md", "\n".join([*rows, "| Iris | k-means | 0.8867 | 0.7419 | 0.7163 |"]))
    result = run("audit", published="lucky.md", scale="zscore")  # they come from min–max scaling
    assert "reproduced" not in set(result.claims["verdict"])


def audit_of(*rows, header="dataset,method,metric,value", **options):
    return run("audit", published=write("t.csv", "\n".join([header, *rows])), jobs=1, **options)


def ari_of(model, load=datasets.load_iris):
    X, truth = load(return_X_y=True)
    return f"{metrics.adjusted_rand_score(truth, model.fit_predict(X)):.4f}"


def test_plain_runs_and_audits_read_and_judge_a_number_alike():
    rows = ["iris,ward,ari,0.7312", "iris,ward,nmi,1.04", "wine,ward,ari,0.5"]
    audit = audit_of(*rows, scale="none").claims
    plain = run(published="t.csv", figures=False, output="plain").claims
    assert (
        list(audit["verdict"]) == list(plain["verdict"]) == ["reproduced", "impossible", "differs"]
    )


def test_a_value_is_not_confirmed_while_its_protocol_or_settings_are_unknown():
    unknown_scaling = audit_of("wine,ward,ari,0.5123").claims
    unknown_setting = audit_of("wine,birch,ari,0.9876", scale="none").claims
    for claims, why in (unknown_scaling, "prepared this data"), (unknown_setting, "settings"):
        assert claims["verdict"][0] == "inconclusive" and why in claims["note"][0]


def test_a_users_grid_and_search_are_tried_and_the_protocol_reruns_them():
    target = "_target_: sklearn.cluster.AgglomerativeClustering\n"
    write("c/clusterer/gridded.yaml", f"{target}grid:\n  linkage: [average, single]")
    write("c/clusterer/searched.yaml", f"{target}search:\n  linkage: [single, average]")
    value = ari_of(cluster.AgglomerativeClustering(3, linkage="average"))
    result = audit_of(f"iris,gridded,ari,{value}", f"iris,searched,ari,{value}", config_dir="c")
    assert set(result.claims["verdict"]) == {"reproduced"}
    again = run("protocol", config_dir=["c", result.output / "protocol"], figures=False)
    assert [f"{ari:.4f}" for ari in again.runs["ari"]] == [value] * 2


def test_a_searched_distance_is_really_run():
    content = (ROOT / "conf/clusterer/dbscan.yaml").read_text().partition("  stages:")[0]
    write(
        "c/clusterer/dbscan.yaml", f"{content}  stages: [[{{metric: manhattan, eps: [0.7, 0.8]}}]]"
    )
    rows = [f"iris,dbscan,ari,{ari_of(cluster.DBSCAN(0.7, metric=m))}" for m in ("l1", "l2")]
    verdicts = [audit_of(row, config_dir="c", scale="none").claims["verdict"][0] for row in rows]
    assert verdicts == ["reproduced", "inconclusive"]


def test_a_class_by_its_import_path_is_searched_as_under_our_name():
    value = ari_of(cluster.DBSCAN(0.4, min_samples=3))
    by_name = audit_of(f"iris,dbscan,ari,{value}", scale="none")
    path = "sklearn.cluster.DBSCAN"
    by_path = audit_of(f"iris,{path},ari,{value}", methods=[path], scale="none")
    assert by_name.claims["verdict"][0] == by_path.claims["verdict"][0] != "inconclusive"


def test_pca_and_distance_are_part_of_the_protocol():
    from sklearn.decomposition import PCA
    from sklearn.pipeline import make_pipeline

    linkage = cluster.AgglomerativeClustering(3, metric="cosine", linkage="average")
    value = ari_of(make_pipeline(PCA(2), linkage), datasets.load_wine)
    result = audit_of(f"wine,average,ari,{value}", "wine,ward,ari,0.5", pca=2, distance="cosine")
    assert list(result.claims["verdict"]) == ["reproduced", "not_run"]
    assert "pca=2; distance=cosine" in result.claims["protocol"][0]
    assert "cannot use the cosine distance" in result.claims["note"][1]
    again = run("protocol", config_dir=result.output / "protocol", figures=False)
    assert f"{again.runs['ari'][0]:.4f}" == value


def test_a_printed_parameter_reaches_the_users_code_and_a_crash_is_said():
    write(
        "mine.py",
        "class Cut:\n"
        "    def __init__(self, n_clusters=2, column=0): self.column = column\n"
        "    def fit_predict(self, X): return X[:, self.column].argsort().argsort() // 60\n"
        "class Broken(Cut):\n"
        "    def fit_predict(self, X): raise KeyError('gone')\n",
    )
    X, truth = datasets.load_wine(return_X_y=True)
    value = metrics.adjusted_rand_score(truth, X[:, 6].argsort().argsort() // 60)
    rows = f"wine,Mine,ari,{value:.4f},Arg=6", "wine,Other,ari,0.5,"
    aliases = {"Mine": "mine.Cut", "Other": "mine.Broken"}
    result = audit_of(
        *rows, header="dataset,method,metric,value,hints", aliases=aliases, scale="none"
    )
    assert list(result.claims["verdict"]) == ["reproduced", "not_run"]
    assert "KeyError: 'gone' (mine.py, line 5)" in (result.output / "summary.txt").read_text()


def test_a_second_audit_on_one_store_fits_nothing():
    first = audit_of("iris,dpc,ari,0.7", store="shared", scale="none")
    second = audit_of("iris,dpc,nmi,0.81", store="shared", scale="none", output="other")
    assert first.fitted > 0 and second.reused > 0 and second.fitted <= 2  # its own protocol's cell


def test_effort_zero_runs_nothing():
    result = audit_of("iris,ward,ari,0.7312", "iris,ward,nmi,1.2", audit={"effort": 0})
    assert (result.fitted, list(result.claims["verdict"])) == (0, ["not_run", "impossible"])
