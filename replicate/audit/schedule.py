"""What the search tries next.

The quick defaults run under every protocol. Then each group that has had no run gets one. The
other trials go in this order:

1. those under a protocol that is still open, before those under one that is ruled out;
2. those of groups that have not had their share of the budget;
3. the earlier stage;
4. those under the leading protocol, and for explaining rather than tuning;
5. the cheaper one.
"""

from typing import NamedTuple

import pandas as pd

from replicate.audit.explanations import Status
from replicate.audit.protocol import Protocol, allows

QUICK_SECONDS = 0.25
LAST_COARSE_STAGE = 1  # later ones are not used to tune, nor under a protocol that is ruled out
_SECONDS_PER_VALUE, _LEAST_SECONDS, _MOST_SECONDS = 0.5, 45.0, 120.0
_SHARES_PER_GROUP = 2  # most groups need far less than an equal share
_ROUNDS = 12  # at least; the protocol is chosen anew after each
_FEWEST_TRIALS = 3  # in a budget: a long trial's estimate may be several times too low


class Budget(NamedTuple):
    """In the rough seconds of the methods' searches."""

    total: float
    for_first_runs: float  # what the groups' first runs may take, even beyond the total

    @property
    def for_the_judge(self) -> float:
        """For the further runs that it takes to call a value different."""
        return self.total / 3


def budget_for(n_values: int, effort: float) -> Budget:
    seconds = min(max(_SECONDS_PER_VALUE * n_values, _LEAST_SECONDS), _MOST_SECONDS)
    return Budget(effort * seconds, effort * _MOST_SECONDS)


def wanted(waiting: pd.DataFrame, groups: pd.DataFrame, protocol: Protocol) -> pd.DataFrame:
    """The trials that could still change anything, with the columns that order them.

    `groups` has `status`, `last_stage`, `spent` and `is_baseline` by group.
    """
    trials = waiting.join(groups, on="group")
    is_open = allows(protocol.open, trials, key="group")
    is_leading = allows(protocol.leading, trials, key="group") & trials["is_usual"]
    is_coarse = trials["stage"] <= LAST_COARSE_STAGE
    is_unexplained = (trials["status"] == Status.UNEXPLAINED) & (is_open | is_coarse)
    is_weak = (
        (trials["status"] == Status.WEAK) & is_open & (trials["stage"] <= trials["last_stage"])
    )
    is_to_tune = trials["is_baseline"] & is_leading & is_coarse
    trials = trials.assign(
        is_ruled_out=~is_open,
        is_to_explain=is_unexplained | is_weak,
        is_second_choice=~(is_leading & (is_unexplained | is_weak)),
    )
    return trials[trials["is_to_explain"] | is_to_tune]


def next_round(trials: pd.DataFrame, groups: pd.DataFrame, budget: Budget) -> pd.DataFrame:
    """Of the wanted trials, those to run now. None are left when the search is over."""
    spent = groups["spent"].sum()
    trials = trials[trials["seconds"] <= budget.total / _FEWEST_TRIALS]
    defaults = trials[(trials["stage"] == 0) & (trials["spent"] == 0)]
    quick = defaults[defaults["seconds"] <= QUICK_SECONDS].sort_values("seconds", kind="stable")
    quick = quick[spent + quick["seconds"].cumsum() <= budget.total / 2]
    if not spent and len(quick):
        return quick
    first_runs = defaults.sort_values(["is_second_choice", "seconds"], kind="stable")
    first_runs = first_runs.drop_duplicates("group").sort_values("seconds", kind="stable")
    first_runs = first_runs[spent + first_runs["seconds"].cumsum() <= max(budget)]
    if len(first_runs):
        return first_runs
    trials = trials[spent + trials["seconds"] <= budget.total]
    share = _SHARES_PER_GROUP * budget.total / len(groups)
    trials = trials.assign(has_had_share=trials["spent"] + trials["seconds"] > share)
    order = ["is_ruled_out", "has_had_share", "stage", "is_second_choice"]
    trials = trials.sort_values([*order, "seconds"], kind="stable")
    foremost = trials[(trials[order] == trials[order].head(1).to_numpy()).all(axis=1)]
    before = foremost["seconds"].cumsum() - foremost["seconds"]
    fits_round = before < budget.total / _ROUNDS
    return foremost[fits_round & (spent + before + foremost["seconds"] <= budget.total)]
