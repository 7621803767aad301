"""Printed names, and the long CSV."""

import subprocess
import sys
from dataclasses import replace

import pytest
from conftest import write
from reading_helpers import read_uncapped

from replicate.config.library import Library
from replicate.errors import ReplicateError
from replicate.published.long_form import long_frame
from replicate.published.names import Role, Vocabulary

LIBRARY = Library()
VOCABULARY = Vocabulary.of(LIBRARY)
HEADER = "dataset,method,metric,value"


def read(text, name="table.csv", vocabulary=VOCABULARY, **lists):
    return read_uncapped(write(name, text), vocabulary, **lists)


@pytest.mark.parametrize(
    ("role", "printed", "ours"),
    [
        (Role.METHOD, "K-Means++ [4]", "kmeans_pp"),
        (Role.METHOD, "𝑘-means (Lloyd, 1982)", "kmeans"),
        (Role.METHOD, "k-means||", "kmeans_parallel"),
        (Role.METHOD, "Density peaks (DPC)†", "density_peaks"),
        (Role.METHOD, "Agglomerative (Ward)", "ward"),
        (Role.METHOD, "Genie (ours)", "genie"),
        (Role.METHOD, "DBSCAN algorithm", "dbscan"),
        (Role.METRIC, "Acc. ↑", "accuracy"),
        (Role.METRIC, "Adjusted Rand Index (ARI)", "ari"),
        (Role.METRIC, "class_correct.setosa", "class_correct.setosa"),
        (Role.DATASET, "the UCI Wine data set", "wine"),
        (Role.DATASET, "Wine (178, 13, 3)", "wine"),
        (Role.DATASET, "Wine+outlier", "wine+outlier"),
    ],
)
def test_names_are_known_however_they_are_printed(role, printed, ours):
    assert VOCABULARY.find(role, printed).ours == ours


@pytest.mark.parametrize(
    ("role", "printed"),
    [
        *((Role.METHOD, name) for name in ("DPC-XYZ", "DPC2", "velvet k-means", "k-means+")),
        *((Role.METHOD, name) for name in ("k-means--", "k-means (PCA)", "Hierarchical k-means")),
        *((Role.METHOD, name) for name in ("SC (ours)", "os.system")),
        *((Role.DATASET, name) for name in ("Iris-2", "Digits (3, 8)", "Iris (noise=0.1)")),
        (Role.METRIC, "Time (ms)"),
    ],
)
def test_a_similar_name_is_not_a_known_one(role, printed):
    assert not VOCABULARY.knows(role, printed)


def test_every_name_of_ours_means_itself():
    listed = LIBRARY.catalogue, LIBRARY.method_kinds, LIBRARY.paths["metric"]
    for role, names in zip(Role, listed, strict=True):
        assert [VOCABULARY.written(role, name.upper()).ours for name in names] == list(names)


@pytest.mark.parametrize(
    ("printed", "ours", "parameters"),
    [
        ("Spectral (RBF)", "spectral", {"affinity": "rbf"}),
        ("KMeans (k-means++)", "kmeans_pp", {}),
        ("gini_0.3", "genie", {"gini": 0.3}),
        ("DBSCAN (ε = 0.3, MinPts=5)", "dbscan", {"eps": 0.3, "min_samples": 5}),
        ("DPC (kernel=cutoff)", "density_peaks", {"kernel": "cutoff"}),
    ],
)
def test_a_name_can_state_parameters(printed, ours, parameters):
    name, stated = VOCABULARY.with_parameters(Role.METHOD, printed)
    assert (name.ours, dict(stated)) == (ours, parameters)


def test_two_meanings_are_never_guessed_between():
    table = "ARI,Hierarchical,k-means\nIris,0.73,0.72\n"
    published = read(table)
    assert published.cells[0].method.ours is None
    assert {"ward", "single"} <= set(published.cells[0].method.meanings)
    assert "'Hierarchical' could mean" in published.notes[0]
    assert read(table, methods=["ward", "kmeans"]).cells[0].method.ours == "ward"
    aliased = Vocabulary.of(LIBRARY, {"hierarchical": "Single linkage"})
    assert read(table, vocabulary=aliased).cells[0].method.ours == "single"


