"""From a paper's YAML or the user's table to claims, and from a claim to its cells."""

from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from conftest import write
from frames import ARI, COST, Made, cell, fixed

from replicate.analysis.cases import case_of
from replicate.config.library import Library
from replicate.config.specs import KUse
from replicate.errors import ReplicateError
from replicate.published.bundled import paper_claims
from replicate.published.claims import Check, Claim
from replicate.published.own_table import lists_to_run, own_claims, with_stated_settings
from replicate.published.paper import Name, Paper, PublishedCell, Statistic


def of_cells(*cells, metric=COST):
    return Made(metric, {each: [1] for each in cells})


def found(claim, *made):
    """The claim's cells, or else the verdict that blocks it."""
    datasets = {key: data for each in made for key, data in each.datasets.items()}
    case = case_of(claim, [each.table for each in made], datasets)
    assert case.claim is claim
    return case.obstacle.verdict if case.obstacle else list(case.cells)


def at_point(p, **fields):
    coordinates = [("clusterer.m.p", p)]
    return cell(coordinates=coordinates, parameters={"p": p}, point={"p": p}, **fields)


def test_a_papers_claim_picks_its_cells():
    cells = [cell(d, m, k) for d in "ab" for m in "mn" for k in (2, 3)]
    made = of_cells(*cells)
    assert found(made.claim(), made) == cells
    assert found(made.claim(datasets=("b",), method="m", n_clusters=3), made) == [cells[5]]
    assert found(made.claim(check=Check.RANK, method="m", n_clusters=3), made) == cells[1::2]
    assert found(made.claim(n_clusters=7), made) == "not_run"
    assert found(made.claim(check=Check.LOST), made) == "not_run"
    made.datasets.pop(cells[0].data.key)
    assert found(made.claim(), made) == "not_run"
    assert found(made.claim(datasets=("b",)), made) == cells[4:]


def test_an_override_blocks_only_the_claims_whose_cells_it_changes():
    paper = of_cells(cell(), cell(method="n"), cell(method="f", k=KUse.FOUND))
    same, finding = cell(n_clusters=3, repeats=99), cell(method="f", k=KUse.FOUND, n_clusters=5)
    run = of_cells(same, cell(method="n", parameters={"p": 1}), finding)
    assert found(paper.claim(method="m"), run) == [same]
    assert found(paper.claim(method="f"), run) == [finding]
    assert found(paper.claim(method="n"), run) == "not_comparable"
    for other in of_cells(cell(n_clusters=4)), of_cells(cell("e")), of_cells(cell(), metric=ARI):
        assert found(paper.claim(method="m"), other) == "not_comparable"
    for made, verdict in (of_cells(cell(n_clusters=4)), "not_comparable"), (run, "not_run"):
        made.datasets.clear()
        assert found(paper.claim(method="f" if made is run else "m"), made) == verdict


def test_the_users_value_finds_its_cell_in_the_first_table_that_has_one():
    wanted = cell("data/Iris.csv", "KM")
    tables = of_cells(cell("iris.csv", "km"), metric=ARI), of_cells(cell()), of_cells(wanted)
    claim = tables[1].own("1", "IRIS.csv", "Km")
    assert found(claim, *tables, of_cells(cell("iris.csv", "km"))) == [wanted]
    assert found(replace(claim, n_clusters=3), *tables) == [wanted]
    for change in {"n_clusters": 4}, {"method": "x"}, {"datasets": ("x",)}, {"metric": "x"}:
        assert found(replace(claim, **change), *tables) == "not_run"


def test_a_value_that_states_nothing_more_means_the_plain_cell():
    plain, four, one, two = cell(), cell(n_clusters=4), at_point(1), at_point(2)
    made = of_cells(one, four, plain, two)
    assert found(made.own("1"), made) == [plain]
    assert found(made.own("1", n_clusters=4), made) == [four]
    assert found(made.own("1", parameters=(("p", 2),)), made) == [two]
    assert found(made.own("1", method="m[p=2]"), made) == [two]
    assert found(made.own("1"), of_cells(one, two)) == "not_run"
    assert found(made.own("1"), of_cells(one, plain)) == [plain]


def test_a_method_that_finds_k_is_matched_by_the_k_of_its_cell():
    cells = [cell(k=KUse.FOUND, n_clusters=k) for k in (2, 4)]
    made = of_cells(*cells)
    assert found(made.own("1", n_clusters=4), made) == [cells[1]]
    assert found(made.own("1", n_clusters=5), of_cells(cells[0])) == "not_run"


def printed(dataset="d", method="m", metric="cost", value="1", table="T1", **fields):
    names = (Name(name, None if name.isupper() else name) for name in (dataset, method, metric))
    return PublishedCell(table, *names, value, **fields)


