import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import program, sweep, write
from scipy import stats
from sklearn.datasets import load_iris

from replicate import run

NAMES = ["a_b & 50%", "=cmd|x", "<script>alert(1)</script>", "[x] $^$ ~\\ {#} *é* θ 数"]
SETS = ["iris", "wine", "wdbc", "digits", "flame_generated", "compound_generated", "noisy_standin"]


@pytest.fixture
def awkward():
    data = load_iris(return_X_y=True)
    methods = dict(zip(NAMES, ["crcc", "kkz", "random", "hc"], strict=True))
    return sweep(datasets=dict.fromkeys(NAMES[::-1], data), methods=methods).output


def test_names_stay_text(awkward):
    html = (awkward / "report.html").read_text()
    assert "<script" not in html
    assert "&lt;script&gt;" in html
    assert "'=cmd|x" in set(pd.read_csv(awkward / "runs.csv")["method"])
    rows = [
        line for line in (awkward / "tables/compare_sse.md").read_text().split("\n") if "|" in line
    ]
    assert {len(re.findall(r"(?<!\\)\|", row)) for row in rows if row[0] == "|"} == {6}
    assert len(list((awkward / "labels").iterdir())) == 4


def test_latex_tables_compile(awkward):
    paths = [*awkward.glob("tables/*.tex"), *run("maxmin/table2").output.glob("tables/*.tex")]
    body = "".join(f"\\input{{{path}}}\\clearpage" for path in paths)
    write(
        "a.tex",
        rf"\documentclass{{article}}\usepackage{{booktabs}}\begin{{document}}{body}\end{{document}}",
    )
    command = [program("pdflatex"), "-halt-on-error", "-interaction=nonstopmode", "a.tex"]
    assert subprocess.run(command, capture_output=True).returncode == 0
    assert r"\textbf{" in paths[-1].read_text()


def test_the_report_is_self_contained_and_fits_a_phone():
    result = run("maxmin/figure3")
    html = (result.output / "report.html").read_text()
    assert html.index("Verdicts") < html.index("maxmin/figure3:") < html.index("Repeating this run")
    assert all(link.startswith("data:") for link in re.findall(r'(?:src|href)="([^"]*)', html))
    measure = "document.title = d.scrollWidth + ' ' + d.querySelector('img').naturalWidth"
    write(
        "frame.html",
        f'<iframe width=360 height=9000 style="border:0" src="{result.output}/report.html" '
        f'onload="d = this.contentDocument.documentElement; {measure}"></iframe>',
    )
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking "
    flags += "disable-component-update disable-sync allow-file-access-from-files dump-dom "
    flags += f"user-data-dir={Path('profile').resolve()}" + " no-sandbox" * (os.geteuid() == 0)
    command = [
        program("chromium"),
        *(f"--{f}" for f in flags.split()),
        Path("frame.html").resolve(),
    ]
    page = subprocess.run(command, capture_output=True, text=True, timeout=120).stdout
    width, image = map(int, re.search(r"<title>(\d+) (\d+)", page).groups())
    assert width <= 360
    assert image > 0


def test_statistics_agree_with_the_libraries():
    methods = ["crcc", "random", "hc", "density_peaks"]
    result = sweep(datasets=SETS, methods=methods, metrics=["ari"], figures=True)
    means = result.tables.pivot(index="dataset", columns="method", values="value").round(10)
    pairs = list(result.statistics.itertuples())
    raw = [stats.wilcoxon(means[row.method], means[row.rival]).pvalue for row in pairs]
    for row, p in zip(pairs, raw, strict=True):
        holm = max(q * sum(other >= q for other in raw) for q in raw if q <= p)
        assert row.p_holm == pytest.approx(min(holm, 1))
        assert row.wins == (means[row.method] > means[row.rival]).sum()
        assert row.mean_rank == pytest.approx(
            means.rank(axis=1, ascending=False)[row.method].mean()
        )
        assert row.friedman_p == pytest.approx(stats.friedmanchisquare(*means.T.values).pvalue)
    assert len(result.statistics) == 6
    assert len(result.figures["compare"]) == len(SETS) + 1

    values = result.runs.query("dataset == 'digits' and method == 'random'")["ari"]
    cell = result.tables.query("dataset == 'digits' and method == 'random'")
    interval = stats.t.interval(0.95, 9, values.mean(), stats.sem(values))
    np.testing.assert_allclose(cell[["ci_low", "ci_high"]].iloc[0], interval)


def test_too_few_data_sets_are_not_tested(cli):
    done = cli("datasets=[iris,wine]", "methods=[crcc,kkz,hc]", "metrics=[ari]", "figures=false")
    assert "Too few data sets for a test: 2" in done.stdout
    assert pd.read_csv("results/compare/tables/compare_ari_ranks.csv")["p_holm"].isna().all()


def test_figures_are_kept_only_while_their_inputs_are_the_same():
    def picture(**options):
        return sweep(figures=True, **options).figures["compare"][0].read_bytes()

    assert picture() == picture() != picture(n_clusters=2)
    manifest = json.loads(Path("results/compare/manifest.json").read_text())
    assert "figures/clusters_iris.pdf" in manifest["files"]


def test_reconstructions_are_marked_in_every_format():
    output = sweep(methods=["csip", "crcc"]).output
    for name in "report.html", "tables/compare_sse.md", "tables/compare_sse.tex":
        assert "reconstruction" in (output / name).read_text()
    assert pd.read_csv(output / "tables/compare_sse.csv")["reconstruction"].tolist() == [
        True,
        False,
    ]


def test_more_clusters_do_not_win_on_sse(cli):
    shown = cli(
        "datasets=[iris]", "methods=[crcc,kkz,affinity_propagation]", "metrics=[sse]"
    ).stdout
    assert re.findall(r"[\d.]+\*", shown) == ["78.9408*"]
