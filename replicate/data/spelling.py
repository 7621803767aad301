"""How people write a number, or the lack of one, in a cell of a table."""

import re

from replicate.data.text import is_number

_MISSING = frozenset(["", "?", "-", "–", ".", "na", "n/a", "#n/a", "nan", "null", "none"])
_TO_ASCII = str.maketrans("０１２３４５６７８９．，＋－−–", "0123456789.,+---")
_AMOUNT = re.compile(
    r"""(?P<sign>[-+]?) \s* (?P<currency>[$€£¥₹₽₩]?) \s*
        (?P<number> [-+]? [.,]? \d (?:[\d.,'’\s]*\d)? (?:[eE][-+]?\d+)? )
        \s* (?P<unit> [$€£¥₹₽₩%] | (?:°|[^\W\d_]){1,3} | )""",
    re.VERBOSE,
)


def is_missing(cell: str) -> bool:
    return cell.casefold() in _MISSING


def split_amount(cell: str) -> tuple[str, str]:
    """The number and its unit, such as "-5.2" and "cm". Other text comes back whole."""
    text = cell.translate(_TO_ASCII)
    # Accountants write -5 as (5) or 5-.
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    elif text.endswith("-"):
        text = "-" + text[:-1]
    match = _AMOUNT.fullmatch(text)
    if match is None:
        return cell, ""
    return match["sign"] + match["number"], match["currency"] + match["unit"]


def is_amount(cell: str) -> bool:
    """A number in any spelling, with a sign of currency or per cent, or a unit after a space.

    "5 cm" is one, but "400nm" is as likely to head a column.
    """
    if is_number(cell):
        return True
    number, unit = split_amount(cell)
    return is_number(number) and (not unit.isalpha() or cell.endswith(f" {unit}"))
