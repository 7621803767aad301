"""Matching, calibration, the choice of a protocol and the schedule, on made-up runs."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from made_papers import cell, subjects

from replicate.audit.explanations import Status, explanations, statuses
from replicate.audit.groups import groups_of
from replicate.audit.matching import hits_in, intervals_of, pairs_of, readings_of
from replicate.audit.protocol import AXES, best_protocol, head_starts
from replicate.audit.schedule import Budget, next_round, wanted
from replicate.audit.trials import hinted_settings
from replicate.published.paper import Paper

METRICS = ("ari", "rand")
PLACE = {"pca": "None", "distance": "euclidean", "meaning": "m", "version": "wdbc"}


def fit(*scores, scale="none", stage=0):
    """One cell, with a row of scores per run."""
    place = PLACE | {"scale": scale, "stage": stage, "is_random": len(scores) > 1, "point": 0}
    return [
        place | {"repeat": repeat} | dict(zip(METRICS, values, strict=False))
        for repeat, values in enumerate(scores)
    ]


@cache
def grid(count=3000, metrics=1):
    return [
        fit(row, stage=2) for row in np.random.default_rng(0).uniform(0.3, 0.9, (count, metrics))
    ]


def searched(table, cells_by_method, stated=None, **more):
    """`table` has each method's printed values, with spaces between."""
    cells = [
        cell("wdbc", method, metric, value, **more)
        for method, values in table.items()
        for metric, value in zip(METRICS, values.split(), strict=False)
    ]
    groups = groups_of(Paper(tuple(cells), ()), subjects())
    runs = pd.DataFrame(
        run | {"table": str(group.id), "cell": str(number), "status": "ok", "n_clusters": 2}
        for group in groups
        for number, runs in enumerate(cells_by_method[group.cell.method.printed[0]])
        for run in runs
    )
    readings, intervals = readings_of(groups, subjects()), intervals_of(groups)
    values = readings.drop_duplicates("position").set_index("position")
    of_trials = values.reset_index().merge(pd.Series(["none", "minmax"], name="scale"), how="cross")
    options = of_trials.assign(**PLACE).merge(intervals, on="position")
    said = {"scale": pd.Series(stated, values.index)}
    starts = {axis: head_starts(options, axis, said.get(axis, {})) for axis in AXES}
    pairs = pairs_of(runs, readings)
    hits = hits_in(pairs, intervals)
    return pairs, hits, best_protocol(hits, values, starts)


def outcomes(table, cells_by_method, **more):
    found = explanations(*searched(table, cells_by_method, **more)).sort_index()
    return np.select([found["is_firm"], found["is_hit"]], ["firm", "weak"], "none").tolist()


def test_few_digits_or_many_settings_make_a_match_weak():
    assert outcomes({"M": "0.7312"}, {"M": [fit([0.73124])]}) == ["firm"]
    assert outcomes({"M": "0.7"}, {"M": [fit([0.73124])]}) == ["weak"]
    assert outcomes({"M": "0.7312"}, {"M": [*grid(), fit([0.73124], stage=2)]}) == ["weak"]
    assert outcomes({"M": "0.7312"}, {"M": [*grid(), fit([0.73124])]}) == ["firm"]
    assert outcomes({"M": "0.7315"}, {"M": [fit([0.73124])]}) == ["none"]


def test_a_second_metric_pins_the_partition():
    cells = {"M": [*grid(metrics=2), fit([0.73124, 0.88012], stage=2)]}
    assert outcomes({"M": "0.7312 0.8801"}, cells) == ["firm"] * 2


@pytest.mark.parametrize(("digits", "count"), [(2, 3), (3, 20), (4, 200)])
def test_wrong_values_are_seldom_firm(digits, count):
    values = np.random.default_rng(1).uniform(0.3, 0.9, 150)
    table = {f"M{at}": f"{value:.{digits}f}" for at, value in enumerate(values)}
    found = outcomes(table, {"M": grid(count)})
    assert found.count("firm") <= 0.05 * len(found) and found.count("none") < len(found)


