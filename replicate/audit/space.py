"""All that a search could try and could find, as frames."""

from collections.abc import Iterable, Mapping, Sequence

import pandas as pd

from replicate.audit.groups import Group
from replicate.audit.matching import intervals_of, readings_of
from replicate.audit.protocol import AXES, head_starts
from replicate.audit.statements import setting_in
from replicate.audit.subjects import Subjects
from replicate.audit.trials import STAGE, TRIAL_AXES, Trial, TrialMaker, option_of
from replicate.config.specs import Parameters
from replicate.published.paper import Statement


def trials_frame(trials: Iterable[Trial]) -> pd.DataFrame:
    rows = [trial._asdict() | dict(trial.cell.coordinates) for trial in trials]
    frame = pd.DataFrame(rows, columns=[*Trial._fields, *TRIAL_AXES, STAGE])
    return frame.assign(**{STAGE: frame[STAGE] + frame["delay"]})


class Space:
    def __init__(
        self,
        groups: Sequence[Group],
        statements: Mapping[str, Mapping[str, Statement]],
        subjects: Subjects,
    ) -> None:
        """`groups` have only values that can be rerun. `statements` are by scope and axis."""
        self.statements = statements
        stated = {
            scope: {axis: setting_in(statement) for axis, statement in own.items()}
            for scope, own in statements.items()
        }
        self.subjects, self.maker = subjects, TrialMaker(subjects)
        self.groups = {group.id: group for group in groups}
        trials = [t for group in groups for t in self.maker.trials_for(group, stated[group.scope])]
        self.trials = trials_frame(trials).astype(dict.fromkeys(TRIAL_AXES, "category"))
        self.categories = self.trials.dtypes[list(TRIAL_AXES)].to_dict()
        self.readings, self.intervals = readings_of(groups, subjects), intervals_of(groups)
        self.values = self.readings.drop_duplicates("position").set_index("position")
        self.starts = {axis: self._head_starts(axis, stated) for axis in AXES}

    def _head_starts(self, axis: str, stated: Mapping[str, Parameters]) -> pd.DataFrame:
        if axis in TRIAL_AXES:
            of_groups = self.trials[["group", axis]].drop_duplicates()
            options = self.values["group"].reset_index().merge(of_groups, on="group")
        else:
            options = self.intervals if axis in self.intervals else self.readings
        by_scope = {scope: option_of(own[axis]) for scope, own in stated.items() if axis in own}
        return head_starts(options, axis, self.values["scope"].map(by_scope)).loc[self.values.index]
