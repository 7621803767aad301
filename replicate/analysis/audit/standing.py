"""Whether the paper's own method still wins once each baseline is tuned per data set."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from replicate.analysis.audit.candidates import Field
from replicate.analysis.audit.entries import Entry, Group
from replicate.analysis.audit.matching import NOISE, allowed_rows, variant_axis
from replicate.analysis.audit.protocol import TableProtocol
from replicate.analysis.audit.trials import Trial
from replicate.analysis.comparing import grouped
from replicate.config.specs import NoiseRule
from replicate.published.paper import Statistic
from replicate.published.spelling import is_marked_ours
from replicate.published.words import is_own_method


class Rival(NamedTuple):
    entry: Entry  # its printed cell
    value: float
    trial: Trial | None = None  # that does better than its printed value, if one does


class Contest(NamedTuple):
    """The paper's method against the best other one, on one data set by one metric."""

    own: Entry
    printed: Rival
    tuned: Rival

    def lead(self, rival: Rival) -> int:
        """1 for a win, 0 for a tie at the digits printed, and -1 for a loss."""
        ahead = _sign(self.own) * (self.own.value - rival.value) / self.own.unit
        return 0 if abs(ahead) <= 0.5 else int(np.sign(ahead))


def _sign(entry: Entry) -> int:
    return 1 if entry.scoring.higher_is_better else -1


def _lines(entries: Sequence[Entry]) -> list[list[Entry]]:
    """The sets of cells that the table compares."""
    ranked = [entry for entry in entries if entry.scoring.higher_is_better is not None]

    def line_of(entry: Entry) -> object:
        group = entry.group
        return group.scope, group.dataset, group.n_clusters, group.statistic, entry.metric

    return list(grouped(ranked, line_of).values())


def proposed_method(entries: Sequence[Entry], known: Collection[str]) -> str | None:
    """The one called ours; else the one that wins most, preferably of those that we lack."""
    printed = {entry.group.method: entry.cell.method.printed for entry in entries}
    marked = [name for name, text in printed.items() if is_own_method(text) or is_marked_ours(text)]
    lacking = [name for name in printed if name not in known]
    at_an_end = [name for name in lacking if name in (next(iter(printed)), next(reversed(printed)))]
    contenders = marked or at_an_end or lacking or list(printed)
    wins: Counter[str] = Counter()
    for line in _lines(entries):
        best = max(_sign(entry) * entry.value for entry in line)
        wins.update({each.group.method for each in line if _sign(each) * each.value == best})
    # Papers put their own method last more often than first.
    return max(reversed(contenders), key=wins.__getitem__) if len(printed) > 1 else None


def is_variant_of(proposed: str, method: str) -> bool:
    """ "ITM" and "ITM ID" are both a paper's own, but "kernel k-means" is no "kernel k-groups"."""
    first_words = {re.split(r"[ _(]", name)[0] for name in (proposed, method)}
    shares_acronym = len(first_words) == 1 and re.fullmatch(r"[A-Z]{3,}", first_words.pop())
    return method == proposed or bool(shares_acronym)


def _tuned(entry: Entry, field: Field | None, protocol: TableProtocol | None) -> Rival:
    """A random method is tuned by its mean, never by its luckiest run."""
    if field is None or protocol is None or not entry.scoring.uses_classes:
        return Rival(entry, entry.value)
    noise = protocol.choices[NOISE]
    variant = protocol.choices[variant_axis(entry)]
    # Were noise dropped, a method could be tuned to score 1 by calling most rows noise.
    column = field.column(variant, "" if noise == NoiseRule.DROPPED else noise)
    fair = (Statistic.MEAN, entry.group.statistic or Statistic.MEAN)
    is_fair = [
        (not each.trial.random or each.statistic in fair)
        and not (each.trial.finds_k and variant in entry.scoring.rising_with_k)
        for each in field.candidates
    ]
    rows = np.flatnonzero(allowed_rows(field, protocol.leading) & np.array(is_fair, np.bool_))
    gains = np.nan_to_num(_sign(entry) * (field.values[rows, column] - entry.value), nan=0.0)
    if not len(rows) or gains.max() <= entry.unit:
        return Rival(entry, entry.value)
    best = field.candidates[rows[gains.argmax()]]
    return Rival(entry, float(best.value[column]), best.trial)


def contests_of(
    entries: Sequence[Entry],
    proposed: str,
    fields: Mapping[Group, Field],
    protocols: Mapping[str, TableProtocol],
) -> list[Contest]:
    contests = []
    for line in _lines(entries):
        own = [entry for entry in line if is_variant_of(proposed, entry.group.method)]
        others = [entry for entry in line if entry not in own]
        if own and others:
            sign, protocol = _sign(line[0]), protocols.get(line[0].group.scope)
            printed = [Rival(entry, entry.value) for entry in others]
            tuned = [_tuned(entry, fields.get(entry.group), protocol) for entry in others]
            best = (max(each, key=lambda rival: sign * rival.value) for each in (printed, tuned))
            contests.append(Contest(max(own, key=lambda entry: sign * entry.value), *best))
    return contests
