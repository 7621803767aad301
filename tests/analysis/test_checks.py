"""Claims in words, judged on hand-made frames."""

from dataclasses import replace

import numpy as np
import pytest
from frames import ACCURACY, COST, SSE, Made, cell, fixed
from scipy import stats

from replicate.analysis.checks import sign_test
from replicate.config.specs import Clock, KUse
from replicate.published.claims import Check


def outcome(made, check, **fields):
    found = made.one(made.claim(check=check, **fields))
    return found.verdict, found.measured


@pytest.mark.parametrize(
    ("metric", "method", "place", "measured"),
    [
        (COST, "a", 1, "rank 1 of 4"),
        (COST, "b", 2, "rank 2 of 4 (tied)"),
        (COST, "c", 2, "rank 2 of 4 (tied)"),
        (COST, "d", 4, "rank 4 of 4"),
        (ACCURACY, "d", 1, "rank 1 of 4"),
    ],
)
def test_rank_is_by_the_mean_and_ties_share_the_better(metric, method, place, measured):
    made = fixed(metric, {"a": [9, 1], "b": [6, 6], "c": [6, 6 + 1e-12], "d": [2, 20]})
    assert outcome(made, Check.RANK, method=method, rank=place) == ("reproduced", measured)
    assert outcome(made, Check.RANK, method=method, rank=3) == ("differs", measured)


def test_rank_among_numbers_of_clusters():
    values = {cell(n_clusters=k): [value] for k, value in {2: 60, 3: 80, 4: 70}.items()}
    made = Made(ACCURACY, values | {cell(method="other", n_clusters=2): [200]})
    fields = {"method": "m", "among": "n_clusters"}
    assert outcome(made, Check.RANK, n_clusters=3, **fields) == ("reproduced", "rank 1 of 3")
    assert outcome(made, Check.RANK, n_clusters=2, **fields) == ("differs", "rank 3 of 3")
    assert outcome(made, Check.RANK, n_clusters=9, **fields)[0] == "not_comparable"


def at_point(p, method="m", dataset="d"):
    return cell(dataset, method, coordinates=[(f"clusterer.{method}.p", p)], parameters={"p": p})


def test_a_method_with_a_grid_is_ranked_by_its_label():
    made = Made(COST, {at_point(1): [1], at_point(2): [3], at_point(1, "n"): [2]})
    assert outcome(made, Check.RANK, method="m[p=2]", rank=3)[0] == "reproduced"
    assert outcome(made, Check.RANK, method="n", rank=2)[0] == "reproduced"
    assert outcome(made, Check.RANK, method="m")[0] == "not_comparable"


@pytest.mark.parametrize(
    ("ours", "expected"),
    [
        ([1], ("reproduced", "1.00000 against 5.00000")),
        ([5], ("differs", "5.00000 against 5.00000 (tied)")),
        ([6], ("differs", "6.00000 against 5.00000")),
        ([1, 1, 9], ("reproduced", "2 wins, 0 ties, 1 losses")),
        ([1, 1, 5, 9], ("differs", "2 wins, 1 ties, 1 losses")),
        ([1, 5 - 1e-12], ("differs", "1 wins, 1 ties, 0 losses")),
    ],
)
def test_beats_takes_more_than_half(ours, expected):
    made = fixed(COST, {"a": ours, "b": [5] * len(ours), "c": [0] * len(ours)})
    assert outcome(made, Check.BEATS, method="a", rival="b") == expected


@pytest.mark.parametrize(
    ("ours", "expected"),
    [([4, 4, 9], "reproduced"), ([4, 4.8, 9], "inconclusive"), ([4.8, 6, 9], "differs")],
)
def test_close_times_decide_nothing(ours, expected):
    made = fixed(replace(COST, clock=Clock.FIT), {"a": ours, "b": [5] * 3})
    assert outcome(made, Check.BEATS, method="a", rival="b")[0] == expected


def test_close_times_leave_a_rank_open():
    made = fixed(replace(COST, clock=Clock.FIT), {"a": [5], "b": [4.8], "c": [1]})
    assert outcome(made, Check.RANK, method="a", rank=2) == ("inconclusive", "rank 2 to 3 of 3")
    assert outcome(made, Check.RANK, method="a", rank=1) == ("differs", "rank 2 to 3 of 3")


