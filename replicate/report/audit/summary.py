"""The paragraph for a review. It reports what was found, and imputes no motive."""

from collections import Counter
from collections.abc import Iterator, Sequence

from replicate.analysis.audit.matching import SCALE, Aspect
from replicate.analysis.audit.protocol import TableProtocol
from replicate.analysis.audit.result import Audit, CellResult
from replicate.analysis.audit.standing import Contest
from replicate.analysis.comparing import grouped
from replicate.analysis.decision import Verdict
from replicate.published.paper import PublishedCell
from replicate.report.audit.words import STATISTICS, choice_in_words, joined
from replicate.report.phrases import counted

_MOST_NAMED = 3
_USUAL_GOES_UNSAID = (Aspect.ROUNDING, Aspect.VERSION)


def _with(audit: Audit, *verdicts: Verdict) -> list[CellResult]:
    return [result for result in audit.results if result.verdict in verdicts]


def _places(results: Sequence[CellResult]) -> str:
    return _places_of([result.cell for result in results])


def _places_of(cells: Sequence[PublishedCell]) -> str:
    """Such as "DPC on Jain and Flame; Ward on Iris"."""
    by_method = grouped(cells, lambda cell: cell.method.printed)
    parts = [
        f"{method} on {joined((cell.dataset.printed for cell in own), most=_MOST_NAMED)}"
        for method, own in by_method.items()
    ]
    more = len(parts) - _MOST_NAMED - 1
    return "; ".join(parts if more <= 1 else [*parts[: _MOST_NAMED + 1], f"{more} more methods"])


def protocol_in_words(protocol: TableProtocol, audit: Audit) -> str:
    """What the printed values tell of the protocol."""
    parts = []
    for axis, ballot in protocol.ballots.items():
        is_usual = ballot.leader == ballot.options[0]
        if not ballot.has_evidence or (is_usual and axis.aspect in _USUAL_GOES_UNSAID):
            continue
        still_open = protocol.open[axis]
        if "zscore" in still_open:
            still_open = [
                each for each in still_open if each != "zscore_sample" or each == ballot.leader
            ]
        if len(still_open) == 1:
            parts.append(choice_in_words(axis, ballot.leader, audit))
        elif axis == SCALE or (axis.aspect is not Aspect.VERSION and not is_usual):
            parts.append(f"{choice_in_words(axis, ballot.leader, audit)} (on weak evidence)")
    if protocol.statistic:
        parts.append(f"{STATISTICS[protocol.statistic]} for random methods")
    return joined(parts, most=8)


def _coverage(audit: Audit) -> Iterator[str]:
    counts, total = Counter(result.verdict for result in audit.results), len(audit.results)
    n_rerun = sum(bool(each.ruling and each.ruling.candidate) for each in audit.results)
    if not n_rerun:
        yield f"We could rerun none of the {counted(total, 'printed value')}."
        return
    n_reproduced, n_consistent = counts[Verdict.REPRODUCED], counts[Verdict.CONSISTENT]
    found = [f"reproduced {n_reproduced:,} to the digits printed" if n_reproduced else ""]
    found += [f"found {n_consistent:,} consistent with our runs" if n_consistent else ""]
    yield (
        f"We reran {'all' if n_rerun == total else f'{n_rerun:,} of the'} "
        f"{counted(total, 'printed value')}. Of those we "
        f"{joined(filter(None, found)) or 'could confirm none'}."
    )


def _has_another_scaling(result: CellResult, audit: Audit) -> bool:
    """The two z-scores count as one: a radius off the grid can fit the other by accident."""
    if result.ruling is None or result.ruling.candidate is None:
        return False
    of_table = audit.protocols[result.ruling.entry.group.scope].choices[SCALE]
    scales = result.ruling.candidate.trial.scale, of_table
    return len({each.removesuffix("_sample") for each in scales}) > 1


def _protocols(audit: Audit) -> Iterator[str]:
    confirmed = _with(audit, Verdict.REPRODUCED, Verdict.CONSISTENT)
    scopes = [each.entry.group.scope for each in confirmed if each.entry]
    words = {scope: protocol_in_words(audit.protocols[scope], audit) for scope in scopes}
    for text, same in grouped(words, words.__getitem__).items():
        where = f" in {joined(same)}" if len(audit.protocols) > len(same) else ""
        if text:
            yield f"The values{where} point to {text}."
    if departing := [each for each in confirmed if _has_another_scaling(each, audit)]:
        yield f"Another scaling than the rest is needed for {_places(departing)}."


def _mismatches(audit: Audit) -> Iterator[str]:
    if differing := _with(audit, Verdict.DIFFERS):
        yield (
            f"We could not obtain {counted(len(differing), 'value')} with any setting that we "
            f"tried ({_places(differing)}); another implementation, version of the data or "
            "unstated setting may explain that."
        )
    if impossible := _with(audit, Verdict.IMPOSSIBLE):
        yield (
            f"By arithmetic alone, {counted(len(impossible), 'value')} cannot hold as printed "
            f"({_places(impossible)}), under the assumptions noted with each; a slip in copying "
            "would explain that."
        )
    doubted = [each for each in audit.results if each.objection and each.verdict is Verdict.NOT_RUN]
    if doubted:
        yield (
            f"No single partition gives the values of {_places(doubted)}, so it is worth asking "
            "whether they are means of runs."
        )
    yield from (copy.remark for copy in audit.copies[:_MOST_NAMED])


def _record(leads: Sequence[int]) -> str:
    wins, ties = leads.count(1), leads.count(0)
    return f"wins {wins}, ties {ties} and loses {len(leads) - wins - ties}"


def is_overtaken(contest: Contest) -> bool:
    return contest.lead(contest.tuned) < contest.lead(contest.printed)


def _standing(audit: Audit) -> Iterator[str]:
    contests = audit.contests
    if not contests:
        return
    name = audit.own_name
    printed = [each.lead(each.printed) for each in contests]
    yield (
        f"As printed, {name}, which we take for the paper's own method, {_record(printed)} of "
        f"{counted(len(contests), 'comparison')} with the best other method."
    )
    tuned = {
        each.cell.method.printed
        for each in audit.results
        if each.ruling and each.ruling.candidate and each.entry and each.entry.scoring.uses_classes
        if str(each.cell.method) != audit.proposed
    }
    lost = [each for each in contests if is_overtaken(each)]
    if not tuned:
        yield "We could tune none of its baselines."
    elif not lost:
        yield "That stays so when the baselines that we have are tuned per data set."
    else:
        where = _places_of([each.tuned.entry.cell for each in lost])
        yield (
            "With the baselines that we have tuned per data set against the labels, it "
            f"{_record([each.lead(each.tuned) for each in contests])}: it is matched or beaten by "
            f"{where}."
        )


def _lacking(audit: Audit) -> Iterator[str]:
    left, parts = _with(audit, Verdict.NOT_RUN), []
    for role, what in ("method", "code for"), ("dataset", "copy of"), ("metric", "definition of"):
        names = [getattr(result.cell, role) for result in left]
        if unknown := [name.printed for name in names if not (name.ours or name.meanings)]:
            parts.append(f"no {what} {joined(unknown, 'or', _MOST_NAMED + 1)}")
    if parts:
        yield f"We have {'; '.join(parts)}."


def paragraph(audit: Audit) -> str:
    topics = _coverage, _protocols, _mismatches, _standing, _lacking
    return " ".join(sentence for topic in topics for sentence in topic(audit))
