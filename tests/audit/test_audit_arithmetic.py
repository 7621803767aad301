"""The proofs must hold against every real partition, and still catch slips."""

import math
from itertools import product

import numpy as np
import pytest
from sklearn import metrics as theirs

from algorithms import metrics
from replicate.analysis.audit.arithmetic import Premise, class_sizes_of, proofs_for
from replicate.analysis.audit.copies import copies_in
from replicate.analysis.audit.entries import Scoring, entries_of
from replicate.analysis.audit.optima import Optimum, below_optimum
from replicate.analysis.audit.pairs import ClassPairs, Span, counts_exist, fewest_together
from replicate.analysis.audit.premises import Nature, objections_to
from replicate.published.paper import Name, PublishedCell, Statistic

SHARES = ("accuracy", "purity", "error_rate", "rand", "ari", "fowlkes_mallows", "f_pairs")
SCORINGS = {name: Scoring((name,), -0.5 * (name == "ari"), 1) for name in (*SHARES, "nmi")}
SCORINGS["sse"] = Scoring(("sse",), 0, higher_is_better=False, uses_classes=False)
SIZES = {
    "a": (50, 50, 50),
    "b": (59, 71, 48),
    "c": (97, 276),
    "d": (93, 97, 110),
    "e": (70, 76, 68),
}
VERSIONS = {name: [sizes] for name, sizes in SIZES.items()}
FOUR = ("accuracy", "rand", "ari", "fowlkes_mallows")


def cell(dataset, method, metric, value, **more):
    names = Name(dataset, dataset), Name(method), Name(metric, metric)
    return PublishedCell("Table 1", *names, value, **more)


def printed(value, digits=4, cut=False, percent=False):
    units = math.trunc(value * 10**digits) if cut else round(value * 10**digits)
    decimals = digits - 2 * percent
    return f"{units / 10**decimals:.{decimals}f}"


def truth_of(sizes):
    return np.repeat(np.arange(len(sizes)), sizes)


def partition(truth, rng, n_clusters=None):
    n_clusters = n_clusters or rng.choice([1, 2, 3, 7, len(truth)])
    is_moved = rng.random(len(truth)) < rng.choice([0.01, 0.05, 0.3, 1])
    return np.where(is_moved, rng.integers(0, n_clusters, len(truth)), truth)


def scores(truth, labels, names=SHARES):
    return np.array([getattr(metrics, name)(truth, labels) for name in names])


def row(dataset, method, values, names=FOUR, **more):
    return [cell(dataset, method, *each, **more) for each in zip(names, values, strict=True)]


def true_table(methods=("new",), runs=1, seed=0, **more):
    rng, cells = np.random.default_rng(seed), []
    for method, (dataset, sizes) in product(methods, SIZES.items()):
        truth = truth_of(sizes)
        found = [scores(truth, partition(truth, rng, len(sizes)), FOUR) for _ in range(runs)]
        cells += row(dataset, method, map(printed, np.mean(found, axis=0)), **more)
    return cells


def altered(cells, at, change):
    old = cells[at]
    new = PublishedCell(**vars(old) | {"value": printed(float(old.value) + change)})
    return [*cells[:at], new, *cells[at + 1 :]]


def proven(cells, natures=None, versions=VERSIONS, **more):
    entries = entries_of(cells, SCORINGS)
    found = objections_to(entries, versions, natures or {}, copies_in(entries), **more)
    return {number: each.note for number, each in found.items() if each.is_proven}


@pytest.mark.parametrize("seed", range(6))
def test_no_partition_is_ever_refuted(seed):
    rng = np.random.default_rng(seed)
    for _ in range(250):
        most = rng.choice([4, 30, 400, 20_000], p=[0.3, 0.4, 0.29, 0.01])
        classes = truth_of(rng.integers(1, most, rng.integers(2, 6)))
        with_noise = np.append(classes, [-1] * rng.choice([0, 0, 5]))
        apart = np.where(with_noise < 0, 9 + np.arange(len(with_noise)), with_noise)
        truth = [classes, with_noise + 1, apart][rng.integers(3)]
        labels = partition(truth, rng)
        style = rng.integers(2, 8), rng.random() < 0.5, rng.random() < 0.3
        texts = [printed(value, *style) for value in scores(truth, labels)]
        cells = row("a", "new", texts, SHARES, n_clusters=len(set(labels)), percent=style[2])
        versions = sorted(class_sizes_of(with_noise.tolist()))
        assert proofs_for(entries_of(cells, SCORINGS), versions) == [], (texts, versions)


@pytest.mark.parametrize("reduce", [np.mean, np.median, np.max, np.min])
def test_a_statistic_of_runs_obeys_the_bounds_that_it_is_held_to(reduce):
    rng, n_with_broken_counts = np.random.default_rng(0), 0
    for _ in range(150):
        sizes = tuple(rng.integers(2, 90, rng.integers(2, 5)).tolist())
        truth = truth_of(sizes)
        runs = [scores(truth, partition(truth, rng)) for _ in range(rng.integers(2, 8))]
        texts = [printed(value, cut=sizes[0] % 2) for value in reduce(runs, axis=0)]
        proofs = proofs_for(entries_of(row("a", "new", texts, SHARES), SCORINGS), [sizes])
        assert all(proof.premise > Premise.ALL_ROWS for proof in proofs)
        n_with_broken_counts += bool(proofs)
    assert n_with_broken_counts > 10