def test_the_sign_test_is_scipys():
    for wins, losses in np.random.default_rng(0).integers(1, 30, (50, 2)).tolist():
        assert sign_test(wins, losses) == pytest.approx(stats.binomtest(wins, wins + losses).pvalue)
    assert sign_test(0, 0) == 1


@pytest.mark.parametrize(
    ("wins", "ties", "losses", "verdict"),
    [
        (6, 8, 0, "reproduced"),
        (5, 0, 0, "inconclusive"),
        (9, 2, 3, "inconclusive"),
        (3, 2, 9, "inconclusive"),
        (1, 0, 9, "differs"),
    ],
)
def test_a_record_on_data_of_our_choice_must_be_beyond_chance(wins, ties, losses, verdict):
    ours = [1] * wins + [5] * ties + [9] * losses
    made = fixed(COST, {"a": ours, "b": [5] * len(ours)})
    found = outcome(made, Check.BEATS, method="a", rival="b", our_datasets=True)
    assert found == (verdict, f"{wins} wins, {ties} ties, {losses} losses")


@pytest.mark.parametrize("check", [Check.BEATS, Check.RANK])
@pytest.mark.parametrize(
    ("rivals_runs", "verdict", "runs_made"),
    [
        ([6, 9] * 5, "reproduced", 10),
        ([1, 4] * 5, "differs", 10),
        ([4, 6.2] * 50, "inconclusive", 100),
        ([4, 5] * 5 + [4, 9] * 45, "reproduced", 100),  # the first ten mislead
    ],
)
def test_runs_that_overlap_are_made_more_and_tested(check, rivals_runs, verdict, runs_made):
    rival = cell(method="n", random=True)
    made = Made(COST, {cell(): [5], rival: rivals_runs})
    assert outcome(made, check, method="m", rival="n")[0] == verdict
    assert made.counts.get(rival.key, 10) == runs_made


def test_large_data_gets_fewer_further_runs():
    rival = cell(method="n", n_clusters=5, random=True)
    made = Made(COST, {cell(): [5], rival: [4, 6] * 50}, n_rows={"d": 10_000})
    assert outcome(made, Check.BEATS, method="m", rival="n")[0] == "inconclusive"
    assert made.counts == {rival.key: 20}


def test_equally_good_methods_are_seldom_told_apart():
    rng, cells = np.random.default_rng(0), [cell(method=name, random=True) for name in "mn"]
    tables = [Made(COST, {key: rng.exponential(size=100) for key in cells}) for _ in range(60)]
    found = [outcome(made, Check.BEATS, method="m", rival="n")[0] for made in tables]
    assert found.count("inconclusive") >= 58


@pytest.mark.parametrize(
    ("at_most", "verdict"), [(0.5, "differs"), (1.1, "inconclusive"), (1.5, "reproduced")]
)
def test_unchanged_allows_for_chance(at_most, verdict):
    runs = {cell("a", random=True): [4, 6] * 50, cell("b", random=True): [5, 7] * 50}
    fields = {"datasets": ("a",), "other_dataset": "b", "at_most": at_most}
    assert outcome(Made(COST, runs), Check.UNCHANGED, **fields)[0] == verdict


def test_a_claim_on_one_cell_is_judged_too():
    made = Made(COST, {at_point(1): [3]})
    assert outcome(made, Check.THROUGHOUT, between={"p": [1, 1]}, equals=3)[0] == "reproduced"
    assert outcome(made, Check.BEATS, method="m", rival="m")[0] == "differs"
    assert outcome(made, Check.UNCHANGED, datasets=("d",), other_dataset="d")[0] == "reproduced"


def test_parameters_are_the_methods_and_not_the_rivals():
    made = Made(COST, {at_point(1): [1], at_point(2): [9], cell(method="n"): [2]})
    fields = {"method": "m", "rival": "n"}
    assert outcome(made, Check.BEATS, parameters=(("p", 1),), **fields)[0] == "reproduced"
    assert outcome(made, Check.BEATS, parameters=(("p", 2),), **fields)[0] == "differs"


