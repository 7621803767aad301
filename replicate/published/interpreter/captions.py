"""What a caption says about every cell of its table."""

import re
from dataclasses import dataclass

from replicate.published.grid import CAPTION
from replicate.published.names import Role, Vocabulary
from replicate.published.paper import Statistic
from replicate.published.spelling import bare, key
from replicate.published.words import statistic_named

_LONGEST_NAME = 7  # words
_CHINESE = "\u4e00-\u9fff"  # each of these characters counts as a word
_WORD = re.compile(
    rf"[{_CHINESE}]|[^\W{_CHINESE}](?:[^\s,;:()\[\]/{_CHINESE}]*(?:[^\W{_CHINESE}]|[+|]))?"
)
_ALTERED = re.compile(
    r"\b(?:noisy|noise|reduced|sub\w+|modified|augmented|corrupted|perturbed|imbalanced|sampled|"
    r"projected|rotated|extended|enlarged|incomplete|binary|\d+[d%]?)\b",
    re.I,
)
_MOST_WORDS = 300
# Names of ours that are also plain words, and so prove nothing in a sentence.
_PLAIN_WORD = re.compile(
    "single|average|complete|random|auto|refined|affinity|gap|right|wrong|noise|error|seconds?|sec|"
    "clusters?|iterations?|potential|bestari|f|v|em|al|ms|line|ring|square|dense|target|letter|"
    "hdbscan"
)
_COUNTED = re.compile(  # Seeds and Digits are data sets too
    r"(?:\d|random|different|independent|across|over|significant|decimal|two|three|four|five|ten) "
    r"(?:seeds|digits)\b",
    re.I,
)
_DATA_WORD = r"(?:data ?sets?|data|databases?|benchmarks?)"
_NAMED_DATA = re.compile(
    r"\b(?:on|for|of|in|using|with) (?:the )?((?:(?!(?:on|for|of|in|the|with) )[^\s,;:]+ ){1,4}?)"
    r"(?:data ?set|data|database)\b(?! ?sets)|在 ?([\w -]+?) ?数据集",
    re.I,
)
_NAMED_AFTER = re.compile(r"\b(?:[Dd]ata ?set:?|[Oo]n) ([A-Z][\w-]*)(?= ?(?:[.,;(]|$))")
_NO_NAME = re.compile(
    r"\b(?:each|every|all|a|an|this|that|same|one|per|given|our|real|real-world|synthetic|"
    r"artificial|benchmark|test|different|various)\b|^uci$|\d ?个",
    re.I,
)
_NOT_RESULTS = re.compile(
    r"\b(?:p-?values?|wilcoxon|friedman|nemenyi|t-tests?|rank(?:s|ings?)?|improvements?|gains?|"
    r"differences?|ratios?|relative|speed-?ups?|correlations?|(?:hyper-?)?parameters?|settings|"
    r"characteristics|properties|descriptions?|confusion|wins|standard deviations?|variances?)\b"
    r"|参数",
    re.I,
)
_AS_AN_EXTRA = re.compile(
    r"[,(±]|\b(?:and|with|using|under|different|best|optimal|default)\b|最[优佳]"
)
_NUMBER_WORDS = {"three": 3, "five": 5, "ten": 10, "twenty": 20, "thirty": 30, "fifty": 50}
_RUNS = re.compile(
    rf"\b(\d{{1,6}}|{'|'.join(_NUMBER_WORDS)}) (?:(?:independent|random|repeated|different) )*"
    r"(?:runs|trials|repetitions|repeats|restarts|seeds|initiali[sz]ations|executions|times)\b",
    re.I,
)
_BEST_OF = re.compile(
    r"\b(best|min(?:imum)?|max(?:imum)?)\b[^.,;]{0,30}?\b(?:of|over|among|from|across) "
    r"\w+ (?:\w+ )?(?:runs|trials|restarts|repetitions|initiali[sz]ations)",
    re.I,
)
_MEAN = re.compile(r"\b(mean|average|median)[ds]?\b(?![ -](?:shift|link|squared|rank))", re.I)
_POWER = r"10\^?\{?([-+]?\d{1,2})\}?"
SCALE = re.compile(rf"[(\[,]? ?(?:[×x*·] ?(?:{_POWER}|1[eE]([-+]?\d{{1,2}}))) ?[)\]]?")


