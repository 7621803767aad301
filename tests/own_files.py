"""One small table, for the tests that save it in every way."""

from pathlib import Path

import numpy as np
import pandas as pd

from replicate.config.reading import Reading
from replicate.data.own import read_file

X = np.random.default_rng(0).normal(5, 2, (12, 3)).round(2)
Y = np.array([0, 1, 2] * 4)
FRAME = pd.DataFrame(X, columns=["größe", "b", "c"]).assign(Class=["é", "f", "g"] * 4)
POINTS = FRAME.drop(columns="Class")
CLEAN = FRAME.to_csv(index=False)
SHUFFLED_NUMBERS = [412, 7, 933, 268, 75, 880, 341, 19, 702, 156, 990, 23]


def save(name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def read(content, name="data.csv", **options):
    if content is not None:
        save(name, content)
    return read_file(Path(name), Reading(**options), name)


def assert_clean(data):
    np.testing.assert_array_equal(data.X, X)
    assert pd.factorize(data.labellings[0])[0].tolist() == Y.tolist()
    assert len(data.classes) == 3
