"""The problems on which ways of choosing k are compared.

The development part guided AutoCluster's design. The held-out part was named before that work, and
scored once after it. A held-out set that prompts a change belongs in the development part.
"""

import os
from enum import Enum
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import yaml

from benchmarks import composed, families, hard_families, single_clouds
from benchmarks.families import _z_scored
from benchmarks.measure import dataset

REAL = """iris wine wdbc digits glass ecoli haberman ionosphere sonar banknote yeast segmentation
letter breast_cancer_original seeds vehicle zoo dermatology thyroid vowel balance_scale libras
parkinsons pendigits spambase""".split()  # noqa: SIM905
# No set of these families is in the development part, ...
NEW_FAMILIES = """gaussian_imbalanced ids2 banana_imbalanced lithuanian cmc_2d twomoons circle cth
db ls banana_keel""".split()  # noqa: SIM905
# ... and these have relatives there.
NEW_SHAPES = "zelnik1 zelnik2 zelnik4 zelnik5 complex8 ds577 handl_715".split()  # noqa: SIM905
NEW_REAL = """coil20 jaffe usps_1854 waveform umist semeion control heart_statlog vote mfeat_factors
mfeat_karhunen msra25 landsat_test pima soybean_small wireless wholesale user_knowledge vertebral_3
leaf breast_tissue dry_bean australian dna_2000 lung_discrete vowel_telugu page_blocks
""".split()  # noqa: SIM905
_AUTO_K = Path(__file__).parents[1] / "conf/experiment/choose_k/unknown.yaml"
_MOST_ROWS = 1500  # of a whole real set
_MOST_SUBSET_ROWS = 600
_LEAST_CLASS_ROWS = 20
_MOST_CLASSES = 8


class Kind(Enum):
    SHAPES = "public shape sets"
    NEW_FAMILIES = "public shape sets of new families"
    COMPOSED = "composed shapes"
    GENERATED = "generated families"
    SUBSETS = "class subsets of real data"
    WHOLE = "whole real sets, min–max scaled"
    NONE = "no clusters: share that it splits"


class Problem(NamedTuple):
    kind: Kind
    name: str
    X: np.ndarray
    truth: np.ndarray  # -1 is noise, which is not scored

    @property
    def n_classes(self):
        return len(np.unique(self.truth[self.truth >= 0]))


def _barton(path):
    table = pd.read_csv(path, dtype={"class": str})
    classes = table.pop("class")
    return table.to_numpy(float), pd.factorize(classes.mask(classes == "noise"))[0]


def _shapes():
    """The sets of `auto_k`, and the CSV files in the mirror's folder `more_shapes`, if any."""
    mirror = Path(os.environ.get("REPLICATE_MIRROR", "."))
    for name in yaml.safe_load(_AUTO_K.read_text())["datasets"]:
        yield Problem(Kind.SHAPES, name, *_load(name))
    for path in sorted(mirror.glob("more_shapes/*.csv")):
        yield Problem(Kind.SHAPES, path.stem, *_barton(path))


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


def _subsets(name, most):
    """Three problems for each sizeable class beyond the first, up to `most`, scaled in turn."""
    X, truth = _load(name)
    classes = np.flatnonzero(np.bincount(truth) >= _LEAST_CLASS_ROWS)
    for seed in range(min(3 * (len(classes) - 1), most)):
        rng = np.random.default_rng([seed, *name.encode()])
        count = rng.integers(2, min(len(classes), _MOST_CLASSES) + 1)
        rows = np.flatnonzero(np.isin(truth, rng.choice(classes, count, replace=False)))
        rows = rng.permutation(rows)[:_MOST_SUBSET_ROWS]
        scale = (np.asarray, _min_max, _z_scored)[seed % 3]
        yield Problem(Kind.SUBSETS, f"{name} {seed}", scale(X[rows]), truth[rows])


def problems(held_out):
    """The held-out part, or the development part."""
    if held_out:
        yield from (Problem(Kind.SHAPES, name, *_load(name)) for name in NEW_SHAPES)
        yield from (Problem(Kind.NEW_FAMILIES, name, *_load(name)) for name in NEW_FAMILIES)
    else:
        yield from _shapes()
        for family in *families.EASY, *hard_families.HARD, *hard_families.TIED:
            for seed in range(3):
                name = f"{family.__name__} {seed}"
                yield Problem(Kind.GENERATED, name, *families.problem(family, seed))
    for seed in range(3000, 3150) if held_out else range(400):
        yield Problem(Kind.COMPOSED, f"composed {seed}", *composed.problem(seed))
    for name in NEW_REAL if held_out else REAL:
        yield from _subsets(name, most=3 if held_out else 12)
        yield _whole(name)
    for kind in single_clouds.DEVELOPMENT | single_clouds.UNCALIBRATED:
        for seed in range(100, 106) if held_out else range(12):
            X = single_clouds.draw(kind, seed)
            yield Problem(Kind.NONE, f"{kind} {seed}", X, np.zeros(len(X), int))
