"""The problems on which ways of choosing k are compared, split by whole sets and families.

Within each kind, the families are put in the order of their names' SHA-256, and every third is
held out. Sets that are variants of each other, such as s1 to s4, are one family. Data with no
clusters comes in two lists of its own.
"""

import hashlib
import os
import re
from enum import Enum
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import yaml

from benchmarks import families, hard_families, single_clouds
from benchmarks.families import _z_scored
from benchmarks.measure import dataset

REAL = """iris wine wdbc digits glass ecoli haberman ionosphere sonar banknote yeast segmentation
letter breast_cancer_original seeds vehicle zoo dermatology thyroid vowel balance_scale libras
parkinsons pendigits spambase""".split()  # noqa: SIM905
_AUTO_K = Path(__file__).parents[1] / "conf/experiment/choose_k/unknown.yaml"
_MOST_ROWS = 1500  # of a whole real set
_MOST_SUBSET_ROWS = 600
_LEAST_CLASS_ROWS = 20
_MOST_CLASSES = 8


class Kind(Enum):
    SHAPES = "public shape sets"
    GENERATED = "generated, hard"
    EASY = "generated, easy"
    SUBSETS = "class subsets of real data"
    WHOLE = "whole real sets, min–max scaled"
    TIED = "repeated or rounded rows"
    NONE = "no clusters: share that it splits"


class Problem(NamedTuple):
    kind: Kind
    name: str
    X: np.ndarray
    truth: np.ndarray  # -1 is noise, which is not scored

    @property
    def n_classes(self):
        return len(np.unique(self.truth[self.truth >= 0]))


def _part(names, held_out):
    in_order = sorted(set(names), key=lambda name: hashlib.sha256(name.encode()).digest())
    return [name for place, name in enumerate(in_order) if (place % 3 == 2) == held_out]


def _family_of(shape_set):
    """The first run of letters in its name."""
    return re.search("[a-z]+", shape_set.split("/")[-1].lower()).group()


def _barton(path):
    table = pd.read_csv(path, dtype={"class": str})
    classes = table.pop("class")
    return table.to_numpy(float), pd.factorize(classes.mask(classes == "noise"))[0]


def _shapes(held_out):
    """The sets of `auto_k`, and the CSV files in the mirror's folder `more_shapes`, if any."""
    mirror = Path(os.environ.get("REPLICATE_MIRROR", "."))
    files = {path.stem: path for path in sorted(mirror.glob("more_shapes/*.csv"))}
    names = [*yaml.safe_load(_AUTO_K.read_text())["datasets"], *files]
    wanted = _part(map(_family_of, names), held_out)
    for name in names:
        if _family_of(name) in wanted:
            yield Problem(
                Kind.SHAPES, name, *(_barton(files[name]) if name in files else _load(name))
            )


@cache
def _load(name):
    data = dataset(name)
    return data.X, data.labellings[0]


def _min_max(X):
    spans = np.ptp(X, axis=0)
    return (X - X.min(axis=0)) / np.where(spans > 0, spans, 1)


def _whole(name):
    X, truth = _load(name)
    rows = np.random.default_rng(0).permutation(len(X))[:_MOST_ROWS]
    return Problem(Kind.WHOLE, name, _min_max(X)[rows], truth[rows])


def _subsets(name):
    """Three problems for each sizeable class beyond the first, up to twelve, scaled in turn."""
    X, truth = _load(name)
    classes = np.flatnonzero(np.bincount(truth) >= _LEAST_CLASS_ROWS)
    for seed in range(min(3 * (len(classes) - 1), 12)):
        rng = np.random.default_rng([seed, *name.encode()])
        count = rng.integers(2, min(len(classes), _MOST_CLASSES) + 1)
        rows = np.flatnonzero(np.isin(truth, rng.choice(classes, count, replace=False)))
        rows = rng.permutation(rows)[:_MOST_SUBSET_ROWS]
        scale = (np.asarray, _min_max, _z_scored)[seed % 3]
        yield Problem(Kind.SUBSETS, f"{name} {seed}", scale(X[rows]), truth[rows])


def _generated(kind, group, seeds, held_out):
    by_name = {family.__name__: family for family in group}
    for name in _part(by_name, held_out):
        for seed in range(seeds):
            yield Problem(kind, f"{name} {seed}", *families.problem(by_name[name], seed))


def problems(held_out):
    """The held-out part, or the development part."""
    yield from _shapes(held_out)
    yield from _generated(Kind.GENERATED, hard_families.HARD, 5, held_out)
    yield from _generated(Kind.EASY, families.EASY, 2, held_out)
    for name in _part(REAL, held_out):
        yield from _subsets(name)
        yield _whole(name)
    yield from _generated(Kind.TIED, hard_families.TIED, 5, held_out)
    for kind in single_clouds.HELD_OUT if held_out else single_clouds.DEVELOPMENT:
        for seed in range(12):
            X = single_clouds.draw(kind, seed)
            yield Problem(Kind.NONE, f"{kind} {seed}", X, np.zeros(len(X), int))
