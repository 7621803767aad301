"""What a caption says about every cell of its table."""

import re
from dataclasses import dataclass

from replicate.published.grid import CAPTION, Grid
from replicate.published.interpreter.evidence import Evidence
from replicate.published.interpreter.labels import stated_scale
from replicate.published.interpreter.mentions import (
    datasets_in,
    mentions,
    metrics_named,
    unknown_metric,
)
from replicate.published.lexicon import whole_words
from replicate.published.names import Role
from replicate.published.prose.sentences import named_in

_SUBJECT = 4  # words, within which a caption says what its table is about
_TITLE = 300  # characters at the start of a PDF
_AS_AN_EXTRA = re.compile(
    r"[,(±]|\b(?:and|with|using|under|different|best|optimal|default)\b|最[优佳]", re.I
)
_FIRST_SENTENCE = re.compile(r"(?<=[\w)]{2})(?<!\bal)(?<!\bvs)(?<!Avg)(?<!Adj)\. (?=[A-Z(“\"])|; ")


@dataclass(frozen=True)
class Caption:
    mentions: dict[Role, tuple[str, ...]]
    takes_turns: bool  # as in "(top) purity and (bottom) NMI"
    n_clusters: int | None
    percent: bool
    power: int  # the values are to be multiplied by ten to this
    hints: tuple[tuple[str, str], ...]
    brackets_hold_spread: bool
    is_about: str  # what the table holds instead of results, if the caption says so
    may_be_about: str  # likewise, unless its headings name metrics


def _other_subject(sentence: str, metrics: tuple[str, ...], subjects: str) -> str:
    """ "p-values" in "p-values of the ARI", but nothing in "ARI, with ranks in brackets"."""
    starts = [sentence.find(metric) for metric in metrics if metric in sentence]
    other = whole_words("captions", subjects).search(sentence)
    if other is None:
        return ""
    before, after = sentence[: other.start()], sentence[other.end() :]
    is_test = re.search("(?i)test|p-?value|wilcoxon|friedman|nemenyi", other[0])
    is_in_name = before.endswith("-") or re.match(r"-| and\b| \w+ and\b|及|和|与", after)
    if not is_test and (is_in_name or (len(before.split()) > _SUBJECT and not starts)):
        return ""
    if starts and other.start() > min(starts):  # "ARI improvement"
        is_modified = any(before.rstrip().endswith(metric) for metric in metrics)
        return other[0] if is_modified else ""
    return "" if _AS_AN_EXTRA.search(before) else other[0]


def _methods(text: str, evidence: Evidence) -> tuple[str, ...]:
    """A known method that is in the paper's title is its topic, and may stand for its own."""
    title = "".join(it.text[:_TITLE] for it in evidence.sentences[:1] if it.page)
    found = mentions(Role.METHOD, text, evidence)
    topics = (
        name for name in named_in(title, found) if evidence.vocabulary.knows(Role.METHOD, name)
    )
    return () if any(topics) else found


def named_in_text(role: Role, grid: Grid, evidence: Evidence) -> tuple[str, ...]:
    """The names in the sentences that refer to the table."""
    numbered = CAPTION.match(grid.name)
    if not numbered:
        return ()
    reference = re.compile(rf"(?:Table|TABLE|Tab\.|表) ?{re.escape(numbered[1])}(?![\dIVX])")
    referring = (it.text for it in evidence.sentences if reference.search(it.text))
    text = " ".join(sentence for sentence in referring if sentence[:25] != grid.caption[:25])
    if role is Role.DATASET:
        return mentions(role, text, evidence)
    return _methods(text, evidence) if role is Role.METHOD else metrics_named(text, evidence)


def read_caption(grid: Grid, evidence: Evidence) -> Caption:
    """The first sentence is trusted before the rest, and the rest before a label or heading."""
    numbered = CAPTION.match(grid.caption)
    text = grid.caption[numbered.end() :].lstrip(" .:|–—-") if numbered else grid.caption
    sentence = _FIRST_SENTENCE.split(text)[0]
    sources = sentence, text, *(re.sub(marks, " ", grid.context) for marks in (r"[_:]", r"[_:.-]"))
    metrics = [metrics_named(source, evidence) for source in (*sources, grid.footnote)]
    metrics.insert(1, unknown_metric(sentence, evidence))
    found = {
        Role.DATASET: [datasets_in(source, evidence) for source in sources],
        Role.METHOD: [_methods(sentence, evidence)],
        Role.METRIC: metrics,
    }
    named = {role: next(filter(None, lists), ()) for role, lists in found.items()}
    whole = f"{text} {grid.footnote}"
    ks = re.findall(r"\b[kK] ?= ?(\d{1,6})\b(?![.,] ?\d| ?(?:,? ?\.\.|…|to\b|and \d))", text)
    ks += re.findall(r"(?:,|into|with|for) (\d{1,6}) clusters\b", text)
    has_one_k = len(set(ks)) == 1 and not re.search(r"neighbo|\bk-?NN", text, re.I)
    _, percent, power = stated_scale(text)
    return Caption(
        named,
        takes_turns=bool(whole_words("captions", "in_turn").search(text)),
        n_clusters=int(ks[0]) if has_one_k else None,
        percent=percent or bool(re.search(r"\b(?:in|as) (?:a )?per ?cent", whole, re.I)),
        power=power,
        hints=tuple(re.findall(r"\b([nd]) ?= ?(\d+(?:,\d{3})*)", text)),
        brackets_hold_spread=bool(re.search(r"\b(?:std|sd|s\.d)\b|deviation|标准差", whole, re.I)),
        is_about=_other_subject(sentence, metrics[0], "other_subjects"),
        may_be_about=_other_subject(sentence, metrics[0], "weaker_subjects"),
    )
