"""Generated data with no clusters.

Each kind takes a generator and the numbers of rows and columns. Some shapes fix their own columns.
"""

import numpy as np
from scipy.special import softmax

from benchmarks.families import _polar, _size, _solid, _turned, _z_scored


def _mixed(rng, X):
    return X @ rng.normal(size=(X.shape[1],) * 2)


def _blurred(rng, X, spread):
    return rng.normal(X, spread)


def _unit_length(X):
    return X / np.linalg.norm(X, axis=1, keepdims=True)


def _ball(rng, n, d):
    return _unit_length(rng.normal(size=(n, d))) * rng.random((n, 1)) ** (1 / d)


def _banana(rng, n, d):
    X = rng.normal(size=(n, d))
    X[:, 1] = 0.5 * X[:, 1] + 0.4 * X[:, 0] ** 2
    return X


def _band(rng, n, angle):
    return _polar(rng.normal(1, rng.uniform(0.01, 0.15), n), rng.uniform(0, angle, n))


def _bent_sheet(rng, n, d):
    t = 3 * np.pi * (rng.random(n) - 0.5)
    sheet = np.column_stack([np.sin(t), 2 * rng.random(n), np.sign(t) * (np.cos(t) - 1)])
    return _blurred(rng, sheet, 0.05)


def _wave(rng, n, d):
    t = rng.uniform(0, rng.uniform(4, 12), n)
    return _blurred(rng, np.column_stack([t, np.sin(t)]), rng.uniform(0.03, 0.3))


def _helix(rng, n, d):
    t = rng.uniform(0, 9, n)
    return _blurred(rng, np.column_stack([np.cos(t), np.sin(t), t / 3]), rng.uniform(0.02, 0.15))


def _cone(rng, n, d):
    height = rng.random((n, 1)) ** (1 / d)
    return np.hstack([height, height * _ball(rng, n, d - 1)])


DEVELOPMENT = {
    "normal": lambda rng, n, d: rng.normal(size=(n, d)),
    "correlated normal": lambda rng, n, d: _mixed(rng, rng.normal(size=(n, d))),
    "stretched normal": lambda rng, n, d: rng.normal(size=(n, d)) / np.arange(1, d + 1),
    "cube": lambda rng, n, d: rng.random((n, d)),
    "stretched box": lambda rng, n, d: rng.random((n, d)) / np.arange(1, d + 1),
    "ball": _ball,
    "Student": lambda rng, n, d: rng.normal(size=(n, d)) / np.sqrt(rng.chisquare(4, (n, 1))),
    "Laplace": lambda rng, n, d: rng.laplace(size=(n, d)),
    "exponential": lambda rng, n, d: rng.exponential(size=(n, d)),
    "lognormal": lambda rng, n, d: rng.lognormal(0, 0.7, (n, d)),
    "correlated lognormal": lambda rng, n, d: np.exp(
        0.4 * _z_scored(_mixed(rng, rng.normal(size=(n, d))))
    ),
    "simplex": lambda rng, n, d: rng.dirichlet(np.full(d + 1, 2), n),
    "scaled counts": lambda rng, n, d: _z_scored(rng.poisson(np.geomspace(2, 50, d), (n, d))),
    "ratings": lambda rng, n, d: rng.integers(1, 6, (n, d)).astype(float),
    "rounded normal": lambda rng, n, d: (2 * rng.normal(size=(n, d))).round(),
    "repeated normal": lambda rng, n, d: rng.normal(size=(n // 3, d)).repeat(3, axis=0),
    "arc": lambda rng, n, d: _polar(rng.normal(1, 0.1 / d, n), rng.uniform(0, 5, n)),
    "solid": lambda rng, n, d: _solid(rng, n, False),
    "flat simplex": lambda rng, n, d: rng.dirichlet(np.ones(d + 1), n),
    "uneven simplex": lambda rng, n, d: rng.dirichlet(rng.uniform(1, 8, d + 1), n),
    "turned cube": lambda rng, n, d: _turned(rng, rng.random((n, d))),
    "mixed cube": lambda rng, n, d: _mixed(rng, rng.random((n, d))),
    "mixed exponential": lambda rng, n, d: _mixed(rng, rng.exponential(size=(n, d))),
    "banana": _banana,
    "sphere": lambda rng, n, d: _blurred(rng, _unit_length(rng.normal(size=(n, d))), 0.03),
    "bent sheet": _bent_sheet,
    "two factors": lambda rng, n, d: _blurred(
        rng, rng.normal(size=(n, 2)) @ rng.normal(size=(2, d)), 0.3
    ),
    "segment": lambda rng, n, d: _turned(
        rng, _blurred(rng, rng.random((n, 1)) * np.eye(1, d), rng.uniform(0.002, 0.04))
    ),
    "ring": lambda rng, n, d: _band(rng, n, 2 * np.pi),
    "moon": lambda rng, n, d: _band(rng, n, np.pi),
    "multinomial": lambda rng, n, d: rng.multinomial(60, rng.dirichlet(np.full(d + 1, 5)), n),
    "beta": lambda rng, n, d: rng.beta(2, 5, (n, d)),
    "unlike units": lambda rng, n, d: rng.gamma(3, size=(n, d)) * rng.lognormal(0, 2, d),
    "body sizes": lambda rng, n, d: rng.lognormal(0, 0.5, (n, 1)) * rng.lognormal(0, 0.2, (n, d)),
}

# `calibrate` sees none of these.
UNCALIBRATED = {
    "wave": _wave,
    "helix": _helix,
    "cone": _cone,
    "random walks": lambda rng, n, d: rng.normal(size=(n, d)).cumsum(axis=1),
    "correlated logistic": lambda rng, n, d: _mixed(rng, rng.logistic(size=(n, d))),
    "half normal": lambda rng, n, d: np.abs(rng.normal(size=(n, d))),
    "Weibull": lambda rng, n, d: rng.weibull(1.5, (n, d)),
    "Pareto": lambda rng, n, d: rng.pareto(3, (n, d)),
    "triangular": lambda rng, n, d: rng.triangular(0, 0.2, 1, (n, d)),
    "questionnaire": lambda rng, n, d: (
        _blurred(rng, rng.normal(3, 0.8, (n, 1)) * np.ones(d), 0.8).round().clip(1, 5)
    ),
    "directions": lambda rng, n, d: _unit_length(rng.normal(1, 0.6, (n, d + 1))),
    "softmax": lambda rng, n, d: softmax(rng.normal(0, 0.5, (n, d + 1)), axis=1),
    "overdispersed counts": lambda rng, n, d: rng.poisson(rng.gamma(6, 2, (n, 1)), (n, d)),
    "sorted uniform": lambda rng, n, d: np.sort(rng.random((n, d)), axis=1),
    "ellipsoid": lambda rng, n, d: _mixed(rng, _ball(rng, n, d)),
    "normal with outliers": lambda rng, n, d: (
        rng.normal(size=(n, d)) * rng.choice([1, 5], (n, 1), p=[0.98, 0.02])
    ),
}


def draw(kind, seed):
    rng = np.random.default_rng([seed, *kind.encode()])
    n, d = _size(rng, 100, 1500), int(rng.choice([2, 2, 2, 3, 5, 10, 30]))
    return (DEVELOPMENT | UNCALIBRATED)[kind](rng, n, d).astype(float)
