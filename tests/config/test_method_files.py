"""What the bundled methods' and metrics' files say of themselves."""

import re
from collections import defaultdict

import pytest
import yaml
from conftest import ROOT

from replicate.report.study.setup import _STATISTICS


def read(*groups):
    paths = [path for group in groups for path in (ROOT / "conf" / group).glob("*.yaml")]
    return {path.stem: yaml.safe_load(path.read_bytes()) for path in paths}


METHODS = {name: file["about"] for name, file in read("initializer", "clusterer").items()}
METRICS = read("metric")
LINKAGES = ("average", "complete", "single", "ward")


def test_every_citation_has_an_entry_and_every_entry_is_cited():
    keys = re.findall(r"^@\w+\{(\w+),", (ROOT / "conf/references.bib").read_text("utf-8"), re.M)
    citing = [*METHODS.values(), *read("paper").values(), {"cite": _STATISTICS.keys}]
    assert sorted(keys) == sorted({key for entry in citing for key in entry.get("cite", ())})


@pytest.mark.parametrize(
    ("entries", "meant"),
    [
        (
            METHODS,
            {
                LINKAGES,
                tuple(sorted([*LINKAGES, "hc"])),
                ("bisecting_kmeans", "breathing"),
                ("random", "random_partition"),
            },
        ),
        (METRICS, {("f_classes", "f_pairs"), ("sse", "sse_per_row")}),
    ],
)
def test_aliases_are_shared_only_where_papers_mean_several_things(entries, meant):
    meanings = defaultdict(set)
    for name, entry in entries.items():
        for alias in name, *entry["aliases"]:
            meanings[re.sub(r"[^\w+|]|_", "", alias.casefold())].add(name)
    assert {tuple(sorted(names)) for names in meanings.values() if len(names) > 1} == meant


def test_a_variant_is_shown_like_its_base():
    variants = [entry for entry in METRICS.values() if "variant_of" in entry]
    assert variants
    for variant in variants:
        base = METRICS[variant["variant_of"]]
        assert "variant_of" not in base
        for key in "inputs", "percent", "better", "bounds":
            assert variant.get(key) == base.get(key)


def test_the_manual_names_every_method_and_metric():
    manual = (ROOT / "docs/methods.md").read_text("utf-8")
    assert [name for name in [*METHODS, *METRICS] if f"`{name}`" not in manual] == []
