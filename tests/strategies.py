"""Awkward data for property tests."""

import numpy as np
from hypothesis import strategies as st


@st.composite
def points(draw, most=300, kinds=("normal", "integers", "tenths", "blobs", "far", "outlier")):
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    shape = draw(st.integers(12, most)), draw(st.sampled_from([1, 2, 2, 3, 5, 12, 40]))
    X = {
        "normal": lambda: rng.normal(size=shape),
        "integers": lambda: rng.integers(0, 6, shape).astype(float),
        "tenths": lambda: rng.integers(0, 25, shape) / 10,
        "blobs": lambda: rng.normal(size=shape) + 9 * rng.integers(0, 4, (shape[0], 1)),
        "far": lambda: rng.normal(size=shape) + 1e9,
        "outlier": lambda: np.vstack([rng.normal(size=shape), np.full(shape[1], 1e9)]),
    }[draw(st.sampled_from(kinds))]()
    X[:3, 0] = X[:, 0].min() + np.arange(3)  # at least three distinct rows
    return X


def n_distinct(X):
    return len(np.unique(X, axis=0))
