"""Choose among the settings that tuning tried."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from replicate.analysis.comparing import as_cost
from replicate.config.specs import TRIAL, Metric
from replicate.runs.batch import NOISE_SHARE
from replicate.runs.frame import Status

MOST_NOISE = 10  # percent; an index that skips noise is otherwise won by keeping a few tight rows
_PROBLEM = ["dataset", "setting", "n_clusters", "method_label"]
_FAULTS = ["has_failed", "has_no_value", "is_too_noisy", "cost"]  # the gravest first


def _trials(runs: pd.DataFrame, criterion: Metric) -> pd.DataFrame:
    """A row per cell, with what speaks against its setting."""
    costs = as_cost(criterion, 1) * runs.get(criterion.name, default=np.nan)
    by_cell = runs.assign(cost=costs, has_failed=runs["status"] == Status.FAILED.value).groupby(
        "cell", sort=False
    )
    trials = by_cell[[*_PROBLEM, TRIAL]].first().join(by_cell[["cost", NOISE_SHARE]].mean())
    return trials.assign(
        has_failed=by_cell["has_failed"].any(),
        has_no_value=trials["cost"].isna(),
        is_too_noisy=(trials[NOISE_SHARE] > MOST_NOISE) & criterion.skips_noise,
    )


def _judged_elsewhere(
    trials: pd.DataFrame, criterion: Metric, tuned_on: Sequence[str]
) -> pd.DataFrame:
    """The trials of the other data sets, each with its setting's faults on the tuning sets."""
    is_tuning = trials["dataset"].isin(tuned_on)
    tuning, setting = trials[is_tuning], ["method_label", TRIAL]
    if criterion.decimals is None:  # SSE has no common scale across data sets
        scale = tuning["cost"].abs().groupby(tuning["dataset"]).transform("median")
        tuning = tuning.assign(cost=tuning["cost"] / scale)
    faults = tuning.groupby(setting)[_FAULTS].mean()
    return trials[~is_tuning].drop(columns=_FAULTS).join(faults, on=setting)


def tuned_runs(runs: pd.DataFrame, criterion: Metric, tuned_on: Sequence[str] = ()) -> pd.DataFrame:
    """For each method on each problem, the runs of the setting with the best mean.

    Among equals it is the earliest. With `tuned_on`, the mean is over those data sets alone.
    """
    if runs.empty:
        return runs
    trials = _trials(runs, criterion)
    if tuned_on:
        trials = _judged_elsewhere(trials, criterion, tuned_on)
    chosen = trials.sort_values(_FAULTS, kind="stable").drop_duplicates(_PROBLEM)
    return runs[runs["cell"].isin(chosen.index)]