@pytest.mark.parametrize("check", [Check.RANK, Check.BEATS, Check.OPTIMUM])
def test_no_claim_is_won_by_noise_or_by_choosing_k(check):
    noisy, choosing, plain = cell(), cell(k=KUse.FOUND), cell(method="n")
    fields = {"method": "m", "rival": "n", "published": "2"}
    for made in (
        Made(SSE, {noisy: [1], plain: [2]}, noise={noisy: 0.5}),
        Made(SSE, {choosing: [1], plain: [2]}),
    ):
        assert outcome(made, check, **fields)[0] == "not_comparable"
    indifferent = Made(COST, {noisy: [1], plain: [2]}, noise={noisy: 50})
    assert outcome(indifferent, check, **fields)[0].is_decided


@pytest.mark.parametrize(
    ("published", "verdict", "note"),
    [
        ("10.0", "reproduced", "2 of 3 runs reach it."),
        ("10.1", "differs", "One of our runs lies below it."),
        ("8.0", "consistent", "The best of 3 runs stays 25% above it."),
        ("0", "consistent", "The best of 3 runs stays above it."),
    ],
)
def test_only_a_run_below_an_optimum_refutes_it(published, verdict, note):
    made = Made(COST, {cell(random=True): [12, 10, 10.01]})
    found = made.one(made.claim(check=Check.OPTIMUM, published=published))
    assert (found.verdict, found.reason, float(found.measured)) == (verdict, note, 10)
    assert not made.counts


def test_an_optimum_may_be_printed_as_a_share():
    made = Made(ACCURACY, {cell(): [20]})
    assert made.one(made.own("0.20", check=Check.OPTIMUM)).verdict == "reproduced"
    assert "25%" in made.one(made.own("0.16", check=Check.OPTIMUM)).reason


@pytest.mark.parametrize(
    ("before", "after", "at_most", "holds"),
    [
        (5, 6, 1, True),
        (5, 6.5, 1, False),
        (5, 3.5, 1, False),
        (5, 5 + 1e-12, 0, True),
        (0.7, 0.71, 0.01, True),
    ],
)
def test_unchanged(before, after, at_most, holds):
    made = fixed(COST, {"m": [before, after, 99]})
    fields = {"datasets": ("d0",), "other_dataset": "d1", "at_most": at_most}
    assert outcome(made, Check.UNCHANGED, **fields)[0] == ("reproduced" if holds else "differs")


@pytest.mark.parametrize(
    ("between", "verdict"),
    [
        ({"p": [2, 3]}, "reproduced"),
        ({"p": [1, 3]}, "differs"),
        ({"p": [2, 4]}, "differs"),
        ({"p": [2.2, 2.8]}, "not_comparable"),
        ({"q": [2, 3]}, "not_comparable"),
    ],
)
def test_throughout(between, verdict):
    values = {at_point(1, "other"): [0]}
    values |= {at_point(p): [3] for p in (5, 1, 2, 3, 4)}
    values |= {at_point(p, dataset="e"): [2 if p in (1, 4) else 3] for p in range(1, 6)}
    found = outcome(Made(COST, values), Check.THROUGHOUT, method="m", between=between, equals=3)
    assert found[0] == verdict
    assert found[1] == ("" if verdict == "not_comparable" else "from 2 to 3, from 5 to 5")


@pytest.mark.parametrize(
    ("values", "rows", "expected"),
    [
        ([0.5, 5], [10, 100], ("reproduced", "grows as n^1.00")),
        ([5, 5], [10, 100], ("reproduced", "grows as n^0.00")),
        ([1, 100, 10_000], [10, 100, 1000], ("differs", "grows as n^2.00")),
        ([0, 5], [10, 100], ("not_comparable", "")),
        ([1, 5], [10, 10], ("not_comparable", "")),
    ],
)
def test_growth(values, rows, expected):
    made = fixed(COST, {"m": values}, n_rows={f"d{at}": n for at, n in enumerate(rows)})
    assert outcome(made, Check.GROWTH, at_most=1) == expected


@pytest.mark.parametrize(
    ("runs", "verdict"),
    [([4, 4 + 1e-13], "reproduced"), ([4, 4, 4.001], "differs"), ([4], "not_comparable")],
)
def test_constant(runs, verdict):
    made = Made(COST, {cell("a"): [1, 1], cell("b"): runs})
    assert outcome(made, Check.CONSTANT)[0] == verdict
