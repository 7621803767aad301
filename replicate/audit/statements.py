"""The protocol that a paper states."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from replicate.audit.groups import Group
from replicate.audit.protocol import AXES
from replicate.config.preparation import PREPARATION_KEYS, Preparation
from replicate.config.specs import DISTANCES, NoiseRule
from replicate.published.paper import Paper, Statement, Topic

# What a label over a block of results says. "Normalised" may mean either scaling.
_LABELS = {
    "none": r"raw|original|(un|non|without)-? ?(scal|normal|standard)",
    "zscore": r"z-? ?scor|standardi",
    "minmax": r"min\W*max",
}


def setting_in(statement: Statement) -> Any:
    """Its value as a config has it. None if no config could."""
    axis, value = str(statement.topic), statement.value
    if axis not in PREPARATION_KEYS:
        if value == NoiseRule.CLUSTER:
            return ""  # as the metrics of the classes count it anyway
        return value if value in (*DISTANCES, *NoiseRule) else None
    with suppress(ValueError):
        setting: Any = json.loads(value) if value[:1].isdigit() else value
        Preparation(**{axis: setting})
        return setting
    return None


def statements_by_scope(paper: Paper, groups: Sequence[Group]) -> dict[str, dict[str, Statement]]:
    """By scope and axis. A label over a block comes first, then a caption, then the text."""
    usable = [
        statement
        for statement in reversed(paper.statements)
        if statement.topic in AXES and not statement.subject and setting_in(statement) is not None
    ]
    found = {group.scope: {str(s.topic): s for s in usable if not s.table} for group in groups}
    for group in groups:
        found[group.scope] |= {str(s.topic): s for s in usable if s.table == group.cell.table}
        if label := dict(group.cell.hints).get("scale"):
            found[group.scope].pop("scale", None)
            for scale in (s for s, words in _LABELS.items() if re.match(words, label, re.I)):
                found[group.scope]["scale"] = Statement(Topic.SCALE, scale, label)
    return found
