"""The user corrects how a paper was read."""

from pathlib import Path

import pytest
from conftest import write
from reading_helpers import VOCABULARY, read_uncapped

from replicate.errors import ReplicateError
from replicate.published.corrections import reading_yaml
from replicate.published.paper import Topic
from replicate.published.read import read_published

PAPER = """We propose a blended linkage (Blen). All scores are means of 10 runs. Ecoli has 327 rows.

Table 1: ARI

|Data|Hierarchical|Blen|no: #1 "x"|
|-|-|-|-|
|Iris|0.11|0.12|0.13|
|Ecoli|0.21|0.22|0.23|

Table 2: NMI

||AA|BB|
|-|-|-|
|Harbour|0.31|0.32|
|Lichen|0.41|0.42|

Table 3: Further results

||Ward|
|-|-|
|Iris|0.51|
"""


def corrected(text):
    return read_uncapped(write("p.md", PAPER), reading=write("reading.yaml", text))


def test_an_unchanged_file_changes_nothing():
    paper = read_uncapped(write("p.md", PAPER))
    text = reading_yaml(paper)
    assert "Ecoli: {means: null, rows: 327}  # CHECK: sizes differ from ecoli" in text
    assert "Hierarchical: null  # CHECK: could be" in text
    assert read_published(Path("p.md"), VOCABULARY, reading=write("r.yaml", text)) == paper


def test_each_line_can_be_corrected():
    text = reading_yaml(read_uncapped(write("p.md", PAPER)))
    for old, new in {
        "proposed: [Blen]": "proposed: [Harbour]",
        "runs: 10": "runs: 1",
        "scale: null": "scale: zscore",
        "rows: 327": "rows: 336",
        "Hierarchical: null": "Hierarchical: Ward's linkage",
        "2: {down: [dataset], across: [method]": "2: {down: [method], across: [dataset]",
        "Table 3: {}": "Table 3: {metric: purity}",
    }.items():
        assert old in text
        text = text.replace(old, new)
    paper = corrected(text)
    names = {it.value: (str(it.dataset), str(it.method), str(it.metric)) for it in paper.cells}
    assert names["0.21"] == ("ecoli", "ward", "ari")
    assert names["0.32"] == ("BB", "Harbour", "nmi")
    assert names["0.51"] == ("iris", "ward", "purity")
    assert {(cell.runs, cell.statistic) for cell in paper.cells} == {(1, "single")}
    assert [(it.value, it.quote) for it in paper.stated(Topic.SCALE)] == [("zscore", "")]
    assert [it.value for it in paper.stated(Topic.OWN_METHOD)] == ["Harbour"]


def test_a_table_can_be_skipped_or_have_its_own_runs():
    paper = corrected("tables: {Table 1: {runs: 1}, Table 2: {skip: true}}")
    assert {(cell.table, cell.statistic) for cell in paper.cells} == {("Table 1", "single")}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("methods: {Blen: os.system}", "no method for 'Blen' .* goes in aliases="),
        ("datasets: {Iris: p.md}", "no dataset for 'Iris'"),
        ("methods: {Blenn: ward}", "Did you mean 'Blen'"),
        ("proposed: Blend", "Did you mean 'Blen'"),
        ("run: 3", "Did you mean 'runs'"),
        ("runs: many", "runs must be a whole number"),
        ("scale: [a]", "scale must be one of"),
        ("tables: {Table 9: {}}", "called 'Table 9'"),
        ("tables: {Table 1: {down: rows}}", "down of Table 1 must be a list"),
        ("tables: {Table 1: {down: [dataset, metric]}}", "labels are 1 down, and 1 across"),
        ("tables: [1]", "tables must be lines"),
        ("runs: [", "not valid YAML"),
    ],
)
def test_a_mistake_gets_one_line(text, message):
    with pytest.raises(ReplicateError, match=message):
        corrected(text)
