"""Number the classes that a column names."""

import re
import unicodedata

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from replicate.data.column import Column
from replicate.data.dataset import NOISE


def number_classes(column: Column) -> tuple[NDArray[np.int64], list[str], list[str]]:
    """Each row's class from 0 or NOISE, the classes' names, and the spellings that were merged.

    No cell may be empty.
    """
    if np.isfinite(column.numbers).all():  # 1 and 1.0 are one class
        codes, values = pd.factorize(column.numbers, sort=True)
        return codes, [f"{value:.15g}" for value in values], []

    cells = np.array([*column.words, None], object)[column.codes]
    is_number = ~np.isnan(column.numbers)
    cells[is_number] = [f"{value:.15g}" for value in column.numbers[is_number]]
    codes, spellings = pd.factorize(cells)
    names = list(spellings) if column.is_nominal else list(map(_tidied, spellings))
    keys = names if column.is_nominal or _case_matters(names) else [n.casefold() for n in names]

    spellings_of: dict[str, list[str]] = {}
    for key, spelling in zip(keys, spellings, strict=True):
        spellings_of.setdefault(key, []).append(spelling)
    classes = sorted((key for key in spellings_of if key.casefold() != "noise"), key=_in_order)
    if len(classes) < 2:  # signal against noise is a pair of classes
        classes = sorted(spellings_of)
    number_of = {key: number for number, key in enumerate(classes)}
    numbers = np.array([number_of.get(key, NOISE) for key in keys], np.int64)
    name_of = dict(zip(reversed(keys), reversed(names), strict=True))  # its first spelling
    merged = [" = ".join(alike) for alike in spellings_of.values() if len(alike) > 1]
    return numbers[codes], [name_of[key] for key in classes], merged


def _in_order(name: str) -> tuple[float, str]:
    """Numbers by their value, and then words."""
    return (int(name) if name.isdecimal() else np.inf), name


def _tidied(name: str) -> str:
    """Without control characters, or the full stop that ends a row in older UCI files."""
    return re.sub(r"[\x00-\x1f]|\.$", "", unicodedata.normalize("NFKC", name))


def _case_matters(names: list[str]) -> bool:
    """Setosa is setosa. But a and A are two letters, hid and hId vowels, AA and Aa genotypes."""
    differ_only_in_case = len({name.casefold() for name in names}) == 1
    if differ_only_in_case or all(len(name) == 1 for name in names):
        return True
    return any(re.fullmatch(r"[a-z][A-Z][a-z]", name) for name in names)
