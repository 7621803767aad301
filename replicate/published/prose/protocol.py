"""What a paper says of its runs and of how its data were prepared, and the cells it holds for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from replicate.published.lexicon import pattern, word_list
from replicate.published.paper import PublishedCell, Statement, Statistic, Topic
from replicate.published.prose.sentences import Sentence, named_in, number_in, with_numbers

_CLAUSES = re.compile(
    r";|\b(?:while|whereas|but)\b|,? and (?=(?:for )?(?:the|all) (?:other|rest|remaining))"
)
_OF_RUNS = re.compile(r"±|\bstd\b|deviation|\bruns\b", re.I)


def _says(words: str, text: str) -> bool:
    return bool(pattern("prose", words).search(text))


def _statistic(text: str) -> Statistic | None:
    """None if the text names several."""
    named = [it for it in (Statistic.MEAN, Statistic.MEDIAN, Statistic.BEST) if _says(it, text)]
    if named == [Statistic.BEST]:
        extreme = re.match(r"min|max", pattern("prose", "best").findall(text)[0], re.I)
        if extreme:
            return Statistic(extreme[0].lower())
        return None if _says("objectives", text) else Statistic.BEST
    return named[0] if len(named) == 1 else None


def _of_runs(
    sentence: Sentence, following: str, methods: Sequence[str], table: str
) -> Iterator[Statement]:
    clauses = _CLAUSES.split(sentence.text)
    for clause in clauses:
        counts = {number_in(found) for found in with_numbers("runs").finditer(clause)} - {0, 1, 2}
        is_single = _says("single_in_caption" if table else "single", clause) and not counts
        is_single = is_single and not _says("not_single", clause)
        if not (counts or is_single or (table and _OF_RUNS.search(clause))):
            continue
        if re.search(r"\b(?:[Ff]or example|If|[Ss]uppose)\b", clause):
            continue
        is_for_all = _says("all_methods", clause)
        named = named_in(clause, methods)
        if is_single and not table and (is_for_all == bool(named) or "other" in clause):
            continue  # it is not plain whom it is about
        # A caption may list the methods that it compares.
        subjects = [""] if is_for_all or not named or (table and len(named) > 2) else named
        statistic = Statistic.SINGLE if is_single else _statistic(clause)
        if (
            not statistic
            and len(clauses) == 1
            and not any(_says(it, clause) for it in ("mean", "best"))
        ):
            statistic = None if with_numbers("runs").search(following) else _statistic(following)
        for subject in subjects:
            if len(counts) == 1 or is_single:
                yield sentence.states(Topic.RUNS, min(counts, default=1), subject, table)
            if statistic:
                yield sentence.states(Topic.STATISTIC, statistic, subject, table)


def _of_preparation(text: str, is_caption: bool) -> Iterator[tuple[Topic, object]]:
    if is_caption or (_says("data_words", text) and not _says("not_data", text)):
        scales = word_list("prose")["scale"]
        if len(named := [it for it in scales if pattern("prose", "scale", it).search(text)]) == 1:
            yield Topic.SCALE, named[0]
    if _says("pca", text) and (kept := with_numbers("pca_kept").search(text)):
        is_share = "%" in (kept[1] or "")
        if is_share or not re.search(r"visuali[sz]|plot|Fig", text):
            yield (
                Topic.PCA,
                f"{float(kept[1].strip('% ')) / 100:g}" if is_share else number_in(kept),
            )
    if distance := pattern("prose", "distance").search(text):
        yield Topic.DISTANCE, next(filter(None, distance.groups())).lower()
    for rule in word_list("prose")["noise"]:
        if pattern("prose", "noise", rule).search(text):
            yield Topic.NOISE, rule


def protocol_in(
    sentences: Sequence[Sentence], methods: Sequence[str], datasets: Sequence[str], table: str = ""
) -> Iterator[Statement]:
    """`table` is given if the sentences are its caption."""
    for sentence, following in pairwise([*sentences, Sentence("")]):
        text = sentence.text
        yield from _of_runs(sentence, following.text, methods, table)
        for topic, value in _of_preparation(text, bool(table)):
            is_for_all = re.search(r"\b(?:all|each|every)\b", text, re.I) or topic is Topic.NOISE
            names = methods if topic is Topic.DISTANCE else datasets
            for subject in [""] if is_for_all else named_in(text, names) or [""]:
                yield sentence.states(topic, value, subject, table)
        if _says("range_verbs", text) and (ranges := pattern("prose", "range").findall(text)):
            for subject in named_in(text, methods) or [""] * ("paramet" in text):
                yield sentence.states(Topic.PARAMETER_RANGE, "; ".join(ranges), subject, table)


def _nearest(cell: PublishedCell, statements: Sequence[Statement]) -> Iterator[list[Statement]]:
    """Those that could hold for a cell, from the most particular to the most general."""
    method, reference = cell.method.printed, re.compile(rf"{re.escape(cell.table)}\b")
    for table, subject in (cell.table, method), (cell.table, ""), ("", method), ("", ""):
        fitting = [it for it in statements if (it.table, it.subject) == (table, subject)]
        yield [it for it in fitting if reference.search(it.quote)] or fitting


def with_runs(cell: PublishedCell, statements: Sequence[Statement]) -> PublishedCell:
    """Statements that disagree settle nothing."""
    tiers = [tier for tier in _nearest(cell, statements) if tier]

    def values(topic: Topic) -> set[str]:
        stated = ({it.value for it in tier if it.topic is topic} for tier in tiers)
        return next(filter(None, stated), set())

    counts, statistics = values(Topic.RUNS), values(Topic.STATISTIC)
    if counts == {"1"} and Statistic.SINGLE in statistics:
        is_general = not (tiers[0][0].table or tiers[0][0].subject)
        others = (it for it in statements if it.topic is Topic.RUNS and it.value != "1")
        is_doubted = is_general and any(not it.subject and not it.table for it in others)
        if cell.spread or cell.statistic or cell.runs or is_doubted or len(statistics) > 1:
            return cell
        return replace(cell, runs=1, statistic=Statistic.SINGLE)
    runs = int(min(counts)) if len(counts) == 1 and counts != {"1"} else None
    is_plain = len(statistics) == 1 and Statistic.SINGLE not in statistics
    statistic = Statistic(min(statistics)) if is_plain else None
    if cell.spread and statistic is not Statistic.MEDIAN:  # the best run has no spread
        statistic = statistic and Statistic.MEAN
    if cell.statistic is Statistic.SINGLE:
        return cell
    return replace(cell, runs=cell.runs or runs, statistic=cell.statistic or statistic)
