"""Turn the labels that lead to a number into its data set, method, metric, k and statistic."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from replicate.published.interpreter.labels import is_known, read_label, without_statistic
from replicate.published.interpreter.layout import Axis, Entry, Level
from replicate.published.interpreter.roles import K_LABEL, Roles, labels_by_level
from replicate.published.names import Parameters, Role, Vocabulary, stated_parameters
from replicate.published.paper import Statistic
from replicate.published.spelling import bare, key
from replicate.published.values import is_missing
from replicate.published.words import (
    SCALINGS,
    hint_named,
    is_spread,
    is_statistic,
    is_summary,
    is_title,
    statistic_named,
)

_OTHER_LINKAGES = ("single", "complete")


class Kind(Enum):
    RESULT = auto()
    HINT = auto()  # such as n or a parameter
    SPREAD = auto()
    SUMMARY = auto()


@dataclass
class Coordinates:
    """All that the labels say about one entry."""

    entry: Entry
    kind: Kind = Kind.RESULT
    because: Level | None = None  # the level whose label makes it something other than a result
    names: dict[Role, str] = field(default_factory=dict)
    n_clusters: int | None = None
    statistic: Statistic | None = None
    percent: bool = False
    power: int = 0
    parameters: Parameters = ()
    hints: dict[str, str] = field(default_factory=dict)
    extras: dict[Level, str] = field(default_factory=dict)  # labels that have no role

    def set_aside(self, kind: Kind, level: Level) -> None:
        if self.kind is not Kind.SUMMARY:
            self.kind, self.because = kind, level

    @property
    def place(self) -> tuple[object, ...]:
        names = tuple(self.names.get(role) for role in Role)
        return names, self.n_clusters, self.statistic, self.parameters, self.hints.get("scale")


class CoordinateReader:
    def __init__(self, entries: Sequence[Entry], roles: Roles, vocabulary: Vocabulary) -> None:
        self.entries = entries
        self.roles = roles
        self.vocabulary = vocabulary
        self.levels = labels_by_level(entries)
        self.role_of = {level: role for role, level in roles.names.items()}

    def read(self) -> list[Coordinates]:
        found = [self._read(entry) for entry in self.entries]
        results = [each for each in found if each.kind is Kind.RESULT]
        counts = Counter(each.place for each in results)
        for each in results:
            self._join_extras(each, is_needed=counts[each.place] > 1)
        return found

    def _read(self, entry: Entry) -> Coordinates:
        at = Coordinates(entry)
        for level, printed in entry.labels.items():
            if level in self.roles.hints and not is_summary(printed):
                at.hints |= {} if is_missing(printed) else {self.roles.hints[level]: printed}
                continue
            label = read_label(printed)
            at.percent |= label.percent
            at.power += label.power
            at.statistic = label.statistic or at.statistic
            if key(bare(label.text)) and not self._heads_k(level):
                self._take(at, level, label.text)
        for level, text in list(at.extras.items()):
            for role in Role:  # headings of uneven depth put some names on another level
                if role not in at.names and self._can_stand_in(role, level, text):
                    at.names[role] = at.extras.pop(level)
                    break
        return at

    def _heads_k(self, level: Level) -> bool:
        """The heading "Number of clusters" over 10, 25 and 50."""
        is_above = any(k.axis is level.axis and k.depth == level.depth + 1 for k in self.roles.k)
        return is_above and all(map(hint_named, self.levels[level]))

    def _can_stand_in(self, role: Role, level: Level, text: str) -> bool:
        own = self.roles.names.get(role)
        is_beside = own is not None and own.axis is level.axis
        return is_beside or (role is Role.METRIC and is_known(role, text, self.vocabulary))

    def _take(self, at: Coordinates, level: Level, text: str) -> None:
        role = self.role_of.get(level)
        is_name = role is not None and self._is_name(role, level, text)
        stated, rest = stated_parameters(text)
        if level in self.roles.k and (count := K_LABEL.fullmatch(text)):
            at.n_clusters = int(count[1])
        elif role and is_name:
            self._take_name(at, level, role, text)
        elif is_spread(text):
            at.set_aside(Kind.SPREAD if role in (None, Role.METRIC) else Kind.SUMMARY, level)
        elif level in self.roles.statistics and is_statistic(text):
            self._take_statistic(at, level, text)
        elif hint_named(text):
            at.set_aside(Kind.HINT, level)
        elif is_summary(text):
            at.set_aside(Kind.SUMMARY, level)
        elif is_title(text) and (role is None or not key(text).startswith("baseline")):
            return
        elif role:
            self._take_name(at, level, role, text)
        elif SCALINGS.fullmatch(key(text)):
            at.hints["scale"] = text
        elif stated and not rest:
            at.parameters += stated
        else:
            at.extras[level] = text

    def _is_name(self, role: Role, level: Level, text: str) -> bool:
        """Whether it is a known name. A last "Average" is a summary, except among linkages."""
        if not self.vocabulary.knows(role, text):
            return False
        if role is not Role.METHOD or not is_summary(text):
            return True
        labels = list(self.levels[level])
        others = [self.vocabulary.find(role, each).ours for each in labels if each != text]
        later = labels[labels.index(text) + 1 :] if text in labels else []
        is_last = all(is_summary(each) for each in later)
        is_among_linkages = any(linkage in others for linkage in _OTHER_LINKAGES)
        is_taken = self.vocabulary.find(role, text).ours in others
        return not is_taken and (is_among_linkages or not is_last)

    def _take_name(self, at: Coordinates, level: Level, role: Role, text: str) -> None:
        name, statistic = without_statistic(role, text, self.vocabulary)
        if role is Role.METRIC and not statistic:
            name, statistic = self._variant_or_statistic(level, text)
        at.names[role] = name
        if statistic:
            self._take_statistic(at, level, statistic)

    def _variant_or_statistic(self, level: Level, text: str) -> tuple[str, str]:
        """ "NMI (max)" is a variant of NMI, but beside "NMI (mean)" it is the best run."""
        extreme = re.fullmatch(r"(.+?)[ _(]+(max|min)\)?", text, re.I)
        siblings = (read_label(each).text for each in self.levels[level])
        has_statistics = extreme and any(
            without_statistic(Role.METRIC, each, self.vocabulary)[1] for each in siblings
        )
        return (extreme[1], extreme[2]) if extreme and has_statistics else (text, "")

    def _take_statistic(self, at: Coordinates, level: Level, word: str) -> None:
        if statistic := statistic_named(word):
            at.statistic = statistic
        else:
            at.set_aside(Kind.SPREAD if is_spread(word) else Kind.SUMMARY, level)

    def _join_extras(self, at: Coordinates, is_needed: bool) -> None:
        """A label without a role is part of the nearest name, unless it only groups names."""
        for level, text in at.extras.items():
            beside = [
                (role, own)
                for role, own in self.roles.names.items()
                if own.axis is level.axis and role in at.names
            ]
            if not beside:
                continue
            role, own = min(beside, key=lambda pair: abs(pair[1].depth - level.depth))
            is_inner = level.depth > own.depth
            joined = f"{at.names[role]} {text}" if is_inner else f"{text} {at.names[role]}"
            is_second_line = is_inner and level.axis is Axis.COLUMNS
            if is_needed or is_second_line or self.vocabulary.knows(role, joined):
                at.names[role] = joined