def test_one_protocol_holds_for_the_table():
    def both(unscaled, scaled):
        return [fit([unscaled]), fit([scaled], scale="minmax")]

    cells = {"A": both(0.11, 0.5671), "B": both(0.22, 0.6782), "C": both(0.701, 0.9)}
    table = {"A": "0.5671", "B": "0.6782", "C": "0.7"}
    protocol = searched(table, cells)[2]
    assert set(protocol.choices["scale"]) == {"minmax"} and protocol.is_firm["scale"].all()
    assert outcomes(table, cells) == ["firm", "firm", "none"]
    departing = explanations(*searched(table | {"C": "0.7010"}, cells)).loc[2]
    assert (departing["is_firm"], departing["departures"]) == (True, ["scale"])


def test_what_is_stated_leads_until_the_values_say_otherwise():
    same, other = [fit([0.5671]), fit([0.5671], scale="minmax")], [fit([0.5671])]
    for cells, leader in (same, "minmax"), (other, "none"):
        assert searched({"A": "0.5671"}, {"A": cells}, "minmax")[2].choices["scale"][0] == leader


@pytest.mark.parametrize(
    ("table", "rounding"), [("0.567 0.678", "cut off"), ("0.535 0.622", "rounded up")]
)
def test_digits_may_be_cut_off_or_rounded_up(table, rounding):
    cells = {"A": [fit([0.56789, 0.67896]), fit([0.5341, 0.6212])]}
    assert searched({"A": table}, cells)[2].choices["rounding"][0] == rounding


def test_a_stated_mean_has_a_narrower_range_than_a_run():
    runs = {"M": [fit(*np.linspace(0.5, 0.7, 100)[:, None])]}
    assert outcomes({"M": "0.6012"}, runs, spread="0.05") == ["weak"]
    assert outcomes({"M": "0.6912"}, runs, spread="0.05") == ["none"]
    assert outcomes({"M": "0.6912"}, runs) == ["weak"]
    assert outcomes({"M": "0.7512"}, runs) == ["none"]


def test_the_order_of_the_trials():
    cells = {"A": [fit([0.5671])], "B": [fit([0.6782])], "C": [fit([0.1])], "D": [fit([0.2])]}
    _, hits, protocol = searched({"A": "0.5671", "B": "0.6782", "C": "0.9", "D": "0.9"}, cells)
    groups = statuses(hits, protocol).reindex(range(4)).fillna({"status": Status.UNEXPLAINED})
    groups = groups.assign(spent=[1, 1, 1, 60], is_baseline=[True, False, False, False])
    in_order = {
        "coarse": (2, "none", 1),
        "to tune": (0, "none", 1),
        "fine": (2, "none", 2),
        "has had its share": (3, "none", 1),
        "ruled out": (2, "minmax", 0),
    }
    never = {"settled": (1, "none", 1), "fine, to tune": (0, "none", 2), "both": (2, "minmax", 2)}
    waiting = pd.DataFrame(never | dict(reversed(in_order.items())), ["group", "scale", "stage"]).T
    waiting, done = waiting.infer_objects().assign(seconds=1.0, is_usual=True), []
    while len(chosen := next_round(wanted(waiting, groups, protocol), groups, Budget(100, 100))):
        done += list(chosen.index)
        waiting = waiting.drop(chosen.index)
    assert done == list(in_order)
    late = wanted(waiting.assign(group=2, stage=1), groups, protocol)
    assert len(late) and next_round(late, groups, Budget(63.5, 63.5)).empty


def test_numbers_beside_a_result_are_read_as_parameters():
    given = {"eps": 0.5, "min_samples": 5}
    assert list(hinted_settings({"Par": "4/0.08"}, list(given), given, 150)) == [
        {"eps": 0.08, "min_samples": 4}
    ]
    assert not list(hinted_settings({"Par": "5000000"}, ["min_samples"], given, 150))
