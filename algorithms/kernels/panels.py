"""Float32 matrix products for k-means, which any number of threads may take at once.

The right-hand matrix is cut into panels of one row per lane. Six rows of the left-hand one meet
a panel at a time, so that their sums stay in twelve registers.
"""

import math
from typing import Any

import numpy as np

from algorithms._types import Index, Reals, Singles
from algorithms.kernels.distances import aligned
from algorithms.kernels.jit import inline, lean_kernel
from algorithms.kernels.lanes import SINGLES, load, multiply_add, splat, splat_at, store
from algorithms.kernels.threads import in_ranges

BATCH = 48  # rows that share a panel while it is in the cache
STEPS_PER_PRODUCT = 1 / 12  # as `in_ranges` counts them


def whole_lanes(count: int, width: int = SINGLES) -> int:
    return width * math.ceil(count / width)


def zeros(*shape: int) -> Singles:
    array: Singles = aligned(shape, np.float32)
    array.fill(0)
    return array


def as_panels(B: Reals, width: int = SINGLES, dtype: Any = np.float32) -> Reals:
    """panels[p, column, lane] = B[p * width + lane, column], and 0 past the last row."""
    full, rest = divmod(len(B), width)
    panels: Reals = aligned((full + (rest > 0), B.shape[1], width), dtype)
    panels[:full] = B[: full * width].reshape(full, width, B.shape[1]).transpose(0, 2, 1)
    if rest:
        panels[full] = 0
        panels[full, :, :rest] = B[full * width :].T
    return panels


@lean_kernel
def multiply(A: Singles, panels: Singles, out: Singles, start: Index, stop: Index) -> None:
    """out[start:stop] = A[start:stop] @ B.T, for the B in `panels`. For filters only."""
    _multiply(A, panels, out, start, stop, True)


@lean_kernel
def multiply_unfused(A: Singles, panels: Singles, out: Singles, start: Index, stop: Index) -> None:
    """The same, with last bits that do not follow the processor."""
    _multiply(A, panels, out, start, stop, False)


@inline
def _add_product(a: Any, b: Any, total: Any, fused: bool) -> Any:
    return multiply_add(a, b, total) if fused else total + a * b


@inline
def _multiply(
    A: Singles, panels: Singles, out: Singles, start: Index, stop: Index, fused: bool
) -> None:
    depth, stride, width = panels.shape[1], A.shape[1], out.shape[1]
    for batch in range(start, stop, BATCH):
        last = min(batch + BATCH, stop) - 1
        for panel in range(len(panels)):
            for r0 in range(batch, last + 1, 6):
                r1, r2, r3 = min(r0 + 1, last), min(r0 + 2, last), min(r0 + 3, last)
                r4, r5 = min(r0 + 4, last), min(r0 + 5, last)
                s0 = s1 = s2 = s3 = s4 = s5 = splat(np.float32(0))
                for column in range(depth):
                    b = load(panels, (panel * depth + column) * SINGLES)
                    s0 = _add_product(splat_at(A, r0 * stride + column), b, s0, fused)
                    s1 = _add_product(splat_at(A, r1 * stride + column), b, s1, fused)
                    s2 = _add_product(splat_at(A, r2 * stride + column), b, s2, fused)
                    s3 = _add_product(splat_at(A, r3 * stride + column), b, s3, fused)
                    s4 = _add_product(splat_at(A, r4 * stride + column), b, s4, fused)
                    s5 = _add_product(splat_at(A, r5 * stride + column), b, s5, fused)
                store(out, r0 * width + panel * SINGLES, s0)
                store(out, r1 * width + panel * SINGLES, s1)
                store(out, r2 * width + panel * SINGLES, s2)
                store(out, r3 * width + panel * SINGLES, s3)
                store(out, r4 * width + panel * SINGLES, s4)
                store(out, r5 * width + panel * SINGLES, s5)


def times_transposed(A: Reals, B: Reals) -> Singles:
    """A @ B.T"""
    out = np.empty((len(A), whole_lanes(len(B))), np.float32)
    arguments = np.ascontiguousarray(A, np.float32), as_panels(B), out
    in_ranges(multiply, len(A), A.size * len(B) * STEPS_PER_PRODUCT, *arguments, pieces=1)
    return out[:, : len(B)]
