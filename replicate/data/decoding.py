"""Turn a file's bytes into text."""

from dataclasses import dataclass

import chardet

from replicate.data.files import File
from replicate.errors import ReplicateError

_EVIDENT = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Windows' code pages. Every further one makes wrong guesses likelier, as a table has few words.
_GUESSED = (
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1256"),
    *("gb18030", "big5", "cp932", "cp949"),
)
# A few accents fit many encodings about equally, and Western files are the most common.
_WEIGHTS = {"cp1252": 2}


@dataclass(frozen=True)
class Decoded:
    text: str
    notes: list[str]  # one, if the encoding was guessed


def decoded(file: File, encoding: str | None = None, has_option: bool = True) -> Decoded:
    """`has_option` says whether the user can give encoding= for this file."""
    chosen = encoding or _detected(file.content)
    try:
        text = file.content.decode(chosen).removeprefix("\ufeff")
    except LookupError:
        raise ReplicateError(
            f"There is no encoding '{chosen}'. Give one such as utf-8, cp1252 or gbk."
        ) from None
    except UnicodeError:
        remedy = (
            "Name its encoding=, or save it as CSV in UTF-8." if has_option else "Save it as UTF-8."
        )
        raise ReplicateError(f"{file.path} is not text in {chosen}. {remedy}") from None
    if encoding or chosen in _EVIDENT:
        return Decoded(text, [])
    option = "give the right one as encoding=, or " if has_option else ""
    remedy = f"If names look wrong, {option}save it as UTF-8."
    return Decoded(text, [f"Guessed that {file.path.name} has the encoding {chosen}. {remedy}"])


def _detected(content: bytes) -> str:
    guesses = chardet.detect_all(
        content,
        ignore_threshold=True,
        max_bytes=len(content),  # the first accent may be in the last row
        include_encodings=_EVIDENT + _GUESSED,
        compat_names=False,
    )
    best = max(guesses, key=lambda it: it["confidence"] * _WEIGHTS.get(str(it["encoding"]), 1))
    return best["encoding"] or "utf-8"  # it takes a short text with control codes for binary
