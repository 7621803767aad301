"""Collapse equal rows, so that neighbour searches stay linear however many there are."""

from typing import NamedTuple

import numpy as np

from algorithms._types import Ints, Points


class Distinct(NamedTuple):
    points: Points
    first_row: Ints  # per point
    copies: Ints  # per point
    point_of: Ints  # per row


def sorted_distinct(X: Points) -> Distinct:
    """The distinct rows in lexicographic order, which does not depend on the order of X."""
    order = np.argsort(X[:, 0])
    if (np.diff(X[order, 0]) == 0).any():
        order = np.lexsort(X.T[::-1])
    ordered = X[order]
    is_new = np.concatenate([[True], (ordered[1:] != ordered[:-1]).any(axis=1)])
    starts = np.flatnonzero(is_new)
    point_of = np.empty(len(X), np.int64)
    point_of[order] = is_new.cumsum() - 1
    return Distinct(ordered[starts], order[starts], np.diff(starts, append=len(X)), point_of)


def first_distinct(X: Points) -> Distinct:
    """The distinct rows in the order in which they first appear."""
    points, first_row, copies, point_of = sorted_distinct(X)
    order = np.argsort(first_row)
    return Distinct(points[order], first_row[order], copies[order], np.argsort(order)[point_of])
