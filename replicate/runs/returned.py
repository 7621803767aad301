"""Get labels out of what a method gave."""

from contextlib import suppress
from typing import Any

import numpy as np

from replicate.config.functions import PARTITION
from replicate.data.dataset import NOISE
from replicate.errors import ReplicateError, listing
from replicate.runs.batch import Labels


def checked_labels(given: Any, n_rows: int) -> Labels:
    """Whole numbers, one per row. Text labels are numbered."""
    labels = np.asarray(given)
    if labels.shape != (n_rows,):
        found = f"an array of shape {labels.shape}" if labels.ndim else repr(given)
        raise ReplicateError(f"A clusterer must give {n_rows} labels, one per row, not {found}.")
    if labels.dtype.kind in "OUS":
        return np.unique(labels.astype(str), return_inverse=True)[1].astype(np.int64)
    if labels.dtype.kind == "f" and (not np.isfinite(labels).all() or (labels % 1).any()):
        raise ReplicateError("A clusterer's labels must be whole numbers, with -1 for noise.")
    return labels.astype(np.int64)


def count_clusters(labels: Labels) -> int:
    return len(np.unique(labels[labels != NOISE]))


def _labellings_in(item: Any, n_rows: int) -> list[Labels]:
    """A vector of labels, or the columns of a matrix that holds nothing else."""
    with suppress(ValueError, TypeError):
        array = np.asarray(item)
        if array.ndim == 1:
            return [checked_labels(array, n_rows)]
        if array.ndim == 2 and array.shape != (n_rows, n_rows):
            columns = array.T if len(array) == n_rows else array
            is_one_hot = len(columns) > 1 and np.isin(array, (0, 1)).all()
            if is_one_hot and (columns.sum(axis=0) == 1).all():
                columns = columns.argmax(axis=0)[None]
            return [checked_labels(column, n_rows) for column in columns]
    return []


def chosen(labellings: list[Labels], partition: int | None) -> Labels:
    """The only labelling, or the one with that number, counted from 1."""
    if partition is None and len(labellings) == 1:
        return labellings[0]
    if partition is not None and partition in range(1, len(labellings) + 1):
        return labellings[int(partition) - 1]
    raise ReplicateError(
        f"Its labellings have {listing(map(count_clusters, labellings))} clusters. "
        f"Choose one by setting its parameter {PARTITION}, from 1 to {len(labellings)}."
    )


def labels_returned(returned: Any, n_rows: int, partition: int | None) -> Labels:
    """The labels in what a function returned, which may be a tuple with other things."""
    is_several = isinstance(returned, tuple) and len(returned) != n_rows
    by_item = [_labellings_in(item, n_rows) for item in (returned if is_several else [returned])]
    if not any(by_item) and is_several:
        raise ReplicateError(f"No item of the tuple that it returned has {n_rows} labels.")
    if not any(by_item):
        return checked_labels(returned, n_rows)  # which says what is wrong
    labellings = [labels for of_item in by_item for labels in of_item]
    if partition is None:
        # Row numbers, such as those of the core points, are no labels, and nor is a mask.
        items = returned if is_several else [returned]
        vectors = [
            found[0]
            for item, found in zip(items, by_item, strict=True)
            if len(found) == 1 and np.asarray(item).dtype != bool
        ]
        vectors = [labels for labels in vectors if count_clusters(labels) < n_rows]
        if len(vectors) == 1:
            return vectors[0]
    return chosen(labellings, partition)


def with_noise(
    labels: Labels, noise_label: int | None, counts_from_one: bool, n_clusters: int | None = None
) -> Labels:
    """With -1 for noise. MATLAB and R code counts clusters from 1, and often marks noise 0."""
    if noise_label is not None:
        return np.where(labels == noise_label, NOISE, labels)
    is_zero_a_cluster = NOISE in labels or count_clusters(labels) == n_clusters
    if counts_from_one and 0 in labels and not is_zero_a_cluster:
        raise ReplicateError(
            "Its label 0 may be noise or a cluster. Add 'noise_label: 0' to the method's YAML "
            "if it is noise, and 'noise_label: -1' if not."
        )
    return labels
