"""The abbreviations that a paper defines. They come before our aliases."""

import re
from collections.abc import Iterator, Sequence

from replicate.published.lexicon import pattern, word_list
from replicate.published.names import Role, Vocabulary
from replicate.published.prose.sentences import Sentence
from replicate.published.spelling import bare, key

_SHORT = r"[A-Za-z][\w+-]{1,11}"
_AFTER = re.compile(
    rf"\((?:(?:denoted|abbreviated|called|termed)(?: as| by)? )?({_SHORT})(?:\)|[,;] )"
)
_BEFORE = re.compile(rf"(?<![\w-])({_SHORT}) ?\(([A-Za-z][^()\d,;]{{6,70}})\)")
_STEM = 5  # letters


def _long_form(short: str, before: str) -> str:
    """The fewest last words that hold the letters in order (Schwartz and Hearst 2003)."""
    text = " ".join(bare(before).split()[-len(short) - 4 :])
    letters = ".*?".join(map(re.escape, key(short)))
    starts = (word.start() for word in reversed(list(re.finditer(r"(?<![\w-])\w", text))))
    return next((text[at:] for at in starts if re.match(letters, text[at:], re.I)), "")


def definitions_in(sentences: Sequence[Sentence]) -> dict[str, str]:
    """The first long form of each abbreviation."""
    found: dict[str, str] = {}
    for sentence in sentences:
        text = sentence.text
        pairs = [(it[1], _long_form(it[1], text[: it.start()])) for it in _AFTER.finditer(text)]
        pairs += [
            (it[1], it[2]) for it in _BEFORE.finditer(text) if _long_form(it[1], it[2]) == it[2]
        ]
        for short, long in pairs:
            if len(long) > len(short) and len(re.findall("[A-Z]", short)) > 1:
                found.setdefault(short, long)
    return found


def _stems(text: str) -> set[str]:
    words = re.findall(r"[a-z]+", text.casefold())
    return {word[:_STEM] for word in words if word not in word_list("prose")["generic_words"]}


def spells_out(short: str, long: str) -> bool:
    """Whether the abbreviation is the initials of the long form."""
    words = re.findall(r"[^\W_]+", long.casefold())
    generic = word_list("prose")["generic_words"]
    initials = "".join(re.escape(word[0]) + "?" * (word in generic) for word in words)
    return bool(re.fullmatch(initials, key(short)))


def meanings_of(
    definitions: dict[str, str], vocabulary: Vocabulary
) -> Iterator[tuple[tuple[Role, str], tuple[str, ...]]]:
    """What each means, where that is not what we would take it for."""
    for short, long in definitions.items():
        for role in Role:
            usual, meant = vocabulary.candidates(role, short), vocabulary.candidates(role, long)
            listed = (text for ours in usual for text in vocabulary.spellings_of(role, ours))
            if meant and not (usual and set(usual) < set(meant)):
                yield (role, key(short)), meant
            elif (
                usual
                and spells_out(short, long)
                and _stems(long).isdisjoint(_stems(" ".join(listed)))
            ):
                yield (role, key(short)), ()


def role_of(long: str) -> Role | None:
    """By its last word, as in "similarity clustering" and "clustering error"."""
    roles = Role.METHOD, Role.METRIC
    return next(
        (it for it in roles if pattern("words", f"{it}_words").search(long.split()[-1])), None
    )