def test_pair_search_agrees_with_trying_every_count():
    rng, outcomes = np.random.default_rng(0), set()
    for _ in range(200):
        classes = ClassPairs.of(rng.integers(2, 9, 3).tolist())
        T, A = classes.total, classes.within
        B, C = np.meshgrid(np.arange(1, T + 1), np.arange(A + 1))
        is_possible = (C <= B) & (A + B - T <= C) & ((C == A) | (A - classes.fewest_split >= C))
        ari = (C - A * B / T) / ((A + B) / 2 - A * B / T)
        fowlkes_mallows, low = C / np.sqrt(A * B), rng.uniform(0.05, 0.8)
        a, f = Span(low, low + 0.01), Span(*(low + rng.uniform(0, 0.3) + np.array([0, 0.01])))
        fits = (a.low <= ari) & (ari <= a.high) & (f.low <= fowlkes_mallows)
        expected = (is_possible & fits & (fowlkes_mallows <= f.high)).any()
        assert counts_exist(classes, {"ari": a, "fowlkes_mallows": f}) == expected
        outcomes.add(expected)
    assert outcomes == {True, False}


def test_fewest_pairs_come_from_equal_clusters():
    for n_rows, k in (10, 3), (12, 4), (5, 5):
        labels = np.arange(n_rows) % k
        together = theirs.pair_confusion_matrix(labels, labels)[1, 1] // 2
        assert fewest_together(n_rows, k) == together


def test_a_slip_among_true_values_is_proven_with_its_assumption():
    cells = true_table()
    assert proven(cells) == {}
    rows = proven(altered(cells, 0, -0.003))
    assert list(rows) == [0]
    assert "no whole number of 150 rows" in rows[0] and "not a mean" in rows[0]
    pairs = proven(altered(cells, 7, -0.004))
    assert 7 in pairs and pairs.keys() <= {5, 6, 7}


@pytest.mark.parametrize("stated", [{}, {"spread": "0.01"}, {"statistic": Statistic.MEAN}])
def test_means_are_not_accused_whether_or_not_the_table_says_so(stated):
    for seed in range(5):
        cells = true_table(("ward",), seed=seed) + true_table(runs=10, seed=seed, **stated)
        assert proven(cells, {"ward": Nature()}) == {}


def test_the_reasons_to_hold_back():
    slip = altered(true_table(), 0, -0.003)
    assert proven(slip)
    assert not proven(slip, {"new": Nature(random=True)})
    assert not proven(slip, {"new": Nature(marks_noise=True)})
    assert not proven(slip, averages=True)
    assert not proven(slip + true_table(("kmeans",), runs=10), {"kmeans": Nature(random=True)})
    assert not proven(slip, versions=VERSIONS | {"a": [(50, 50, 50), (5000, 5000)]})
    assert not proven([cell("a", "new", "accuracy", "0.9712", hints=(("n", "139"),))])
    assert not proven([cell("a", "new", "accuracy", "0.9700"), cell("a", "new", "ari", "0.9100")])


def test_even_a_mean_is_held_to_its_bounds():
    def of_mean(names, values, dataset="a"):
        return proven(row(dataset, "new", values, names, spread="0.02"))

    assert "cannot exceed 1" in of_mean(["nmi"], ["1.0312"])[0]
    assert of_mean(["ari", "rand"], ["0.91", "0.85"]).keys() == {0, 1}
    assert "needs a Rand index from" in of_mean(["ari", "rand"], ["0.30", "0.90"])[0]
    assert not of_mean(["ari", "rand"], ["0.73", "0.88"])


def test_too_few_pairs_count_only_where_k_is_given():
    names, values = ("ari", "fowlkes_mallows"), ("0.8593", "0.9050")
    assert not proven(row("d", "new", values, names))
    assert "into 3 clusters" in proven(row("d", "new", values, names, n_clusters=3))[0]
    assert not proven(row("d", "new", values, names, n_clusters=4))
    assert len(proven(row("d", "new", values, names) + true_table(("x", "y", "z")))) == 2


def test_a_copied_column():
    values = dict(zip(SIZES, ("0.7302", "0.3711", "0.5146", "0.4613", "0.6654"), strict=True))

    def twice(*names):
        return [c for name, v in values.items() for c in row(name, "new", [v, v], names)]

    assert len(proven(twice("ari", "fowlkes_mallows"))) == 10
    assert len(copies_in(entries_of(twice("ari", "nmi"), SCORINGS))) == 1
    assert not proven(twice("ari", "nmi"))  # suspicious, but no proof
    assert not copies_in(entries_of(twice("accuracy", "purity"), SCORINGS))


@pytest.mark.parametrize(
    ("values", "is_too_low"),
    [
        (["76.20", "78.85"], True),
        (["76.20"], True),
        (["78.85", "78.94"], False),
        (["6.98", "7.12"], False),  # scaled
        (["6.98"], False),
        (["57.23", "78.85"], False),  # it may have found four clusters
    ],
)
def test_an_sse_below_the_optimum(values, is_too_low):
    by_k = {3: Optimum("78.8514", 78.8513, (6.98, 139.8), 150), 4: Optimum("57.2", 57.1, (), 150)}
    cells = [cell("a", f"method {at}", "sse", value) for at, value in enumerate(values)]
    found = below_optimum(entries_of(cells, SCORINGS), {"a": by_k}, {"a": 3}, {})
    assert list(found) == [0] * is_too_low
