"""The entries of the bundled BibTeX files that a paper cites."""

import re
from collections.abc import Iterable
from functools import cache

from replicate.config.library import BUNDLED

_FILES = "conf/references.bib", "datasets/references.bib"
# Those files end each entry with a brace on a line of its own, and each field with "},".
_ENTRY = re.compile(r"^@\w+\{([^,]+),$.*?^\}$", re.MULTILINE | re.DOTALL)
_FIELD = re.compile(r"^\s*(\w+) = \{(.*?)\},$", re.MULTILINE | re.DOTALL)
_SHOWN = "author", "title", "journal", "booktitle", "howpublished", "publisher", "year", "note"
_WARNING = (
    "% Each entry holds only the details that were checked. Complete them before you publish."
)


@cache
def _entries() -> dict[str, str]:
    texts = [(BUNDLED / name).read_text(encoding="utf-8") for name in _FILES]
    return {match[1]: match[0] for text in texts for match in _ENTRY.finditer(text)}


def known(keys: Iterable[str]) -> list[str]:
    """Each once. A key from the user's own YAML may have no entry."""
    return [key for key in dict.fromkeys(keys) if key in _entries()]


def bibtex(keys: Iterable[str]) -> str:
    return "\n\n".join([_WARNING, *(_entries()[key] for key in known(keys))]) + "\n"


def _item(key: str) -> str:
    fields = dict(_FIELD.findall(_entries()[key]))
    parts = [fields[name].removesuffix(".") for name in _SHOWN if name in fields]
    return rf"\bibitem{{{key}}} {'. '.join(parts)}."


def plain_list(keys: Iterable[str]) -> list[str]:
    """What stands in for BibTeX's list until that has been run."""
    items = [_item(key) for key in known(keys)]
    return [r"\begin{thebibliography}{99}", *items, r"\end{thebibliography}"] if items else []
