"""Counts and lists as they are written in a sentence."""

from collections.abc import Iterable, Sequence

from replicate.errors import listing

_MOST_OPTIONS = 5


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def enumerated(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def either(options: Iterable[object]) -> str:
    *others, last = dict.fromkeys(options)
    if len(others) > _MOST_OPTIONS:
        others[2:] = ["…"]
    return f"{listing(others)} or {last}" if others else str(last)
