"""Count the rows of each group, and of each class within each cluster."""

from typing import Any, NamedTuple

import numpy as np

from algorithms._types import Ints

NOISE = -1
DENSE_CELLS = 1_000_000  # a larger class × cluster table is never built in full


class Groups(NamedTuple):
    """A labelling, with its labels numbered from zero in sorted order."""

    codes: Ints  # per row
    sizes: Ints  # per group
    noise: int | None  # the code of the label -1, if any row has it


class Contingency(NamedTuple):
    """The filled cells of the class × cluster table, in row-major order, and its margins."""

    classes: Ints  # per cell
    clusters: Ints  # per cell
    counts: Ints  # per cell
    class_sizes: Ints
    cluster_sizes: Ints
    noise_cluster: int | None
    n_rows: int


def groups_of(labels: Any, n_rows: int) -> Groups:
    labels = np.asarray(labels)
    if labels.shape != (n_rows,) or not n_rows:
        raise ValueError(f"Expected one label for each of {n_rows} rows, got shape {labels.shape}.")
    if labels.dtype.kind == "i" and (lowest := labels.min()) >= NOISE and labels.max() < n_rows:
        return _groups_by_counting(labels, int(lowest))
    names, codes, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    noise = np.flatnonzero(names == NOISE)
    return Groups(codes, sizes, int(noise[0]) if len(noise) else None)


def _groups_by_counting(labels: Ints, lowest: int) -> Groups:
    """Small whole numbers need no sort, which would take most of a metric's time."""
    codes = np.subtract(labels, lowest, dtype=np.int64)
    sizes = np.bincount(codes)
    if not sizes.all():
        is_used = sizes > 0
        codes, sizes = (is_used.cumsum() - 1)[codes], sizes[is_used]
    return Groups(codes, sizes, 0 if lowest == NOISE else None)


def contingency(truth: Any, labels: Any) -> Contingency:
    """`labels` may be the table itself, so that many metrics of one partition count only once."""
    if isinstance(labels, Contingency):
        return labels
    n_rows = len(truth)
    classes, clusters = groups_of(truth, n_rows), groups_of(labels, n_rows)
    n_classes, n_clusters = len(classes.sizes), len(clusters.sizes)
    cell_of_row = classes.codes * n_clusters + clusters.codes
    if n_classes * n_clusters <= DENSE_CELLS:
        all_counts = np.bincount(cell_of_row)
        (cells,) = all_counts.nonzero()
        counts = all_counts[cells]
    else:
        cells, counts = np.unique(cell_of_row, return_counts=True)
    return Contingency(
        classes=cells // n_clusters,
        clusters=cells % n_clusters,
        counts=counts,
        class_sizes=classes.sizes,
        cluster_sizes=clusters.sizes,
        noise_cluster=clusters.noise,
        n_rows=n_rows,
    )


def clusters_found(labels: Any) -> int:
    """The number of clusters, noise aside."""
    groups = groups_of(labels, len(labels))
    return len(groups.sizes) if groups.noise is None else len(groups.sizes) - 1


def noise_share(labels: Any) -> float:
    """The share of rows labelled -1."""
    groups = groups_of(labels, len(labels))
    return 0.0 if groups.noise is None else int(groups.sizes[groups.noise]) / len(labels)


def k_error(truth: Any, labels: Any) -> float:
    """How far `clusters_found` is from the number of classes, as a share of that number."""
    n_classes = len(groups_of(truth, len(labels)).sizes)
    return abs(clusters_found(labels) - n_classes) / n_classes
