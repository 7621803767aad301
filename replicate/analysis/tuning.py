"""Choose among the settings that tuning tried."""

import numpy as np
import pandas as pd

from replicate.config.specs import TRIAL, Better, Metric
from replicate.runs.batch import NOISE_SHARE
from replicate.runs.frame import Status

MOST_NOISE = 10  # percent; an index that skips noise is otherwise won by keeping a few tight rows
_PROBLEM = ["dataset", "setting", "n_clusters", "method_label"]


def tuned_runs(runs: pd.DataFrame, criterion: Metric) -> pd.DataFrame:
    """Of each repeat's trials, the best by the criterion, and the earliest among equals.

    So every value is the best of equally many runs. The chosen runs of a method on a problem
    count as one cell, whose `trial` is the setting that was chosen most often.
    """
    if runs.empty:
        return runs
    values = runs[criterion.name].to_numpy() if criterion.name in runs else np.zeros(len(runs))
    costs = values if criterion.better is Better.LOWER else -values
    is_too_noisy = (runs[NOISE_SHARE].to_numpy() > MOST_NOISE) & criterion.skips_noise
    has_failed = runs["status"].to_numpy() == Status.FAILED.value
    problems = runs.groupby(_PROBLEM, sort=False, dropna=False)
    problem = problems.ngroup().to_numpy()
    best_first = np.lexsort((costs, is_too_noisy, np.isnan(costs), has_failed, problem))
    ordered = runs.assign(cell=problems["cell"].transform("first")).iloc[best_first]
    chosen = ordered.drop_duplicates(["cell", "repeat"])
    usual = chosen.groupby("cell")[TRIAL].transform(lambda trials: trials.mode().iloc[0])
    return chosen.assign(**{TRIAL: usual})
