"""A paper's text as sentences, and the patterns that are searched for in them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from replicate.published.grid import Passage, plain
from replicate.published.lexicon import alternatives, pattern, word_list
from replicate.published.paper import Statement, Topic
from replicate.published.spelling import bare

_END = re.compile(
    r"(?<!\bal)(?<!\bvs)(?<!\bFig)(?<!\bEq)(?<!\bTab)(?<!\be\.g)(?<!\bi\.e)(?<!\bNo)(?<!\b[A-Z])"
    r"(?<!Table \d)(?<!Table \d\d)[.!?] (?=[^a-z])|。|\n"
)
_REFERENCES = re.compile(r"(?:References|REFERENCES|参考文献):? ?(?:\[1\]|1\.? |[A-Z][\w.-]*[,. ])")
_LONGEST = 600  # characters; a longer "sentence" is a table or a formula


@dataclass(frozen=True)
class Sentence:
    text: str
    page: int | None = None

    def states(self, topic: Topic, value: object, subject: str = "", table: str = "") -> Statement:
        return Statement(topic, str(value), self.text, self.page, subject, table)


def sentences_of(passages: Sequence[Passage]) -> list[Sentence]:
    """Without the page's list of references, whose titles would read as statements."""
    sentences, rest = [], Passage("")
    for passage in passages:
        text, *references = _REFERENCES.split(passage.text, maxsplit=1)
        first, *others = _END.split(text + "\n" * (bool(references) or text.endswith(".")))
        parts = [Passage(f"{rest.text} {first}", rest.page if rest.text else passage.page)]
        *whole, rest = parts + [Passage(part, passage.page) for part in others]
        sentences += whole
    return [
        Sentence(it.text.strip()[-_LONGEST:], it.page)
        for it in (*sentences, rest)
        if it.text.strip()
    ]


@cache
def with_numbers(*keys: str) -> re.Pattern[str]:
    """A list of prose.yaml, in which NUMBER is a group."""
    words = "|".join(word_list("prose")["numbers"])
    number = rf"(?<![\d.,])(\d{{1,3}}(?:[, ]\d{{3}})+(?!\d)|\d{{1,9}}(?![.,]?\d)|\b(?:{words})\b)"
    return re.compile(alternatives("prose", *keys).replace("NUMBER", number), re.IGNORECASE)


def number_in(match: re.Match[str]) -> int:
    text = next(filter(None, match.groups())).lower()
    return int(word_list("prose")["numbers"].get(text) or re.sub(r"\D", "", text))


def name_pattern(printed: str) -> str:
    """Matches the name in prose, but not as part of a longer one: DPC is not in DPC-KNN."""
    parts = re.findall(r"[^\W_]+|[+|]", bare(re.sub(r"\^\{(\d)\}", r"\1", plain(printed)))) or [
        printed
    ]
    spelled = r"[-–_ .,/]{0,2}".join(map(re.escape, parts))
    is_plain_word = printed.isalpha() and pattern("captions", "plain_words").fullmatch(printed)
    is_acronym = (len(printed) <= 4 and printed.isupper()) or is_plain_word
    return (
        rf"(?<![A-Za-z0-9])(?<!\w-)(?{'-i' if is_acronym else 'i'}:{spelled})(?![A-Za-z0-9+]|-\w)"
    )


def named_in(text: str, names: Iterable[str]) -> list[str]:
    return [name for name in names if re.search(name_pattern(name), text)]
