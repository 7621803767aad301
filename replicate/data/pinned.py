"""Read a file that the catalogue pins by its checksum, with the reader for users' files."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from replicate.config.origins import Pinned
from replicate.data.dataset import Dataset
from replicate.data.own import read_file


def read_pinned(origin: Pinned, paths: list[Path], name: str, fill_gaps: bool) -> Dataset:
    """`paths` are those of the points and of any classes that are apart from them."""
    points_path, *labels_path = paths
    reading = replace(origin.reading, labels=str(labels_path[0])) if labels_path else origin.reading
    data = read_file(points_path, reading, name, fill_gaps)
    X = data.points
    if origin.coded_column:
        words = read_file(points_path, replace(reading, label_column=origin.coded_column), name)
        X = np.column_stack([words.labellings[0] + 1, X])
    return Dataset(X, data.labellings, data.classes, image_shape=data.image_shape)
