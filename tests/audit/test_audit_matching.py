"""Matching, calibration and the choice of a protocol, on made-up scores."""

import numpy as np
import pytest

from replicate.analysis.audit.candidates import Field, Outcome, Reading, candidates_of
from replicate.analysis.audit.entries import Scoring, by_group, entries_of
from replicate.analysis.audit.judging import rulings_on
from replicate.analysis.audit.matching import NOISE, ROUNDING, SCALE, Aspect, Axis, matches_in
from replicate.analysis.audit.protocol import best_protocol
from replicate.analysis.audit.standing import contests_of, proposed_method
from replicate.analysis.audit.trials import Trial, hinted_settings
from replicate.analysis.settings_for_data import round_numbers
from replicate.published.paper import Name, PublishedCell

METRICS = ("ari", "rand")
SCORINGS = {name: Scoring((name,), -1, 1) for name in METRICS}


def entries_for(table, **more):
    cells = [
        PublishedCell("T", Name("d", "d"), Name(method), Name(metric, metric), value, **more)
        for method, values in table.items()
        for metric, value in zip(METRICS, values.split(), strict=False)
    ]
    return entries_of(cells, SCORINGS)


def fit(*scores, scale="none", stage=0):
    """A row of scores per run."""
    runs = len(scores)
    trial = Trial("d", scale, "m", "m", (("p", scores[0][0]),), random=runs > 1, stage=stage)
    return Outcome(trial, np.array(scores), tuple(range(runs)))


def searched(entries, outcomes):
    axes = {SCALE: ("none", "minmax"), ROUNDING: ("rounded", "cut off"), NOISE: ("",)}
    axes |= {Axis(Aspect.VARIANT, name): (name,) for name in METRICS}
    axes[Axis(Aspect.VERSION, "d")], fields = ("d",), {}
    for group, own in by_group(entries).items():
        if group.method in outcomes:
            axes[Axis(Aspect.MEANING, group.method)] = ("m",)
            readings = [Reading(entry.metric) for entry in own]
            found = [
                c for each in outcomes[group.method] for c in candidates_of(each, own, readings, 10)
            ]
            fields[group] = Field.of(own, readings, found, 1000)
    matches = {group: list(matches_in(field)) for group, field in fields.items()}
    return fields, matches, best_protocol(axes, matches)


def verdicts(table, outcomes, **more):
    rulings = rulings_on(*searched(entries_for(table, **more), outcomes))
    return [rulings[number].verdict for number in sorted(rulings)]


def grid(count=3000, metrics=1):
    values = np.random.default_rng(0).uniform(0.3, 0.9, (count, metrics))
    return [fit(row, stage=2) for row in values]


def test_few_digits_or_many_settings_make_a_match_weak():
    assert verdicts({"m": "0.7312"}, {"m": [fit([0.73124])]}) == ["reproduced"]
    assert verdicts({"m": "0.7"}, {"m": [fit([0.73124])]}) == ["consistent"]
    assert verdicts({"m": "0.7312"}, {"m": [*grid(), fit([0.73124], stage=2)]}) == ["consistent"]
    assert verdicts({"m": "0.7312"}, {"m": [*grid(), fit([0.73124])]}) == ["reproduced"]
    assert verdicts({"m": "0.7315"}, {"m": [fit([0.73124])]}) == ["differs"]


def test_a_second_metric_pins_the_partition():
    outcomes = {"m": [*grid(metrics=2), fit([0.73124, 0.88012], stage=2)]}
    assert verdicts({"m": "0.7312 0.8801"}, outcomes) == ["reproduced"] * 2


@pytest.mark.parametrize(("digits", "count"), [(2, 3), (3, 20), (4, 200), (4, 1000)])
def test_wrong_values_are_seldom_reproduced(digits, count):
    outcomes, rng = {"m": grid(count)}, np.random.default_rng(1)
    found = [verdicts({"m": f"{v:.{digits}f}"}, outcomes)[0] for v in rng.uniform(0.3, 0.9, 150)]
    assert found.count("reproduced") <= 0.05 * len(found)
    assert found.count("differs") < len(found)


def test_one_protocol_holds_for_the_table():
    def both(unscaled, scaled):
        return [fit([unscaled]), fit([scaled], scale="minmax")]

    outcomes = {"a": both(0.11, 0.5671), "b": both(0.22, 0.6782), "c": both(0.701, 0.74)}
    table = {"a": "0.5671", "b": "0.6782", "c": "0.7"}
    assert searched(entries_for(table), outcomes)[2].open[SCALE] == ["minmax"]
    outcomes["c"] = both(0.701, 0.9)
    assert verdicts(table, outcomes) == ["reproduced", "reproduced", "differs"]
    rulings = rulings_on(*searched(entries_for(table | {"c": "0.7010"}), outcomes))
    assert (rulings[2].verdict, rulings[2].departures) == ("reproduced", ((SCALE, "none"),))


def test_digits_may_be_cut_off():
    outcomes = {"a": [fit([0.56789])], "b": [fit([0.67896])]}
    protocol = searched(entries_for({"a": "0.567", "b": "0.678"}), outcomes)[2]
    assert protocol.choices[ROUNDING] == "cut off"


def test_a_stated_mean_has_a_narrower_range_than_a_run():
    runs = {"m": [fit(*np.linspace(0.5, 0.7, 100)[:, None])]}
    assert verdicts({"m": "0.6012"}, runs, spread="0.05") == ["consistent"]
    assert verdicts({"m": "0.6912"}, runs, spread="0.05") == ["differs"]
    assert verdicts({"m": "0.6912"}, runs) == ["consistent"]
    assert verdicts({"m": "0.7512"}, runs) == ["differs"]


def test_a_tuned_baseline_overtakes_but_a_lucky_run_does_not():
    entries = entries_for({"tuned": "0.50", "lucky": "0.50", "Ours": "0.80"})
    lucky = {"lucky": [fit([0.4], [0.4], [0.99])]}
    assert proposed_method(entries, known={"tuned", "lucky"}) == "Ours"
    for outcomes, lead in (lucky, 1), (lucky | {"tuned": [fit([0.5]), fit([0.85], stage=1)]}, -1):
        fields, _, protocol = searched(entries, outcomes)
        (contest,) = contests_of(entries, "Ours", fields, {"T": protocol})
        assert (contest.lead(contest.printed), contest.lead(contest.tuned)) == (1, lead)


def test_percentages_and_bare_ones_follow_their_column():
    entries = entries_for({"a": "73.12", "b": "0.85", "c": "100"})
    assert [entry.value for entry in entries] == pytest.approx([0.7312, 0.0085, 1])
    assert [entry.unit for entry in entries] == pytest.approx([1e-4] * 3)


def test_grids_and_hints():
    assert round_numbers(0.08, 0.3, [1, 1.5, 2, 8]) == [0.1, 0.2, 0.08, 0.15]
    defaults = {"eps": 0.5, "min_samples": 5}
    found = hinted_settings([("Par", "4/0.08")], list(defaults), defaults)
    assert list(found) == [{"eps": 0.08, "min_samples": 4}]
