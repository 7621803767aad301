"""Work out what each level of a table holds: data sets, methods, metrics, k or statistics."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from replicate.published.interpreter.labels import halves, is_aside, is_known, read_label, roles_of
from replicate.published.interpreter.layout import Axis, Entry, Level
from replicate.published.names import Role, Vocabulary
from replicate.published.spelling import key
from replicate.published.values import is_entry
from replicate.published.words import (
    COUNTS,
    SCALINGS,
    hint_named,
    is_statistic,
    is_title,
    titled_roles,
)

K_LABEL = re.compile(r"(?:[kK] ?= ?)?([1-9]\d{0,6})(?: clusters)?")
# The evidence that a level has a role is the share of its labels that are known names, plus:
_TITLE_EVIDENCE = 0.3
_LEAST_SHARE_OF_METRICS = 0.3  # metrics are rarely unknown, and "AR" is also a data set
# What it costs to leave a role to something other than a level.
FROM_CAPTION, FROM_USER, FROM_NOWHERE = 0.0, 0.05, 0.6
_PRIOR = {Role.METHOD: 0.003, Role.DATASET: 0.002, Role.METRIC: 0.001}  # settles ties
_MOST_LEVELS = 8


@dataclass(frozen=True)
class Roles:
    names: dict[Role, Level]
    statistics: frozenset[Level]
    k: frozenset[Level]
    hints: dict[Level, str]
    evidence: dict[Role, float]  # 0 where a level got its role only because no other fitted


def labels_by_level(entries: Iterable[Entry]) -> dict[Level, Counter[str]]:
    levels: dict[Level, Counter[str]] = {}
    for entry in entries:
        for level, text in entry.labels.items():
            levels.setdefault(level, Counter())[text] += 1
    return levels


def split_levels(entries: Sequence[Entry], vocabulary: Vocabulary) -> list[Entry]:
    """Make two levels of one whose labels hold two names, such as "k-means ARI"."""
    splits = {
        level: _split_labels([text for text in labels if not is_aside(text)], vocabulary)
        for level, labels in labels_by_level(entries).items()
    }
    result = []
    for entry in entries:
        labels = dict(entry.labels)
        for level, text in entry.labels.items():
            if text in splits[level]:
                affix, labels[level] = splits[level][text]
                labels[Level(level.axis, level.depth + 0.5)] = affix
        result.append(replace(entry, labels=labels))
    return result


def _split_labels(labels: Sequence[str], vocabulary: Vocabulary) -> dict[str, tuple[str, str]]:
    unknown = [text for text in labels if not roles_of(text, vocabulary)]
    if 2 * len(unknown) <= len(labels):
        return {}
    for role in Role.METRIC, Role.DATASET:
        splits = {}
        for text in unknown:
            cuts = [cut for cut in halves(text) if is_known(role, cut[0], vocabulary)]
            if cuts:
                splits[text] = max(cuts, key=lambda cut: len(cut[0]))
        is_two_roles = any(roles_of(rest, vocabulary) - {role} for _, rest in splits.values())
        parts = [part for cut in splits.values() for part in cut]
        is_a_pattern = len(set(parts)) < len(parts)  # unlike the lone method "DPC-CE"
        if is_two_roles and is_a_pattern and 2 * len(splits) > len(labels):
            return splits
    return {}


def _title_role(level: Level, levels: Mapping[Level, Counter[str]]) -> Role | None:
    titles = titled_roles(level.title)
    if level.axis is Axis.ROWS:
        return titles[0] if titles else None
    above = [text for each in levels if _is_just_above(each, level) for text in levels[each]]
    spanning = [role for text in above for role in titled_roles(text)]
    if spanning and is_title(above[0]):
        return spanning[0]
    return titles[-1] if titles else None


def _is_just_above(upper: Level, lower: Level) -> bool:
    return upper.axis is lower.axis and upper.depth == lower.depth - 1


def _holds_k(level: Level, levels: Mapping[Level, Counter[str]]) -> bool:
    labels = [text for text in levels[level] if not is_aside(text)]
    if not labels or not all(K_LABEL.fullmatch(text) for text in labels):
        return False
    above = [text for each in levels if _is_just_above(each, level) for text in levels[each]]
    titles = [*re.split(r"[\\/]", level.title), *(above if level.axis is Axis.COLUMNS else ())]
    return not labels[0].isdigit() or "k" in map(hint_named, map(str.strip, titles))


def _are_numbers(labels: Counter[str]) -> bool:
    return 2 * sum(text[0].isdigit() or is_entry(text) for text in labels) > len(labels)


def _tells_apart(level: Level, entries: Sequence[Entry], hints: Container[Level]) -> bool:
    """Whether some entries differ in nothing but their label at this level."""
    seen: dict[frozenset[tuple[Level, str]], str | None] = {}
    for entry in entries:
        others = frozenset(
            (each, text)
            for each, text in entry.labels.items()
            if each != level and each not in hints
        )
        if seen.setdefault(others, entry.labels.get(level)) != entry.labels.get(level):
            return True
    return False


def _could_be_name(text: str) -> bool:
    return not (is_title(text) or is_aside(text) or SCALINGS.fullmatch(key(text)))


def _share_known(role: Role, labels: Counter[str], vocabulary: Vocabulary) -> float:
    names = [text for text in labels if _could_be_name(text)]
    share = sum(is_known(role, text, vocabulary) for text in names) / max(len(names), 1)
    return 0 if role is Role.METRIC and share < _LEAST_SHARE_OF_METRICS else share


def assign_roles(
    entries: Sequence[Entry], costs: Mapping[Role, float], vocabulary: Vocabulary
) -> Roles:
    """The assignment with the most evidence. `costs` says where else each role could come from."""
    levels = labels_by_level(entries)
    k = frozenset(level for level in levels if _holds_k(level, levels))
    hints = {
        level: hint
        for level in levels
        if level.axis is Axis.ROWS
        and level not in k
        and (hint := hint_named(level.title))
        and (hint not in COUNTS or _are_numbers(levels[level]))  # "Instance" can head data sets
    }
    statistics = frozenset(
        level
        for level, labels in levels.items()
        if 2 * sum(is_statistic(read_label(text).text) for text in labels) > len(labels)
    )
    free = [level for level in levels if level not in {*k, *hints, *statistics}][-_MOST_LEVELS:]
    evidence: dict[Role, dict[Level, float]] = {role: {} for role in Role}
    for level in free:
        labels = levels[level]
        names = [text for text in labels if _could_be_name(text)]
        covered = labels.total() / len(entries)
        could_be_any = len(names) > 1 and _tells_apart(level, entries, hints)
        is_one_heading = len(names) == 1 and level.axis is not Axis.SECTIONS
        for role in Role:
            found = _share_known(role, labels, vocabulary) * covered
            found += _TITLE_EVIDENCE if names and _title_role(level, levels) is role else 0
            is_needed = costs[role] > (FROM_CAPTION if could_be_any else FROM_USER)
            if found or (is_needed and (could_be_any or is_one_heading)):
                evidence[role][level] = found

    def score(choice: Mapping[Role, Level]) -> float:
        given = sum(evidence[role][level] + _PRIOR[role] for role, level in choice.items())
        return given - sum(costs[role] for role in Role if role not in choice)

    choices = [
        {role: level for role, level in zip(Role, chosen, strict=True) if level}
        for chosen in product(*([None, *evidence[role]] for role in Role))
    ]
    allowed = [
        choice
        for choice in choices
        if len(set(choice.values())) == len(choice)
        and sum(not evidence[role][level] for role, level in choice.items())
        <= 1  # or it is a guess
    ]
    best = max(allowed, key=score)
    return Roles(best, statistics, k, hints, {role: evidence[role][best[role]] for role in best})