def test_aliases_and_lists_name_the_users_own_things():
    write("mine.csv", "1,2\n")
    aliased = Vocabulary.of(LIBRARY, {"Ours": "my.module.Method", "Survey": "mine.csv"})
    table = "ARI,Ours,Other\nSurvey,0.1,0.2\nmydata,0.3,0.4\n"
    cells = read(table, vocabulary=aliased, datasets=["in/mydata.csv"], methods=["a.Other"]).cells
    assert [(cell.dataset.ours, cell.method.ours) for cell in (cells[0], cells[3])] == [
        ("mine.csv", "my.module.Method"),
        ("in/mydata.csv", "a.Other"),
    ]
    with pytest.raises(ReplicateError, match="Did you mean 'ward'"):
        Vocabulary.of(LIBRARY, {"W": "wardd"})


def test_the_long_form_as_people_save_it():
    rows = "Iris;HC;accuracy;88,70% ± 1,2;3;;\n#x;y;z;1\nwine;kkz;sse;–\n"
    rows += "wine;my.Code;sse;2,37e6;;20;Best"
    first, second = read(
        f"Table 5\n\nDataset;Method;Metric;Value;k;runs;statistic\n{rows}", methods=["my.Code"]
    ).cells
    assert (first.method.ours, first.value, first.percent) == ("hc", "88.70", True)
    assert (first.spread, first.n_clusters) == ("1.2", 3)
    assert (second.method.ours, second.value) == ("my.Code", "2.37e6")
    assert (second.runs, second.statistic) == (20, "best")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{HEADER}\niris,kmeans,sse,high\niris,ward,sse,1", "Row 2 .* 'high' for a number"),
        (f"{HEADER}\niris,kmeans,sse,1\nIris,k-means,SSE,2", "two values for iris, kmeans, sse"),
        (f"{HEADER}\niris,,sse,1", "Row 2 .* does not fit"),
        (f"{HEADER},statistic\niris,ward,sse,1,mode", "the statistic 'mode'"),
        (f"{HEADER},value\niris,ward,sse,1,2", "two columns called value"),
    ],
)
def test_a_bad_row_of_the_long_form_is_named(text, message):
    with pytest.raises(ReplicateError, match=message):
        read(text)


def test_the_long_form_loses_nothing_and_vouches_for_nothing():
    printed = read(
        "Table 1: ACC (%), best of 5 runs\n\n|Data|n|k|DBSCAN (eps=0.3)|HC|os.system|+PCA|\n"
        "|-|-|-|-|-|-|-|\n|Iris|150|3|**66.70** ± 0.10|1.0|2.0|3.0|",
        "table.md",
    )
    text = long_frame(printed).to_csv(index=False).replace(",+PCA", ",'+PCA")
    again = read(text)
    assert len(printed.cells) == 4
    assert [replace(cell, row=0, column=0) for cell in again.cells] == [
        replace(cell, row=0, column=0) for cell in printed.cells
    ]
    corrected = read(text.replace(",HC,accuracy", ",ward,accuracy")).cells[1].method
    assert (corrected.printed, corrected.ours) == ("HC", "ward")


def test_the_long_form_needs_no_heavy_library():
    write("table.csv", f"{HEADER}\niris,kmeans,sse,78.9\n")
    program = """
import sys
from replicate.config.library import Library
from replicate.published.names import Vocabulary
from replicate.published.read import Request
from pathlib import Path
assert Request(Path("table.csv"), Vocabulary.of(Library()))().cells
print(*{"pandas", "pypdfium2", "pylatexenc", "bs4", "openpyxl"} & set(sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert done.stdout.split() == []
