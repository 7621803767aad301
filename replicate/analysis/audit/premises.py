"""Decide which proofs a table allows.

A mean of runs fails a test of whole counts, and so does a score on other data or without the noise
rows. None of that is an error. So a proof stands only where neither the table's words, nor the
method's nature, nor the cells around it point to such a cause.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from replicate.analysis.audit.arithmetic import (
    ClassSizes,
    Premise,
    Proof,
    count_of_pair_indices,
    is_telling,
    proofs_for,
)
from replicate.analysis.audit.copies import Copy
from replicate.analysis.audit.entries import Entry, Group, by_group
from replicate.published.paper import Statistic

_EXTREMES = (Statistic.BEST, Statistic.MIN, Statistic.MAX)
_FEWEST_PEERS_WITH_K = 3  # other methods that we lack, whose values all fit the number of classes

_ASSUMED = {
    Premise.DEFINITIONS: "This assumes only the usual definitions.",
    Premise.ALL_ROWS: "This assumes the data as we have it, with every row scored.",
    Premise.OWN_RUN: (
        "This assumes the score of one run and not a mean, on the data as we have it, with every "
        "row scored."
    ),
    Premise.SAME_RUN: (
        "This assumes that the values score one partition and are not means, on the data as we "
        "have it, with every row scored."
    ),
    Premise.GIVEN_K: (
        "This assumes that the values score one partition with that number of clusters, as the "
        "rest of the table does, on the data as we have it, with every row scored."
    ),
}
_INNOCENT = "A mean of runs, another version of the data or unscored rows could explain that."


class Nature(NamedTuple):
    """What we know of a method that we have."""

    random: bool = False
    marks_noise: bool = False
    finds_k: bool = False


class Objection(NamedTuple):
    note: str
    is_proven: bool  # or else it is only worth a question


@dataclass(frozen=True, eq=False)
class _Record:
    """How one group fared."""

    group: Group
    entries: Sequence[Entry]
    nature: Nature | None
    proofs: Sequence[Proof]
    is_telling: bool
    is_explained: bool  # our own runs give each of its values

    @property
    def is_stated_average(self) -> bool:
        return any(entry.is_average for entry in self.entries)

    @property
    def strongest_premise(self) -> Premise:
        """The most that the table's words and the method's nature allow."""
        nature, statistic = self.nature, self.group.statistic
        if nature and nature.marks_noise:
            return Premise.DEFINITIONS
        if self.is_stated_average or (nature and nature.random and statistic is None):
            return Premise.ALL_ROWS
        if statistic in _EXTREMES:
            return Premise.OWN_RUN
        return Premise.SAME_RUN if nature and nature.finds_k else Premise.GIVEN_K

    def fails(self, premise: Premise) -> bool:
        return any(Premise.DEFINITIONS < proof.premise <= premise for proof in self.proofs)

    def bears_out(self, premise: Premise) -> bool:
        if self.proofs:
            return False
        if premise in (Premise.ALL_ROWS, Premise.GIVEN_K):
            return count_of_pair_indices(self.entries) > 1
        return self.is_telling


def _is_an_exception(record: _Record, premise: Premise, records: Sequence[_Record]) -> bool:
    """Whether most others of its method, on its data, and in its table pass the same test."""
    others = [each for each in records if each is not record and each.strongest_premise >= premise]
    circles: list[Callable[[_Record], bool]] = [
        lambda each: each.group.method == record.group.method,
        lambda each: each.group.dataset == record.group.dataset,
        lambda each: True,
    ]
    tested = Premise.SAME_RUN if premise is Premise.OWN_RUN else premise
    for is_inside in circles:
        circle = list(filter(is_inside, others))
        failures = sum(each.fails(min(tested, each.strongest_premise)) for each in circle)
        if failures and failures >= sum(each.bears_out(premise) for each in circle):
            return False
    return True


def _has_unstated_habits(premise: Premise, records: Sequence[_Record]) -> bool:
    """Whether baselines show that the paper averages, drops noise or tunes each metric apart."""
    for each in records:
        if each.nature and not each.is_stated_average and each.fails(premise):
            if each.is_explained or each.nature.marks_noise:
                return True
            if each.nature.random and premise > Premise.ALL_ROWS:
                return True
    return False


def _is_given_k(record: _Record, records: Sequence[_Record]) -> bool:
    """A method that we lack may choose k itself, unless it is one of many that plainly do not."""
    if record.nature or record.group.n_clusters:
        return True
    others = [each for each in records if each is not record]
    if any(each.fails(Premise.GIVEN_K) or (each.nature and each.nature.finds_k) for each in others):
        return False
    peers = [each for each in others if not each.nature and each.bears_out(Premise.GIVEN_K)]
    return (
        len({each.group.method for each in peers} - {record.group.method}) >= _FEWEST_PEERS_WITH_K
    )


def _stands(proof: Proof, record: _Record, records: Sequence[_Record], averages: bool) -> bool:
    premise = proof.premise
    if premise is Premise.DEFINITIONS:
        return True
    if record.is_explained or not _is_an_exception(record, premise, records):
        return False
    if record.group.statistic is not Statistic.SINGLE:
        if _has_unstated_habits(premise, records):
            return False
        if averages and not record.nature and premise > Premise.ALL_ROWS:
            return False
    return premise < Premise.GIVEN_K or _is_given_k(record, records)


def _copy_behind(proof: Proof, copies: Sequence[Copy]) -> Copy | None:
    """No mean makes two such indices equal throughout, so a copy needs no further evidence."""
    numbers = {entry.number for entry in proof.entries}
    for copy in copies if proof.premise <= Premise.SAME_RUN else ():
        if any({first.number, second.number} == numbers for first, second in copy.pairs):
            return copy
    return None


def objections_to(
    entries: Sequence[Entry],
    class_sizes: Mapping[str, Sequence[ClassSizes]],
    natures: Mapping[str, Nature],
    copies: Sequence[Copy] = (),
    explained: Collection[int] = (),
    averages: bool = False,
) -> dict[int, Objection]:
    """By entry number, for the entries of one scope.

    `class_sizes` has every version of each data set. `explained` are the entries that our runs
    give, and `averages` tells that some are means though the table does not say so.
    """
    records = []
    for group, own in by_group(entries).items():
        n_rows = own[0].printed_rows
        versions = [
            each for each in class_sizes.get(group.dataset, ()) if n_rows in (None, sum(each))
        ]
        proofs, telling = proofs_for(own, versions), is_telling(own, versions)
        is_explained = all(entry.number in explained for entry in own)
        nature = natures.get(group.method)
        records.append(_Record(group, own, nature, proofs, telling, is_explained))
    objections: dict[int, Objection] = {}
    for record in records:
        for proof in (each for each in record.proofs if each.premise <= record.strongest_premise):
            if _copy_behind(proof, copies) or _stands(proof, record, records, averages):
                objection = Objection(f"{proof.reason} {_ASSUMED[proof.premise]}", True)
            elif proof.premise < Premise.GIVEN_K and not record.is_explained:
                objection = Objection(f"{proof.reason} {_INNOCENT}", False)
            else:
                continue
            for entry in proof.entries:
                earlier = objections.get(entry.number)
                if earlier is None or (objection.is_proven and not earlier.is_proven):
                    objections[entry.number] = objection
    return objections