@dataclass(frozen=True)
class Caption:
    mentions: dict[Role, tuple[str, ...]]
    n_clusters: int | None
    statistic: Statistic | None
    runs: int | None
    percent: bool
    power: int  # the values are to be multiplied by ten to this
    hints: tuple[tuple[str, str], ...]
    brackets_hold_spread: bool
    is_about: str  # what the table holds instead of results, if the caption says so


def stated_scale(text: str) -> tuple[str, bool, int]:
    """The text without "(%)" or "(×10³)", whether it says percent, and the power of ten."""
    percent = r"[(\[] ?(?:in )?(?:%|percent) ?[)\]]|[/,]? ?(?:in )?(?<![\d.])(?<!\d )%"
    hundredfold = r"[(\[]? ?[×x*] ?100(?!\d) ?%? ?[)\]]?"
    text, percents = re.subn(f"{percent}|{hundredfold}", " ", text)
    scale = re.search(r"[(\[] ?(?:in )?(?:[×x*·] ?)?10\^\{([-+]?\d{1,2})\} ?[)\]]", text)
    scale = scale or SCALE.search(text)
    power = 0
    if scale and not re.search(r"\d ?$", text[: scale.start()]):
        power = int(next(filter(None, scale.groups())))
        text = text.replace(scale[0], " ")
    return " ".join(text.split()), percents > 0, power


def mentions(role: Role, text: str, vocabulary: Vocabulary) -> tuple[str, ...]:
    """The known names in a sentence, each once. The longest reading wins."""
    words = list(_WORD.finditer(text))[:_MOST_WORDS]
    found: dict[object, str] = {}
    start = 0
    while start < len(words):
        length = 1
        for end in range(min(start + _LONGEST_NAME, len(words)), start, -1):
            phrase = text[words[start].start() : words[end - 1].end()]
            if _is_mention(role, phrase, text[words[end - 1].end() :], vocabulary):
                name = vocabulary.find(role, phrase)
                found.setdefault(name.ours or name.meanings, phrase)
                length = end - start
                break
        start += length
    return tuple(found.values())


def _is_mention(role: Role, phrase: str, following: str, vocabulary: Vocabulary) -> bool:
    if re.search(r"[,;:=()\[\]]|^the ", phrase, re.I) or not vocabulary.knows(role, phrase):
        return False
    if role is Role.METRIC and re.match(r"(?:best|mean|average) ", phrase, re.I):
        return not vocabulary.knows(role, phrase.partition(" ")[2])
    if role is Role.DATASET and _PLAIN_WORD.fullmatch(key(phrase)):
        is_data = re.match(rf" {_DATA_WORD}\b", following)
        return bool(is_data) or (phrase.istitle() and not following.strip(". "))
    is_short_word = len(phrase) <= 2 and phrase.isascii() and phrase.isalpha()
    if is_short_word and not phrase.isupper():
        return False
    return not _PLAIN_WORD.fullmatch(key(phrase)) or (role is Role.METHOD and phrase == "HDBSCAN")


def _datasets(text: str, vocabulary: Vocabulary) -> tuple[str, ...]:
    """The data sets that a sentence names, known or not."""
    text = _COUNTED.sub("", text)
    known = mentions(Role.DATASET, text, vocabulary)
    if len(known) == 1 and (other := _listed_with(known[0], text)):
        return known[0], other
    named = (bare(match[1] or match[2]) for match in _NAMED_DATA.finditer(text))
    names = [name for name in named if name and not _NO_NAME.search(name)]
    if len(known) > 1 or len(names) > 1:
        return known if len(known) > 1 else tuple(dict.fromkeys(names))
    if names and (not known or _is_altered(names[0], known[0])):
        return (names[0],)
    part = re.fullmatch(r"\([a-h]\) ((?:\S+ ){0,2}\S+?)\.?", text)  # a subtable's whole caption
    if part and not known and not any(mentions(role, part[1], vocabulary) for role in Role):
        return (part[1],)
    return known or tuple(name for name in _NAMED_AFTER.findall(text) if not _NO_NAME.search(name))


