"""SNN-DPC's last step: rows join the cluster of most of their neighbours, the surest first.

k can grow to the size of a cluster here, so no lists of neighbours are kept. A row knows only its
k-th neighbour, which tells whether any other row is among the first k.
"""

from typing import Any

import numpy as np

from algorithms._types import Floats, Ints
from algorithms.spaces import Space
from algorithms.spaces.neighbors import Neighbors


def label_by_majority(labels: Ints, space: Space, near: Neighbors) -> None:
    """Label the rows that have -1. When none has a labelled neighbour, k rises until one has."""
    waiting = np.flatnonzero(labels < 0)
    kth, to_kth = near.rows[waiting, -1], near.distances[waiting, -1]
    while len(waiting):
        _vote(labels, space, waiting, kth, to_kth)
        waiting = np.flatnonzero(labels < 0)
        if len(waiting):
            kth = _kth_neighbors(space, waiting, _least_k(space, waiting, labels))
            to_kth = space.between(waiting, kth)


def _is_within(distances: Floats, rows: Ints, to_last: Floats, last: Ints) -> Any:
    """Whether a row comes no later than the last one, in a sort by distance and then by row."""
    return (distances < to_last) | ((distances == to_last) & (rows <= last))


def _vote(labels: Ints, space: Space, waiting: Ints, kth: Ints, to_kth: Floats) -> None:
    """All rows with the most votes for one cluster join it at once; of several, the last."""
    voters = np.flatnonzero(labels >= 0)
    candidates, n_clusters = space.among(waiting), labels.max() + 1
    votes, most = np.zeros((len(waiting), n_clusters), np.int64), np.zeros(len(waiting), np.int64)
    reach = to_kth.copy()
    while len(voters):
        for rows, block in space.blocks(voters, candidates):
            voter, at = np.divmod(np.flatnonzero(block <= reach), len(waiting))
            counts = _is_within(block[voter, at], rows[voter], to_kth[at], kth[at])
            at, label = at[counts], labels[rows[voter[counts]]]
            np.add.at(votes, (at, label), 1)
            np.maximum.at(most, at, votes[at, label])
        surest = np.flatnonzero(most == max(most.max(), 1))
        voters = waiting[surest]
        labels[voters] = n_clusters - 1 - votes[surest, ::-1].argmax(axis=1)
        most[surest], reach[surest] = 0, -1


def _least_k(space: Space, waiting: Ints, labels: Ints) -> int:
    labelled = np.flatnonzero(labels >= 0)
    nearest = np.zeros(len(labels), np.int64)
    nearest[waiting] = labelled[space.nearest(waiting, labelled)]

    def rank(rows: Ints, block: Floats) -> Any:
        to_nearest = space.between(rows, nearest[rows])[:, None]
        return np.count_nonzero(_is_within(block, waiting, to_nearest, nearest[rows, None]), axis=1)

    return int(space.scan(rank, waiting, space.among(waiting)).min()) + 1


def _kth_neighbors(space: Space, waiting: Ints, k: int) -> Ints:
    def kth(rows: Ints, block: Floats) -> Any:
        to_kth = np.partition(block, k - 1, axis=1)[:, k - 1 : k]
        line, within = np.divmod(np.flatnonzero(block <= to_kth), block.shape[1])
        in_order = within[np.lexsort((block[line, within], line))]
        return in_order[line.searchsorted(np.arange(len(rows))) + k - 1]

    found: Ints = space.scan(kth, waiting)
    return found
