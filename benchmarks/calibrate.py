"""Fit AutoCluster's weights and simulate its test against one cloud, on generated data alone.

`python -m benchmarks.calibrate` prints `WEIGHTS` and `NULL_TEST`, in about three minutes.
"""

from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from algorithms._distinct import sorted_distinct
from algorithms.auto.graph import NEIGHBORS, Graph
from algorithms.auto.hierarchy import Hierarchy
from algorithms.auto.narrow import NullTest, levels_and_drops
from algorithms.auto.pieces import pieces_of
from algorithms.auto.ties import FEW_COLUMNS, untied
from algorithms.kernels.borders import Measures, Pieces
from benchmarks import composed, families, hard_families, single_clouds

_FALSE_SPLITS = 0.03  # the share of single clouds that may be split
_CLOUD_WEIGHT = 2  # a false split costs this many missed ones
_ROUNDS = 5
# The suite's problems have other seeds.
_COMPOSED_SEEDS, _FAMILY_SEEDS, _CLOUD_SEEDS = range(1000, 2000), range(20, 24), range(20, 70)
_FIRST_GUESS = Measures(*np.zeros(len(Measures._fields)))._replace(
    size=1, close_links=-0.5, core_gap_to_side=3
)


class Case(NamedTuple):
    piece_of: np.ndarray
    pieces: Pieces
    classes: np.ndarray  # the rows of each piece in each class

    @property
    def is_cloud(self):
        return self.classes.shape[1] == 1


def case_of(X, truth):
    distinct = sorted_distinct(X)
    points, place_of = untied(distinct)
    piece_of, pieces = pieces_of(Graph(points, NEIGHBORS))
    classes = np.zeros((len(pieces.totals), truth.max() + 1))
    np.add.at(classes, (piece_of[place_of[distinct.point_of]][truth >= 0], truth[truth >= 0]), 1)
    return Case(piece_of, pieces, classes)


def cases():
    problems = [composed.problem(seed) for seed in _COMPOSED_SEEDS]
    for family in *families.EASY, *hard_families.HARD, *hard_families.TIED:
        problems += [families.problem(family, seed) for seed in _FAMILY_SEEDS]
    for kind in single_clouds.DEVELOPMENT:
        clouds = [single_clouds.draw(kind, seed) for seed in _CLOUD_SEEDS]
        problems += [(X, np.zeros(len(X), int)) for X in clouds]
    problems += [(X, np.zeros(len(X), int)) for X in map(composed.cloud, _COMPOSED_SEEDS[:400])]
    return [case_of(X, truth) for X, truth in problems if X.shape[1] <= FEW_COLUMNS]


def _merges(case, weights):
    """A row per merge: its measures, the share of wrong pairs that it joins, and its importance."""
    hierarchy, classes = Hierarchy(case.piece_of, case.pieces, weights), case.classes.copy()
    sides = np.empty((len(hierarchy.merges.parts), 2, classes.shape[1]))
    for step, (stays, joins) in enumerate(hierarchy.merges.parts.tolist()):
        sides[step] = classes[stays], classes[joins]
        classes[stays] += classes[joins]
    pairs, right_pairs = sides.sum(axis=2).prod(axis=1), sides.prod(axis=1).sum(axis=1)
    # The ARI counts pairs, but a small wrong merge leads to larger ones.
    importance = (pairs / np.square(case.classes.sum(axis=0)).sum()) ** 0.75
    importance *= _CLOUD_WEIGHT if case.is_cloud else 1
    wrong = 1 - right_pairs / np.maximum(pairs, 1)
    return np.column_stack([hierarchy.merges.measures, wrong, importance])[importance > 0.001]


def _logistic(X, shares, importance):
    """The weights whose log odds predict these shares. X must hold the constant."""
    regression = LogisticRegression(C=100, fit_intercept=False, solver="newton-cholesky")
    outcomes = np.repeat([1, 0], len(X))
    weights = np.concatenate([importance * shares, importance * (1 - shares)])
    return regression.fit(np.vstack([X, X]), outcomes, sample_weight=weights).coef_[0]


def fitted_weights(cases):
    """The weights decide which borders come up, so each round adds the merges of the last."""
    weights, merges = _FIRST_GUESS, []
    for _ in range(_ROUNDS):
        merges.append(np.vstack([_merges(case, weights) for case in cases]))
        recent = np.vstack(merges[-3:])
        fitted = _logistic(recent[:, :-2], recent[:, -2], recent[:, -1])
        weights = Measures(*fitted.round(2).tolist())
    return weights


def simulated_test(cases, weights):
    """The weights that best tell clusters from clouds, and the level that few clouds reach."""
    signs = []
    for case in cases:
        hierarchy = Hierarchy(case.piece_of, case.pieces, weights)
        levels, drops = levels_and_drops(hierarchy)
        signs.append([1, levels[0], drops.max(initial=0), hierarchy.plumpness])
    signs, is_cloud = np.array(signs), np.array([case.is_cloud for case in cases])
    fitted = _logistic(signs, 1.0 - is_cloud, np.where(is_cloud, _CLOUD_WEIGHT, 1))[1:]
    relative = (fitted / fitted[0]).round(3)
    level = np.quantile(signs[is_cloud, 1:] @ relative, 1 - _FALSE_SPLITS)
    return NullTest(round(float(level), 3), *relative[1:].tolist())


if __name__ == "__main__":
    generated = cases()
    weights = fitted_weights(generated)
    print(f"WEIGHTS = {weights}\nNULL_TEST = {simulated_test(generated, weights)}")