def claims_of(*cells):
    return own_claims(Paper(cells, ()), Path("a/paper.csv"), 7)


def test_the_users_cells_become_claims():
    stated = {"n_clusters": 4, "percent": True, "runs": 30, "parameters": (("p", 2),)}
    plain, best, single = claims_of(
        printed(),
        printed(),
        printed(statistic=Statistic.BEST, **stated),
        printed(statistic=Statistic.SINGLE, runs=5),
    )
    where = {"datasets": ("d",), "method": "m", "metric": "cost", "place": "paper.csv"}
    assert plain == Claim("published/d/m/cost", "published", published="1", runs=7, **where)
    changed = replace(plain, id="published/d/m[p=2]/cost/4/best", statistic="best", **stated)
    assert (best, single.runs) == (changed, 1)


def test_two_values_for_one_cell_are_refused_unless_their_tables_differ():
    with pytest.raises(ReplicateError, match="two values for d, m, cost"):
        claims_of(printed(), printed(value="2"))
    claims = claims_of(printed(), printed(value="2", table="T2"))
    assert [(each.id, each.place) for each in claims] == [
        ("published/T1/d/m/cost", "T1"),
        ("published/T2/d/m/cost", "T2"),
    ]


def test_only_cells_with_three_known_names_are_run():
    def lists(*cells):
        library = SimpleNamespace(paths={"metric": {"right"}})
        return lists_to_run(Paper(cells, ()), Path("p.csv"), library)

    unknown = printed("X", "n"), printed("e", "X"), printed("e", "n", "X")
    assert lists(printed(metric="right.a.b"), printed(metric="own.score"), *unknown) == {
        "datasets": ["d"],
        "methods": ["m"],
        "metrics": ["right", "own.score"],
    }
    with pytest.raises(ReplicateError, match=r"None of the methods .* ALPHA"):
        lists(printed(method="ALPHA"))
    with pytest.raises(ReplicateError, match="three known names"):
        lists(*unknown)


def test_stated_settings_become_cells():
    def settings(table, *cells):
        cells = with_stated_settings(table, claims_of(*cells)).cells
        return [(c.data.name, c.n_clusters, c.setting, c.method_label) for c in cells]

    table = of_cells(cell(parameters={"p": 0, "q": 0}), cell("e", n_clusters=9)).table
    untouched = ("e", 9, "", "m")
    assert settings(table, printed(n_clusters=2)) == [("d", 2, "", "m"), untouched]
    two = printed(n_clusters=2), printed(n_clusters=4)
    assert settings(table, *two) == [("d", 2, "k=2", "m"), ("d", 4, "k=4", "m"), untouched]
    kept = replace(table, overridden=frozenset({"n_clusters"}))
    assert settings(kept, *two) == [("d", None, "", "m"), untouched]
    points = printed(parameters=(("p", 1), ("z", 1))), printed(method="n", parameters=(("p", 5),))
    assert settings(table, *points) == [("d", None, "", "m[p=1]"), untouched]
    method = with_stated_settings(table, claims_of(*points)).cells[0].method
    assert (method.parameters, method.point) == ({"p": 1, "q": 0}, {"p": 1})


TABLE = fixed(COST, {"m": [1, 2], "n": [1, 2]}).table


def from_yaml(*entries):
    entries = [{"id": "c", "table": "t", "metric": "cost"} | entry for entry in entries]
    files = {("paper", "p"): {"claims": entries}}
    files |= {("experiment", name): {} for name in ("t", "other")}
    library = SimpleNamespace(get=lambda group, name: files[group, name])
    return paper_claims(library, "p", {"t": TABLE}, 7)


def test_a_papers_entry_becomes_a_claim():
    entry = {"published": 5, "dataset": "d0", "method": "m", "parameters": {"p": 1}, "name": "x"}
    absent = {"table": "other", "file": "x.csv"}, {"table": "other"}
    plain, best = from_yaml(*absent, entry, {"published": "1.50", "statistic": "best", "runs": 1})
    where = {"table": "t", "protocol": TABLE, "metric": "cost", "runs": 7}
    stated = {"datasets": ("d0",), "method": "m", "parameters": (("p", 1),)}
    assert plain == Claim("p/c", "p", published="5", **where, **stated)
    assert (best.published, best.runs, best.datasets) == ("1.50", 1, ())
    assert best.statistic is Statistic.BEST


