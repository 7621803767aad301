"""Sparse graphs of the rows, with Gaussian weights whose widths follow the local distances."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array, vstack

from algorithms._types import Floats, Ints, Points
from algorithms.spaces import space_of
from algorithms.spaces.neighbors import nearest_rows
from algorithms.spaces.scans import decay

_NEGLIGIBLE = 28.0  # as an exponent: a weight of under 1e-12
_WEAKEST = 300.0  # no link that is kept may vanish


def as_graph(neighbors: Ints, weights: Floats) -> Any:
    """The mean of the weights from each row to its neighbours, and of the reverse."""
    n, k = neighbors.shape
    ends = np.arange(n, dtype=np.int32).repeat(k), neighbors.ravel().astype(np.int32)
    directed = csr_array((weights.ravel(), ends), shape=(n, n))
    return (directed + directed.T) / 2


def _exponents(distances: Floats, widths: Floats, other_widths: Floats) -> Floats:
    """d² / (σi σj), where a width of zero stands among equal rows."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(distances == 0, 0, (distances / widths) * (distances / other_widths))


def neighbor_affinity(X: Points, k: int, metric: str, width: str = "mean") -> Any:
    """Links to the k nearest, either way, of weight exp(-d² / σiσj).

    σ is √2 times the mean length of a row's links, or its distance to the k-th nearest.
    """
    near = nearest_rows(X, k, metric)
    graph = as_graph(near.rows, np.ones(near.rows.shape))
    degrees = np.diff(graph.indptr)
    sources = np.arange(len(X)).repeat(degrees)
    lengths = space_of(X, metric).between(sources, graph.indices)
    mean_lengths = np.bincount(sources, lengths) / degrees
    widths = np.sqrt(2) * mean_lengths if width == "mean" else near.distances[:, -1]
    exponents = _exponents(lengths, widths[sources], widths[graph.indices])
    graph.data = decay(np.minimum(exponents, _WEAKEST))
    return graph


def full_affinity(X: Points, k: int, metric: str) -> Any:
    """All pairs, of weight exp(-d² / σiσj), where σ is the distance to the k-th nearest.

    Negligible weights are left out, except those to the k nearest.
    """
    near = nearest_rows(X, k, metric)
    space, widths, parts = space_of(X, metric), near.distances[:, -1], []
    for rows, block in space.blocks(space.everyone):
        exponents, each = _exponents(block, widths[rows, None], widths), np.arange(len(rows))
        is_kept = exponents < _NEGLIGIBLE
        is_kept[each[:, None], near.rows[rows]], is_kept[each, rows] = True, False
        part = csr_array(is_kept, dtype=np.float64)
        part.data = decay(np.minimum(exponents[is_kept], _WEAKEST))
        parts.append(part)
    graph = vstack(parts, format="csr")
    return graph.maximum(graph.T)
