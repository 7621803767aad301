"""The proofs must hold against every real partition, and still catch slips."""

from itertools import product

import numpy as np
import pytest
from made_papers import (
    ONE_RUN,
    SIZES,
    any_style,
    cell,
    findings,
    levels,
    partition,
    printed,
    row,
    scores,
    truth_of,
)
from sklearn.metrics import pair_confusion_matrix

from replicate.audit.checks.pairs import ClassPairs, counts_exist, fewest_together
from replicate.audit.subjects import class_sizes_of
from replicate.published.numbers import Interval
from replicate.published.paper import Statement, Statistic, Topic

SHARES = ("accuracy", "purity", "error_rate", "rand", "ari", "fowlkes_mallows", "f_pairs")
MEAN = {"statistic": Statistic.MEAN}


def printed_row(values, rng, **more):
    style = any_style(rng)
    texts = {name: printed(value, **style) for name, value in zip(SHARES, values, strict=True)}
    return row("Data", "New", texts, **more)


@pytest.mark.parametrize("seed", range(4))
def test_no_partition_is_ever_refuted(seed):
    rng = np.random.default_rng(seed)
    for _ in range(150):
        most = rng.choice([4, 30, 400, 20_000], p=[0.3, 0.4, 0.29, 0.01])
        classes = truth_of(rng.integers(1, most, rng.integers(2, 6)))
        with_noise = np.append(classes, [-1] * rng.choice([0, 0, 5]))
        apart = np.where(with_noise < 0, 9 + np.arange(len(with_noise)), with_noise)
        truth = [classes, with_noise + 1, apart][rng.integers(3)]
        labels = partition(truth, rng)
        cells = printed_row(
            scores(truth, labels, SHARES), rng, n_clusters=len(set(labels)), **ONE_RUN
        )
        assert not findings(cells, sorted(class_sizes_of(with_noise.tolist()))), cells


@pytest.mark.parametrize(
    ("statistic", "reduce"), [("mean", np.mean), ("median", np.median), ("max", np.max)]
)
def test_no_statistic_of_runs_is_refuted_whether_or_not_the_paper_states_it(statistic, reduce):
    rng, n_asked = np.random.default_rng(0), 0
    for _ in range(80):
        sizes, n_runs = tuple(rng.integers(2, 90, rng.integers(2, 5)).tolist()), rng.integers(2, 8)
        truth = truth_of(sizes)
        values = reduce(
            [scores(truth, partition(truth, rng), SHARES) for _ in range(n_runs)], axis=0
        )
        stated = {"statistic": Statistic(statistic), "runs": int(n_runs)}
        assert (
            "proven" not in levels(printed_row(values, rng, **stated), class_sizes=[sizes]).values()
        )
        unstated = set(levels(printed_row(values, rng), class_sizes=[sizes]).values())
        assert "proven" not in unstated
        n_asked += bool(unstated)
    assert n_asked


def test_pair_search_agrees_with_trying_every_count():
    rng, outcomes = np.random.default_rng(0), set()
    for _ in range(200):
        classes = ClassPairs.of(rng.integers(2, 9, 3).tolist())
        T, A = classes.total, classes.within
        B, C = np.meshgrid(np.arange(1, T + 1), np.arange(A + 1))
        is_possible = (C <= B) & (A + B - T <= C) & ((C == A) | (A - classes.fewest_split >= C))
        ari = (C - A * B / T) / ((A + B) / 2 - A * B / T)
        fowlkes_mallows, low = C / np.sqrt(A * B), rng.uniform(0.05, 0.8)
        a, f = (
            Interval(low, low + 0.01),
            Interval(*(low + rng.uniform(0, 0.3) + np.array([0, 0.01]))),
        )
        fits = (a.low <= ari) & (ari <= a.high) & (f.low <= fowlkes_mallows)
        expected = (is_possible & fits & (fowlkes_mallows <= f.high)).any()
        assert counts_exist(classes, {"ari": a, "fowlkes_mallows": f}) == expected
        outcomes.add(expected)
    assert outcomes == {True, False}


def test_fewest_pairs_come_from_equal_clusters():
    for n_rows, k in (10, 3), (12, 4), (5, 5):
        labels = np.arange(n_rows) % k
        assert fewest_together(n_rows, k) == pair_confusion_matrix(labels, labels)[1, 1] // 2


