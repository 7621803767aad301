"""The ways in which one name gets printed."""

import re
import unicodedata
from functools import lru_cache

_CITATIONS = re.compile(
    r"\^\{\[[^{}]*\]\}|\[[\d,;\s–?-]*\]|\[[^\[\]]*\d\d[a-z]?\]"  # [3], [3–5], [AV07], [Ester 1996]
    r"|\([^()=]*\b(?:19|20)\d\d[a-z]?\)|\([^()]*\bet al\b[^()]*\)"  # (Ester et al., 1996)
)
_OURS = re.compile(
    r"[(\[] ?(?:ours?|(?:our )?proposed|our method|this (?:paper|work|study)|本文\w*) ?[)\]]",
    re.IGNORECASE,
)
_BETTER = re.compile(r"\((?:higher|lower|larger|smaller)(?: is)? better\)|\( ?[↑↓] ?\)|[↑↓⇑⇓▲▼]")
_FOOTNOTE_MARKS = re.compile(r"\^\{[^{}+]*\}$|\^\{[^\w{}+]*\}|[*†‡§¶⋆★]+")
# Signs that tell one method from another. Other punctuation does not.
_SIGNS = {"++": "pp", "+": "plus", "||": "parallel", "‖": "parallel", "∥": "parallel", "#": "no"}


@lru_cache(maxsize=4096)
def key(text: str) -> str:
    """What is left of a name without case, accents, spaces and punctuation."""
    text = unicodedata.normalize("NFKD", text).casefold().replace(" ", "")
    text = re.sub(r"(?:--|[–—]+)$", "minus", text)
    for sign, word in _SIGNS.items():
        text = text.replace(sign, word)
    return "".join(character for character in text if character.isalnum())


@lru_cache(maxsize=4096)
def bare(text: str) -> str:
    """A name without its citation, footnote marks, arrows and "(ours)"."""
    for decoration in _CITATIONS, _OURS, _BETTER:
        text = decoration.sub(" ", text)
    return " ".join(_FOOTNOTE_MARKS.sub("", text.strip()).split()).strip(",:; ")


def is_marked_ours(text: str) -> bool:
    return bool(_OURS.search(text))


def split_bracket(text: str) -> tuple[str, str]:
    """ "DBSCAN (eps=0.3)" as the name and what is in the brackets, which may be nothing."""
    match = re.fullmatch(r"(.+?) ?[(\[]([^()\[\]]+)[)\]]", text)
    return (match[1], match[2].strip()) if match else (text, "")
