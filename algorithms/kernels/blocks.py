"""All pairs of rows, a pair of blocks at a time, for matrix products on data with many columns."""

from collections.abc import Callable

import numpy as np

from algorithms._types import Floats, Points
from algorithms.kernels.threads import in_ranges

_LEAST_ROWS = 512
_LEAST_STEPS = 100_000_000  # a shorter pass over all pairs would not repay the preparation
_SAMPLE = 64  # rows that give the centre
# Rows in a block: whole tiles, but no power of two, which would jam the caches.
_SMALL_BLOCK, _LARGE_BLOCK = 288, 480
_MANY_COLUMNS = 256


def is_large(X: Points) -> bool:
    """Whether a pass over all pairs takes long enough for blocks to be considered."""
    return len(X) >= _LEAST_ROWS and len(X) * X.size >= _LEAST_STEPS


def center_of(X: Points) -> Floats:
    """A point amid the rows, whatever the outliers. Whole numbers stay whole around it."""
    sample = X[:: 1 + len(X) // _SAMPLE]
    medians: Floats = np.sort(sample, axis=0)[len(sample) // 2]
    return medians


def blocks_of(X: Points) -> list[slice]:
    n, d = X.shape
    size = _SMALL_BLOCK if d >= _MANY_COLUMNS else _LARGE_BLOCK
    return [slice(start, min(start + size, n)) for start in range(0, n, size)]


def over_block_pairs(X: Points, visit: Callable[[slice, slice], None]) -> None:
    """Call `visit(earlier, later)` once for each pair of blocks, and for each block with itself.

    Pairs whose numbers have the same sum share no block, and run side by side. So `visit` may
    update the rows of both blocks, and every row meets the blocks in their order.
    """
    blocks = blocks_of(X)
    steps_per_pair = blocks[0].stop ** 2 * (X.shape[1] + 32) / 4

    def visit_some(total: int, lowest: int, start: int, stop: int) -> None:
        for earlier in range(lowest + start, lowest + stop):
            visit(blocks[earlier], blocks[total - earlier])

    for total in range(2 * len(blocks) - 1):
        lowest = max(total - len(blocks) + 1, 0)
        count = total // 2 - lowest + 1
        in_ranges(visit_some, count, count * steps_per_pair, total, lowest)