@pytest.mark.parametrize(("stated", "level"), [(ONE_RUN, "proven"), ({}, "question")])
def test_every_wrong_row_is_caught_however_many_there_are(stated, level):
    rng, names, cells, wrong = (
        np.random.default_rng(0),
        ("rand", "ari", "fowlkes_mallows"),
        [],
        set(),
    )
    for method, (dataset, sizes) in product(range(10), SIZES.items()):
        truth = truth_of(sizes)
        is_moved = rng.random(len(truth)) < rng.uniform(0.2, 0.6)
        values = scores(truth, np.where(is_moved, rng.permutation(truth), truth), names)
        values[1] += 0.1 * (method % 2)
        texts = dict(zip(names, map(printed, values), strict=True))
        cells += row(dataset, f"Method {method}", texts, **stated)
        wrong |= {(dataset, f"Method {method}")} if method % 2 else set()
    found = levels(cells)
    assert {(str(cells[at].dataset), str(cells[at].method)) for at in found} == wrong
    assert level in found.values()


@pytest.mark.parametrize(
    ("method", "value", "more", "level"),
    [
        ("New", "0.9612", ONE_RUN, "proven"),
        ("New", "0.9612", {}, "question"),
        ("New", "0.9612", {"runs": 1}, "proven"),
        ("New", "0.9612", ONE_RUN | {"is_from_ocr": True}, "question"),
        ("New", "0.9612", ONE_RUN | {"hints": (("n", "129"),)}, None),  # another size
        ("New", "0.9612", ONE_RUN | {"hints": (("classes", "2"),)}, None),
        ("New", "0.9612", {"spread": "0.01"}, None),
        ("New", "0.9612", MEAN | {"runs": 10}, None),  # 1711 / 1780
        ("New", "0.9615", MEAN | {"runs": 10}, "proven"),
        ("New", "0.9615", MEAN, None),
        ("New", "0.9607", ONE_RUN, None),  # 171 / 178
        ("New", "0.9495", ONE_RUN, None),  # 169 / 178 = 0.94944, rounded up
        ("ward", "0.9612", {}, "question"),
        ("kmeans", "0.9612", {}, None),
        ("dbscan", "0.9612", ONE_RUN, None),  # its noise may be left unscored
    ],
)
def test_an_accuracy_of_no_whole_rows(method, value, more, level):
    assert levels([cell("wine", method, "accuracy", value, **more)]).get(0) == level


def test_what_the_text_states_and_what_we_obtain_hold_a_proof_back():
    slip = [cell("wine", "New", "accuracy", "0.9612", **ONE_RUN)]
    assert not levels(slip, given={0})
    assert not levels(slip, statements=(Statement(Topic.ROWS, "129", "", subject="wine"),))
    dropped = Statement(Topic.NOISE, "drop_noise", "Outliers are not scored.")
    assert levels(slip, statements=(dropped,)) == {0: "question"}
    assert not levels([cell("wine", "New", "purity", "0.9612", **ONE_RUN)])  # it may be a mean


def test_even_a_mean_is_held_to_its_bounds():
    def of_mean(**values):
        return findings(row("iris", "New", values, spread="0.02"))

    (beyond,) = of_mean(nmi="1.0312", ari="0.9")
    assert (beyond.level, beyond.check) == ("proven", "out_of_bounds")
    assert of_mean(ari="0.91", rand="0.85")[0].check == "indices_out_of_order"
    assert "needs a Rand index from" in of_mean(ari="0.31", rand="0.91")[0].message
    assert not of_mean(ari="0.73", rand="0.88")
    assert not of_mean(ari="2.2e-16")


def test_a_column_beyond_its_bounds_may_be_another_metric():
    cells = [
        cell(name, "New", "nmi", value)
        for name, value in zip(SIZES, ("120", "450", "9e3"), strict=True)
    ]
    assert set(levels(cells).values()) == {"question"}


def test_too_few_pairs_count_only_where_k_is_stated():
    def level(**more):
        values = {"ari": "0.8593", "fowlkes_mallows": "0.9050"}
        return levels(
            row("Data", "New", values, **ONE_RUN, **more), class_sizes=[(93, 97, 110)]
        ).get(0)

    assert (level(), level(n_clusters=3), level(n_clusters=4)) == (None, "proven", None)
