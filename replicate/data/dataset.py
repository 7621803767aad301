"""A data set in memory."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

NOISE = -1
# The names of columns in the tables of a mirror or the cache.
CLASS_COLUMN = "class"
TARGET_PREFIX = "target:"  # marks the targets of a UCI set that has several


@dataclass(frozen=True, eq=False)
class Dataset:
    X: NDArray[np.float64]
    labellings: list[NDArray[np.int64]]  # classes from 0, or NOISE; the first is the main one
    classes: list[str]  # the main labelling's names
    columns: list[str] = field(default_factory=list)
    kept: NDArray[np.bool_] | None = None  # per row of the user's table: whether X has it
    notes: list[str] = field(default_factory=list)  # how the user's table was read

    @cached_property
    def fingerprint(self) -> str:
        found = hashlib.sha256(repr((self.X.shape, self.classes)).encode())
        for array in self.X, *self.labellings:
            found.update(np.ascontiguousarray(array).data)
        return found.hexdigest()


def labelled(X: Any, numbers: Sequence[Any], names: Sequence[str] = ()) -> Dataset:
    """A data set from labellings that count from 1, with 0 for noise."""
    labellings = [np.asarray(each, np.int64) - 1 for each in numbers]
    class_count = labellings[0].max() + 1 if labellings else 0
    classes = list(names) or [str(number + 1) for number in range(class_count)]
    return Dataset(np.ascontiguousarray(X, np.float64), labellings, classes)
