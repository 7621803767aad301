"""A paper names no code or file, buys no work, and is read within a cap."""

import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from conftest import write
from openpyxl import Workbook
from reading_helpers import read_uncapped

from replicate.config.library import Library
from replicate.errors import ReplicateError
from replicate.published.limits import Cap, capped
from replicate.published.names import Vocabulary
from replicate.published.read import read_published

LIBRARY = Library()
VOCABULARY = Vocabulary.of(LIBRARY)
HEADER = "dataset,method,metric,value"


def names(paper):
    return [(cell.dataset.ours, cell.method.ours, cell.metric.ours) for cell in paper.cells]


@pytest.mark.parametrize(
    ("dataset", "method", "metric"),
    [
        ("private.csv", "this.s", "os.getcwd"),
        ("blobs_generated:50000000", "sklearn.cluster.Birch", "ari.f"),
        ("uci:999", "a.b", "c.d"),
        ("openml:554", "a.b", "c.d"),
    ],
)
def test_only_the_user_names_code_files_and_downloads(dataset, method, metric):
    write("private.csv", "1,2\n")
    path = write("paper.csv", f"{HEADER}\n{dataset},{method},{metric},0.5\n")
    assert names(read_uncapped(path, VOCABULARY)) == [(None, None, None)]
    listed = read_uncapped(path, VOCABULARY, [dataset], [method], [metric])
    assert names(listed) == [(dataset, method, metric)]
    aliased = Vocabulary.of(LIBRARY, {"D": dataset, "M": method})
    assert names(read_uncapped(path, aliased))[0][:2] == (dataset, method)


@pytest.mark.parametrize(
    "text",
    [
        "ARI,Ward,K-means (n_init=5000000)\nIris,0.1,0.2",
        "ARI,Ward,K-means (k=90000)\nIris,0.1,0.2",
        "ARI,Ward,K-means (init=my.function)\nIris,0.1,0.2",
        f"{HEADER},runs\niris,ward,ari,0.1,\niris,kmeans,ari,0.2,99999999",
        f"{HEADER},parameters\niris,ward,ari,0.1,\niris,kmeans,ari,0.2,max_iter=1e12",
    ],
)
def test_a_printed_setting_buys_no_work(text):
    paper = read_uncapped(write("paper.csv", text), VOCABULARY)
    assert [cell.method.ours for cell in paper.cells] == ["ward", None]
    greedy = paper.cells[1]
    assert (greedy.parameters, greedy.n_clusters, greedy.runs) == ((), None, None)
    assert str(greedy.method) != "kmeans"
    assert "is not run with" in paper.notes[0]


def test_every_sheet_is_read_whatever_is_merged():
    book = Workbook()
    for row in ["ARI", "Ward", "DBSCAN"], ["Iris", 0.7312, "=1/2"], ["Wine", 0.3684, 0.1]:
        book.active.append(row)
    book.active["B2"].number_format = ".000"
    book.active.merged_cells.add("E1:XFD1048576")
    appendix = book.create_sheet("Appendix")
    for row in HEADER.split(","), ["wine", "ward", "sse", 2403875.7]:
        appendix.append(row)
    appendix["D2"].number_format = "0.00,,"
    book.save("paper.xlsx")
    paper = read_published(Path("paper.xlsx"), VOCABULARY)
    assert [cell.value for cell in paper.cells] == ["0.731", "0.3684", "0.1", "2.40e6"]
    assert "no stored value, in C2" in paper.notes[0]


def test_a_locked_workbook_is_called_so():
    Path("paper.xlsx").write_bytes(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600))
    with pytest.raises(ReplicateError, match="password"):
        read_published(Path("paper.xlsx"), VOCABULARY)


def test_memory_and_time_are_capped():
    with pytest.raises(ReplicateError, match="over 100 MiB"):
        capped(partial(list, map(str, range(30_000_000))), Cap(mebibytes=100))
    with pytest.raises(ReplicateError, match="over 1 seconds"):
        capped(partial(sum, range(10**15)), Cap(seconds=1))


def test_a_script_needs_no_main_guard():
    write("paper.csv", f"{HEADER}\niris,kmeans,sse,78.9\n")
    script = """
from replicate.config.library import Library
from replicate.published.names import Vocabulary
from replicate.published.read import read_published
print(len(read_published("paper.csv", Vocabulary.of(Library())).cells))
"""
    done = subprocess.run([sys.executable, write("s.py", script)], capture_output=True, check=True)
    assert done.stdout.split() == [b"1"]
