"""How much speaks for a label being a data set, a method or a metric, in the whole paper."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from replicate.published.interpreter.labels import is_known, read_label
from replicate.published.lexicon import pattern
from replicate.published.names import Role, Vocabulary
from replicate.published.prose.sentences import Sentence
from replicate.published.spelling import bare, key


@dataclass(frozen=True)
class Weights:
    """The evidence for a level's role is the mean over its labels, each of which counts once."""

    known: float = 1.0
    named_elsewhere: float = 0.8  # in a table that was read without doubt, or a definition
    telling_word: float = 0.6  # as "error" or "means" in the label, or "data set" after it in prose
    shape: float = 0.1  # methods tend to be acronyms, and data sets words
    title: float = 0.45  # of the level, such as "Method"
    # What it costs to take a role from elsewhere than a level. A caption costs nothing.
    from_user: float = 0.05
    from_text: float = 0.3
    from_nowhere: float = 0.7
    guess: float = 0.3  # a level is given a role with nothing but its shape to speak for it
    unexplained: float = 0.35  # a level of words that tells entries apart, and has no role
    conflict: float = 0.9  # a level of metrics lacks the one that the caption names
    doubt: float = 0.15  # a rival reading that is this near


WEIGHTS = Weights()


@dataclass
class Evidence:
    vocabulary: Vocabulary
    sentences: Sequence[Sentence] = ()
    given: Mapping[Role, str] = field(default_factory=dict)  # the user's, where a table says none
    named: set[tuple[Role, str]] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._text = " ".join(sentence.text for sentence in self.sentences).casefold()
        self._in_prose: dict[tuple[Role, str], bool] = {}

    def learn(self, role: Role, names: Iterable[str]) -> None:
        self.named |= {(role, key(bare(name))) for name in names}

    def is_name(self, role: Role, text: str) -> bool:
        return self.vocabulary.knows(role, text) or (role, key(bare(text))) in self.named

    def _is_called_so(self, role: Role, name: str) -> bool:
        """Whether the prose uses the name as one of this role."""
        if (role, name) not in self._in_prose:
            before, after = (pattern("prose", side, role) for side in ("before", "after"))
            places = re.finditer(rf"{re.escape(name.casefold())}(?![\w-])", self._text)
            self._in_prose[role, name] = any(
                not self._text[at.start() - 1 : at.start()].isalnum()
                and (
                    after.match(self._text, at.end())
                    or before.search(self._text[max(at.start() - 30, 0) : at.start()])
                )
                for at in places
            )
        return self._in_prose[role, name]

    def of(self, role: Role, label: str) -> float:
        name = bare(read_label(label).text)
        if is_known(role, label, self.vocabulary):
            return WEIGHTS.known
        if (role, key(name)) in self.named:
            return WEIGHTS.named_elsewhere
        has_word = role is not Role.DATASET and pattern("words", f"{role}_words").search(name)
        if has_word or (len(name) > 1 and self._is_called_so(role, name)):
            return WEIGHTS.telling_word
        is_acronym = len(re.findall(r"[A-Z]", name)) > 1
        if role is Role.METRIC:
            return 0
        return WEIGHTS.shape / (1 if role is (Role.METHOD if is_acronym else Role.DATASET) else 2)
