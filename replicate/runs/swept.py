"""A swept cell: one run that tries all of a method's `settings`, and keeps each partition once."""

import zlib
from typing import Any

import numpy as np

from algorithms.sweeps import labels_by_setting
from replicate.config.specs import Method
from replicate.data.dataset import NOISE, Dataset
from replicate.runs.batch import POINTS, Labels, Outcome, Run, Scores, pack_labels, unpack_labels
from replicate.runs.scoring import Scorer

FINE_GRID = 500  # settings; from so many, only what a paper could have settled for is kept
_MOST_NOISE, _CLUSTERS_PER_CLASS, _SPARE_CLUSTERS = 0.7, 4, 12
_COMPRESSED = b"\0"  # in the place of the labels' width


def _is_degenerate(labels: Labels, data: Dataset) -> bool:
    most_clusters = _CLUSTERS_PER_CLASS * len(data.classes) + _SPARE_CLUSTERS
    is_mostly_noise = np.count_nonzero(labels == NOISE) > _MOST_NOISE * len(labels)
    return bool(is_mostly_noise or labels.max() >= most_clusters)


def _first_points(method: Method, model: Any, data: Dataset) -> dict[bytes, int]:
    """By packed partition: the first setting that gives it."""
    first: dict[bytes, int] = {}
    is_fine = len(method.settings) >= FINE_GRID
    for point, labels in labels_by_setting(model, data.X, method.settings):
        if not (is_fine and _is_degenerate(labels, data)):
            partition = labels.astype("<i4").tobytes()
            first[partition] = min(first.get(partition, point), point)
    return dict(sorted(first.items(), key=lambda entry: entry[1]))


def swept_outcome(run: Run, method: Method, model: Any, data: Dataset, scorer: Scorer) -> Outcome:
    """Each of its scores is a list, with a value per partition."""
    scores: Scores = {}
    if run.labels is None:
        points = _first_points(method, model, data)
        scores[POINTS] = list(points.values())
        partitions = np.frombuffer(b"".join(points), "<i4").astype(np.int64)
        packed = _COMPRESSED + zlib.compress(pack_labels(partitions), level=1)
    else:
        packed = run.labels
        partitions = unpack_labels(zlib.decompress(packed.removeprefix(_COMPRESSED)))
    by_partition: list[Any] = list(map(scorer.score, partitions.reshape(-1, data.shape[0])))
    scores |= {key: [found[key] for found in by_partition] for key in scorer.keys}
    return Outcome(run.repeat, packed, scores)
