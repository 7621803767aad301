"""Number the classes that a column names."""

import re
import unicodedata

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from replicate.data.column import Column
from replicate.data.dataset import NOISE


def number_classes(column: Column) -> tuple[NDArray[np.int64], list[str]]:
    """Each row's class from 0, or NOISE, and the names of the classes. No cell may be empty."""
    if np.isfinite(column.numbers).all():  # 1 and 1.0 are one class
        codes, values = pd.factorize(column.numbers, sort=True)
        return codes, [f"{value:.15g}" for value in values]

    cells = np.array([*column.words, None], object)[column.codes]
    is_number = ~np.isnan(column.numbers)
    cells[is_number] = [f"{value:.15g}" for value in column.numbers[is_number]]
    codes, spellings = pd.factorize(cells)
    names = list(spellings) if column.is_nominal else [_tidied(each) for each in spellings]
    keys = names if column.is_nominal or _case_matters(names) else [n.casefold() for n in names]

    name_of: dict[str, str] = {}
    for key, name in zip(keys, names, strict=True):
        name_of.setdefault(key, name)
    classes = sorted((key for key in name_of if key.casefold() != "noise"), key=_in_order)
    if len(classes) < 2:  # signal against noise is a pair of classes
        classes = sorted(name_of)
    number_of = {key: number for number, key in enumerate(classes)}
    numbers = np.array([number_of.get(key, NOISE) for key in keys], np.int64)
    return numbers[codes], [name_of[key] for key in classes]


def _in_order(name: str) -> tuple[float, str]:
    """Numbers by their value, and then words."""
    return (int(name) if name.isdecimal() else np.inf), name


def _tidied(name: str) -> str:
    """Without control characters, or the full stop that ends a row in older UCI files."""
    return re.sub(r"[\x00-\x1f]|\.$", "", unicodedata.normalize("NFKC", name))


def _case_matters(names: list[str]) -> bool:
    """Setosa is setosa, and SETOSA. But a and A are two letters, and hid and hId two vowels."""
    if all(len(name) == 1 for name in names):
        return True
    return any(re.fullmatch(r"[a-z][A-Z][a-z]", name) for name in names)
