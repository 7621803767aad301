"""How far a proof counts, given what the paper states. None: it has nothing to say."""

from replicate.audit.checks.finding import Facts, Level
from replicate.audit.groups import Group
from replicate.config.specs import NoiseRule


def level_on_all_rows(group: Group, facts: Facts) -> Level | None:
    """For a proof that takes the data as we know it, with every row scored."""
    if not group.class_sizes or group.marks_noise:
        return None
    stated = (s.value for s in facts.paper.statements if s.topic == "noise")
    inferred = (choice.inferred for choice in facts.choices if choice.scope == group.scope)
    is_among_density_methods = any(g.marks_noise for g in facts.groups if g.scope == group.scope)
    may_have_noise = is_among_density_methods or NoiseRule.DROPPED in (*stated, *inferred)
    may_drop_rows = may_have_noise and not group.methods
    return Level.QUESTION if may_drop_rows else Level.PROVEN


def level_on_one_run(group: Group, facts: Facts) -> Level | None:
    """For a proof that also takes the values for the scores of one run, and not for means."""
    level = level_on_all_rows(group, facts)
    if group.is_one_run or level is None:
        return level
    is_random = any(method.random for method in group.methods)
    return None if group.is_average or (is_random and not group.cell.statistic) else Level.QUESTION