def _listed_with(name: str, text: str) -> str:
    """The other name in "on Iris and Lineblobs"."""
    escaped, other = re.escape(name), r"([A-Z][\w-]*)"
    listed = re.search(
        rf"{escaped}(?:,| and) {other}(?! ?=)|\bon (?:the )?{other}(?:,| and) {escaped}", text
    )
    return (listed[1] or listed[2]) if listed else ""


def _is_altered(name: str, known: str) -> bool:
    """ "The noisy Iris data" is not Iris, but "Fisher's Iris data" is."""
    return known.split()[0] in name and bool(_ALTERED.search(name))


def _metrics(text: str, vocabulary: Vocabulary) -> tuple[str, ...]:
    found = mentions(Role.METRIC, text, vocabulary)
    if len(found) == 2:  # "accuracy in terms of NMI", "accuracy (ARI)"
        first, second = map(re.escape, found)
        measured = rf"{first},? (?:\(|\(?in terms of|\(?(?:as )?measured (?:by|with|as)) ?(?:the )?"
        if "accuracy" in found[0].casefold() and re.search(measured + second, text):
            return found[1:]
    return found


def _statistic(text: str, has_runs: bool) -> Statistic | None:
    best = _BEST_OF.search(text)
    means = {statistic_named(word) for word in _MEAN.findall(text)}
    if best:
        return None if means else statistic_named(best[1])
    if re.search(r"\b(?:single|one) run\b", text, re.I):
        return Statistic.SINGLE
    speaks_of_runs = has_runs or re.search(r"±|\bstd\b|deviation|\bruns\b", text, re.I)
    return means.pop() if len(means) == 1 and speaks_of_runs else None


def _other_subject(sentence: str, metrics: tuple[str, ...]) -> str:
    """ "p-values" in "p-values of the ARI", but nothing in "ARI, with ranks in brackets"."""
    starts = [sentence.find(metric) for metric in metrics if metric in sentence]
    other = _NOT_RESULTS.search(sentence)
    if other is None:
        return ""
    before = sentence[: other.start()]
    if starts and other.start() > min(starts):  # "ARI improvement"
        is_modified = any(before.rstrip().endswith(metric) for metric in metrics)
        return other[0] if is_modified else ""
    return "" if _AS_AN_EXTRA.search(before) else other[0]


def read_caption(caption: str, context: str, footnote: str, vocabulary: Vocabulary) -> Caption:
    """The first sentence is trusted before the rest, and the rest before a label or heading."""
    numbered = CAPTION.match(caption)
    text = caption[numbered.end() :].lstrip(" .:|–—-") if numbered else caption
    sentence = re.split(r"(?<=[\w)]{2})(?<!\bal)(?<!\bvs)(?<!Avg)(?<!Adj)\. (?=[A-Z(])|; ", text)[0]
    sources = sentence, text, re.sub(r"[_:]", " ", context), re.sub(r"[_:.-]", " ", context)
    found = {
        Role.DATASET: [_datasets(source, vocabulary) for source in sources],
        Role.METHOD: [mentions(Role.METHOD, sentence, vocabulary)],
        Role.METRIC: [_metrics(source, vocabulary) for source in sources],
    }
    named = {role: next(filter(None, lists), ()) for role, lists in found.items()}
    whole = f"{text} {footnote}"
    runs = {_NUMBER_WORDS.get(count.lower()) or int(count) for count in _RUNS.findall(whole)}
    ks = re.findall(r"\b[kK] ?= ?(\d{1,6})\b(?![.,] ?\d| ?(?:,? ?\.\.|…|to\b|and \d))", text)
    has_one_k = len(set(ks)) == 1 and not re.search(r"neighbo|\bk-?NN", text, re.I)
    _, percent, power = stated_scale(text)
    return Caption(
        named,
        n_clusters=int(ks[0]) if has_one_k else None,
        statistic=_statistic(whole, bool(runs)),
        runs=runs.pop() if len(runs) == 1 else None,
        percent=percent or bool(re.search(r"\b(?:in|as) (?:a )?per ?cent", whole, re.I)),
        power=power,
        hints=tuple(re.findall(r"\b([nd]) ?= ?(\d+(?:,\d{3})*)", text)),
        brackets_hold_spread=bool(re.search(r"\b(?:std|sd|s\.d)\b|deviation|标准差", whole, re.I)),
        is_about=_other_subject(sentence, named[Role.METRIC]),
    )