def test_short_forms_expand():
    grid = {"metric": ["cost", "cost.a"], "dataset": {"d0": ["1", "2"], "d1": ["3", "4"]}}
    claims = from_yaml({"id": "{dataset}/{metric}", "cells": grid})
    assert [(each.id, each.published) for each in claims] == [
        *(("p/d0/cost", "1"), ("p/d0/cost.a", "2"), ("p/d1/cost", "3"), ("p/d1/cost.a", "4"))
    ]
    rows = [{"published": "1"}, {"published": "2"}]
    claims = from_yaml({"id": "{method}{published}", "rows": rows, "for_each": {"method": "mn"}})
    assert not from_yaml({"check": "throughout", "between": {"p": [1, 2]}, "equals": 1})[
        0
    ].published
    assert [each.id for each in claims] == ["p/m1", "p/n1", "p/m2", "p/n2"]
    claims = from_yaml({"check": "constant", "per_dataset": True, "says": "So"})
    assert [(each.id, each.says, each.datasets, each.is_detail) for each in claims] == [
        ("p/c", "So", (), False),
        ("p/c/d0", "So on d0", ("d0",), True),
        ("p/c/d1", "So on d1", ("d1",), True),
    ]


def test_a_file_beside_the_yaml_gives_a_claim_per_value():
    write(
        "own/paper/values.csv",
        "dataset,method,metric,value,n_clusters,statistic,runs\n"
        "iris,hc,ari,0.5%,4,best,30\n"
        "iris,FooMeans,ari,0.25,,,\n",
    )
    write("own/paper/p.yaml", "claims: [{id: '{label}', table: compare, file: values.csv}]")
    table = of_cells(cell("iris", "hc"), metric=ARI).table
    known, lost = paper_claims(Library([Path("own")]), "p", {"compare": table}, 7)
    where = {"table": "compare", "protocol": table, "datasets": ("iris",), "metric": "ari"}
    assert known == replace(
        Claim("p/hc", "p", method="hc", published="0.5", percent=True, **where),
        n_clusters=4,
        statistic="best",
        runs=30,
    )
    assert (lost.check, lost.remark, lost.runs) == ("lost", "We do not have FooMeans.", 7)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({}, "lacks 'published'"),
        ({"cells": {"metric": ["cost"], "dataset": {"d0": ["1", "2"]}}}, "Cannot expand"),
        ({"published": 1.5}, "in quotes"),
        ({"published": "about 5"}, "plain number"),
        ({"published": "5", "runs": 0}, "whole number"),
        ({"published": "5", "runs": 2.5}, "whole number"),
        ({"published": "5", "dataset": "nowhere"}, "nowhere"),
        ({"published": "5", "rival": "nobody"}, "nobody"),
        ({"published": "5", "metric": "nothing"}, "nothing"),
        ({"published": "5", "statistic": "mode"}, "mode"),
        ({"published": "5", "among": "rows"}, "rows"),
        ({"published": "5", "colour": "red"}, "colour"),
        ({"published": "5", "id": "{typo}"}, "typo"),
        ({"check": "throughout", "between": {}, "equals": 1}, "one parameter"),
    ],
)
def test_a_faulty_claim_is_refused(entry, message):
    with pytest.raises(ReplicateError, match=message):
        from_yaml(entry)


def test_a_claim_is_judged_on_the_table_that_was_run_or_blocked_with_its_reason():
    paper = of_cells(cell(), cell(method="n"))
    run = Made(COST, {cell(repeats=3): [5.0], cell(method="n", parameters={"p": 1}): [5.0]})
    run.table = replace(run.table, overridden=frozenset({"clusterer.n.p", "jobs", "seed"}))
    claims = [paper.claim(method=method, published="5") for method in "mn"]
    kept, blocked = run.judged(*claims)
    assert (kept.verdict, kept.table) == ("reproduced", "t")
    assert (blocked.verdict, blocked.table) == ("not_comparable", "t")
    assert blocked.reason == "An override changed the protocol: clusterer.n.p."
    (unknown,) = run.judged(run.own("5", method="mm"))
    assert (unknown.verdict, unknown.table) == ("not_run", "")
    assert unknown.reason == "This run has no such cell. It lacks mm; did you mean m?"


def test_a_value_under_a_named_scaling_is_left_to_the_audit():
    names = Name("d", "d"), Name("m", "m"), Name("cost", "cost")
    cells = [
        PublishedCell("t", *names, value, hints=(("scale", scaling),))
        for value, scaling in (("1", "raw"), ("2", "z-score"))
    ]
    claims = own_claims(Paper(tuple(cells), ()), Path("a.csv"), 10)
    judged = of_cells(cell()).judged(*claims)
    assert [each.verdict for each in judged] == ["not_run", "not_run"]
    assert "'z-score'. experiment=audit" in judged[1].reason
