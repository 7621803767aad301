"""Generated problems on which HDBSCAN with clusters of √n rows fails.

A family of clusters takes a generator and returns one array per cluster, as in `families`.
"""

import numpy as np

from benchmarks.families import _along, _polar, _scattered, _size, _solid, _turned


def groups_of_blobs(rng):
    """Wide gaps between groups hide the narrow gaps within them."""
    parts, n = [], _size(rng, 30, 120)
    for group in range(rng.integers(2, 5)):
        count = rng.integers(2, 5)
        blobs = [rng.normal(size=(n, 2)) for _ in range(count)]
        placed = _scattered(rng, blobs, np.ones(count), rng.uniform(2.2, 3.5))
        parts += [blob + _polar(np.array([80]), 1.5 * group) for blob in placed]
    return parts


def groups_of_solids(rng):
    parts, n = [], _size(rng, 80, 200)
    for group in range(rng.integers(2, 4)):
        count = rng.integers(2, 4)
        solids = [_solid(rng, n, False) for _ in range(count)]
        placed = _scattered(rng, solids, np.ones(count), rng.uniform(1.1, 1.3))
        parts += [solid + _polar(np.array([40]), 2 * group) for solid in placed]
    return parts


def many_small(rng):
    """More clusters than the root of the number of rows."""
    k, n = _size(rng, 20, 60), _size(rng, 8, 25)
    parts = [rng.normal(size=(n, 2)) for _ in range(k)]
    return _scattered(rng, parts, np.ones(k), rng.uniform(3.5, 7))


def touching(rng):
    k, n = _size(rng, 2, 10), _size(rng, 50, 300)
    parts = [rng.normal(size=(n, 2)) for _ in range(k)]
    return _scattered(rng, parts, np.ones(k), rng.uniform(1.4, 1.8))


def touching_unequal(rng):
    spreads = np.exp(rng.uniform(-0.5, 0.5, _size(rng, 2, 7)))
    axes = np.column_stack([spreads, spreads * rng.uniform(0.4, 1, len(spreads))])
    parts = [_turned(rng, rng.normal(size=(_size(rng, 40, 500), 2)) * each) for each in axes]
    return _scattered(rng, parts, spreads, rng.uniform(1.3, 1.8))


def thin_rings(rng):
    """Rows at random places along each ring, so that chance leaves gaps."""
    n, width = _size(rng, 150, 400), rng.uniform(0, 0.02)
    radii = 2 + np.arange(rng.integers(2, 5))
    return [_polar(rng.normal(r, width, n), rng.uniform(0, 2 * np.pi, n)) for r in radii]


def thin_spirals(rng):
    arms, n, parts = rng.integers(2, 4), _size(rng, 300, 600), []
    for arm in range(arms):
        t = 0.4 + 1.2 * _along(rng, n, even=False)
        parts.append(_polar(t, 2 * np.pi * (t + arm / arms)) + rng.normal(0, 0.003, (n, 2)))
    return parts


def core_and_surround(rng):
    n, core_radius = _size(rng, 600, 2000), rng.uniform(0.2, 0.45)
    in_core = int(n * rng.uniform(0.45, 0.8))
    core = core_radius * np.sqrt(rng.random(in_core))
    surround = np.sqrt(rng.uniform(core_radius**2, 1, n - in_core))
    return [_polar(r, rng.uniform(0, 2 * np.pi, len(r))) for r in (core, surround)]


def crossing(rng):
    arms, n, width = rng.integers(2, 4), _size(rng, 150, 400), rng.uniform(0.02, 0.08)
    lines = [_polar(rng.normal(size=n), np.pi * arm / arms) for arm in range(arms)]
    return [line + rng.normal(0, width, (n, 2)) for line in lines]


def wide_and_touching(rng):
    k, d, n = _size(rng, 2, 8), _size(rng, 8, 60), _size(rng, 40, 150)
    centres = rng.normal(size=(k, d)) * rng.uniform(3.5, 6) / np.sqrt(2 * d)
    return [rng.normal(centre, 1, (n, d)) for centre in centres]


def _apart(rng):
    k, n = _size(rng, 2, 8), _size(rng, 30, 120)
    return _scattered(rng, [rng.normal(size=(n, 2)) for _ in range(k)], np.ones(k), 4)


def repeated(rng):
    times = rng.integers(2, 12)
    return [part.repeat(times, axis=0) for part in _apart(rng)]


def resampled(rng):
    return [rng.choice(part, 4 * len(part)) for part in _apart(rng)]


def rounded(rng):
    step = rng.uniform(0.4, 1.2, 2)
    return [(part / step).round() * step for part in _apart(rng)]


def whole_numbers(rng):
    means = 6 + 25 * rng.permutation(np.indices((2, 2, 2)).reshape(3, -1).T)[: rng.integers(2, 6)]
    return [rng.poisson(mean, (_size(rng, 80, 300), 3)).astype(float) for mean in means]


HARD = [groups_of_blobs, groups_of_solids, many_small, touching, touching_unequal, thin_rings]
HARD += [thin_spirals, core_and_surround, crossing, wide_and_touching]
TIED = [repeated, resampled, rounded, whole_numbers]
