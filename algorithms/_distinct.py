"""Collapse equal rows, so that neighbour searches stay linear however many there are."""

from typing import NamedTuple

import numpy as np

from algorithms._types import Ints, Points
from algorithms.kernels.rows import lexical_order


class Distinct(NamedTuple):
    points: Points
    first_row: Ints  # per point
    copies: Ints  # per point
    point_of: Ints  # per row


def sorted_distinct(X: Points) -> Distinct:
    """The distinct rows in lexicographic order, which does not depend on the order of X."""
    order = np.argsort(X[:, 0])  # fast, and enough if the first column has no ties
    if (np.diff(X[order, 0]) == 0).any():
        order = lexical_order(list(X.T))
    ordered = X[order]
    is_new = np.concatenate([[True], (ordered[1:] != ordered[:-1]).any(axis=1)])
    starts = np.flatnonzero(is_new)
    point_of = np.empty(len(X), np.int64)
    point_of[order] = is_new.cumsum() - 1
    copies = np.diff(starts, append=len(X))
    return Distinct(ordered[starts], order[starts], copies, point_of)


def first_distinct(X: Points) -> Distinct:
    """The distinct rows in the order in which they first appear."""
    points, first_row, copies, point_of = sorted_distinct(X)
    order = np.argsort(first_row)
    new_position = np.argsort(order)
    return Distinct(points[order], first_row[order], copies[order], new_position[point_of])


def as_first_copies(X: Points, labels: Ints) -> Ints:
    """The same clusters, `renumbered`, but equal rows all get the label of the first of them."""
    distinct = sorted_distinct(X)
    return renumbered(labels[distinct.first_row])[distinct.point_of]


def renumbered(labels: Ints) -> Ints:
    """The same clusters, numbered from 0 with no number left out."""
    return np.unique(labels, return_inverse=True)[1]
