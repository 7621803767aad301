"""Errors that are the user's to fix, and so need no traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class ReplicateError(ValueError):
    """One line that names the cause and the remedy."""


class DataUnavailableError(ReplicateError):
    """A catalogue data set could not be had. The rest of an experiment goes on."""


def nearest(name: str, known: Iterable[str]) -> str:
    """The known name that a mistyped one most likely means."""
    by_folded = {each.casefold(): each for each in known}
    in_folder = [each for each in by_folded if each.endswith(f"/{name.casefold()}")]
    return by_folded[(in_folder or get_close_matches(name.casefold(), by_folded, 1, 0))[0]]


def unknown(kind: str, name: object, known: Iterable[str], hint: str = "") -> ReplicateError:
    suggestion = f"Did you mean '{nearest(str(name), known)}'?"
    return ReplicateError(f"There is no {kind} '{name}'. {suggestion} {hint}".strip())


def one_line(error: BaseException) -> str:
    """An exception's type and message, short enough for a table note."""
    text = " ".join(str(error).split())
    if not isinstance(error, ReplicateError):
        text = f"{type(error).__name__}: {text}".removesuffix(": ")
    return shortened(text)


def shortened(text: str) -> str:
    return text if len(text) <= 400 else f"{text[:400]}…"


def listing(names: Iterable[object], most: int = 12) -> str:
    """Names for a message, cut short if there are many."""
    items = [str(name) for name in names]
    rest = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest
