"""Generated clustering problems, most of which HDBSCAN solves with clusters of √n rows.

Each family takes a generator and returns one array per cluster. `problem` adds noise to some.
"""

import numpy as np
from scipy.stats import qmc, special_ortho_group


def _size(rng, low=40, high=500):
    return int(np.exp(rng.uniform(np.log(low), np.log(high))))


def _z_scored(X):
    return (X - X.mean(axis=0)) / np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)


def _turned(rng, points):
    return points @ special_ortho_group.rvs(points.shape[1], random_state=rng)


def _scattered(rng, parts, reaches, spacing):
    """Place parts at random, with centres `spacing` times the sum of their reaches apart."""
    d, placed = parts[0].shape[1], []
    side = spacing * np.mean(reaches) * len(parts) ** (1 / d)
    for reach in reaches:
        while True:
            at = rng.uniform(0, side, d)
            others = zip(placed, reaches, strict=False)
            if all(np.linalg.norm(at - there) > spacing * (reach + r) for there, r in others):
                break
            side *= 1.004
        placed.append(at)
    return [part + at for part, at in zip(parts, placed, strict=True)]


def _unit(rng, n, d, even):
    return qmc.Halton(d, rng=rng).random(n) if even else rng.random((n, d))


def _polar(radius, angle):
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _along(rng, n, even):
    return np.linspace(0, 1, n, endpoint=False) if even else rng.random(n)


def _solid(rng, n, even):
    """A disc, box, triangle, thick arc or ring that fits the unit circle."""
    (u, v), kind = _unit(rng, n, 2, even).T, rng.integers(5)
    if kind == 0:
        points = _polar(np.sqrt(u), 2 * np.pi * v) * [1, rng.uniform(0.4, 1)]
    elif kind == 1:
        points = np.column_stack([u - 0.5, (v - 0.5) * rng.uniform(0.15, 1)]) * 1.5
    elif kind == 2:
        points = np.column_stack([np.sqrt(u) * 1.5 - 1, (v - 0.5) * np.sqrt(u) * 1.7])
    else:
        inner = rng.uniform(0.5, 0.8)
        turn = 2 * np.pi if kind == 3 else rng.uniform(2, 4.5)
        points = _polar(np.sqrt(inner**2 + u * (1 - inner**2)), turn * v)
    return _turned(rng, points)


def equal_blobs(rng):
    k, n = _size(rng, 2, 40), _size(rng, 40, 300)
    parts = [rng.normal(size=(n, 2)) for _ in range(k)]
    return _scattered(rng, parts, np.ones(k), rng.uniform(1.7, 4))


def blob_grid(rng):
    rows, columns, step = rng.integers(1, 5), rng.integers(2, 5), rng.uniform(3.2, 6)
    n, first = _size(rng, 60, 300), rng.choice([1, 1, 1, 3, 8])
    cells = [(i, j) for i in range(rows) for j in range(columns)]
    return [rng.normal(np.multiply(c, step), 1, (n * (1 if any(c) else first), 2)) for c in cells]


def unequal_blobs(rng):
    spreads = np.exp(rng.uniform(-1, 1, _size(rng, 2, 16)))
    parts = [rng.normal(0, spread, (_size(rng, 25, 600), 2)) for spread in spreads]
    return _scattered(rng, parts, spreads, rng.uniform(1.9, 3.5))


def ellipses(rng, d=2):
    axes = np.exp(rng.uniform(-1.6, 0, (_size(rng, 2, 14), d)))
    axes[:, 0] = np.exp(rng.uniform(-0.4, 0.4, len(axes)))
    parts = [_turned(rng, rng.normal(size=(_size(rng), d)) * each) for each in axes]
    return _scattered(rng, parts, axes[:, 0], rng.uniform(1.4, 3))


def many_dimensions(rng):
    d = int(rng.choice([3, 3, 4, 5, 8, 16, 32]))
    if rng.random() < 0.5:
        return ellipses(rng, d)
    k, n = _size(rng, 2, 12), _size(rng, 30, 300)
    parts = [rng.normal(size=(n, d)) for _ in range(k)]
    return _scattered(rng, parts, np.ones(k), rng.uniform(1.9, 4))


def stripes(rng):
    n, step, length = _size(rng, 100, 600), rng.uniform(4.5, 10), rng.uniform(15, 100)
    parts = []
    for row in range(rng.integers(2, 6)):
        x = rng.normal(0, length / 4, n) if length < 55 else rng.uniform(0, length, n)
        parts.append(np.column_stack([x, rng.normal(row * step, 1, n)]))
    return parts


def rings(rng):
    even, n, growth = rng.random() < 0.4, _size(rng, 100, 600), rng.random()
    width = rng.uniform(0, 0.03) if even else rng.uniform(0.02, 0.16)
    parts = [rng.normal(0, 0.17, (n // 2, 2))] * int(rng.random() < 0.5)
    for radius in range(1, rng.integers(3, 5)):
        count = int(n * radius**growth)
        parts.append(_polar(rng.normal(radius, width, count), 2 * np.pi * _along(rng, count, even)))
    return parts


def spirals(rng):
    arms, even, turns = rng.integers(2, 4), rng.random() < 0.6, rng.uniform(0.8, 2.2)
    n, parts = int(turns * _size(rng, 90, 400) * (1 if even else 2)), []
    width, power = rng.uniform(0, 0.03 if even else 0.12) / arms, rng.uniform(0.5, 1)
    for arm in range(arms):
        t = 0.3 + turns * _along(rng, n, even) ** power
        parts.append(_polar(t, 2 * np.pi * (t + arm / arms)) + rng.normal(0, width, (n, 2)))
    return parts


def moons(rng):
    n, even, width, parts = _size(rng, 80, 800), rng.random() < 0.5, rng.uniform(0.02, 0.13), []
    for sign, count in (1, n), (-1, int(n * rng.uniform(1, 3))):
        arc = _polar(1, np.pi * _along(rng, count, even)) - [0.5, 0.25]
        parts.append(sign * arc + rng.normal(0, width, (count, 2)))
    return parts


def solids(rng):
    sizes, even = np.exp(rng.uniform(-0.6, 0.6, rng.integers(2, 10))), rng.random() < 0.3
    n, power = _size(rng, 80, 700), rng.uniform(0, 2)
    parts = [_solid(rng, int(n * size**power), even) * size for size in sizes]
    return _scattered(rng, parts, sizes, rng.uniform(0.95, 1.3))


def tiles(rng):
    """Even regions of any shape, parted by narrow gaps."""
    n = _size(rng, 600, 5000)
    X, sites = _unit(rng, n, 2, rng.random() < 0.3), rng.random((rng.integers(2, 9), 2))
    bent = X + rng.uniform(0, 0.1) * np.sin(rng.uniform(4, 10) * X[:, ::-1])
    distances = np.linalg.norm(bent[:, None] - sites, axis=2)
    first, second = np.sort(distances, axis=1)[:, :2].T
    keep = second - first > rng.uniform(1.8, 4) / np.sqrt(n)
    parts = [X[keep & (distances.argmin(axis=1) == site)] for site in range(len(sites))]
    return [part for part in parts if len(part) > 20]


def bridged(rng):
    k, even, n, parts = rng.integers(2, 5), rng.random() < 0.5, _size(rng, 80, 600), []
    step = rng.uniform(2.02, 3)
    for at in range(k):
        u, v = _unit(rng, n, 2, even).T
        count = int((step - 2) * np.sqrt(n) * 0.8) * (at > 0)
        link = np.column_stack([np.linspace(1 - step, -1, count), rng.normal(0, 0.02, count)])
        parts.append(
            np.vstack([_polar(np.sqrt(u), 2 * np.pi * v), link]) + np.array([at * step, 0])
        )
    return parts


def mixed(rng):
    """A thin ring or arc around blobs, with a solid beside it."""
    n, even = _size(rng, 120, 500), rng.random() < 0.4
    angles = rng.uniform(4, 2 * np.pi) * _along(rng, n, even)
    parts = [_polar(rng.normal(1, rng.uniform(0.005, 0.05), n), angles)]
    spread = rng.uniform(0.03, 0.14)
    parts += [rng.normal([x, 0], spread, (_size(rng, 50, 300), 2)) for x in (-0.36, 0.36)]
    beside = _solid(rng, _size(rng, 80, 400), even) * 0.6 + [rng.uniform(1.8, 2.5), 0]
    return parts + [beside] * int(rng.random() < 0.6)


def glyphs(rng):
    """Thick strokes that branch and bend, in noise."""
    parts, density = [], rng.uniform(300, 1500)
    for _ in range(rng.integers(2, 8)):
        points, corners = rng.uniform(-1, 1, (int(4 * density), 2)), [rng.uniform(-0.5, 0.5, 2)]
        inside, width = np.zeros(len(points), bool), rng.uniform(0.08, 0.2)
        for _ in range(rng.integers(2, 6)):
            start, end = corners[rng.integers(len(corners))], _polar(0.8, rng.uniform(0, 7, 1))[0]
            share = np.clip((points - start) @ (end - start) / np.square(end - start).sum(), 0, 1)
            reach = np.linalg.norm(points - start - share[:, None] * (end - start), axis=1)
            inside |= reach < width * rng.uniform(0.7, 1.3)
            corners.append(end)
        parts.append(points[inside])
    return _scattered(rng, parts, np.ones(len(parts)), rng.uniform(0.95, 1.1))


def manifolds(rng):
    """Nested spheres or linked rings in three dimensions."""
    n, width = _size(rng, 200, 800), rng.uniform(0.01, 0.1)
    if rng.random() < 0.5:
        shell = rng.normal(size=(n, 3))
        shell *= rng.normal(1, width, (n, 1)) / np.linalg.norm(shell, axis=1, keepdims=True)
        return [shell, rng.normal(0, rng.uniform(0.05, 0.2), (_size(rng, 100, 600), 3))]
    flat = [np.pad(_polar(1, rng.uniform(0, 2 * np.pi, n)), [(0, 0), (0, 1)]) for _ in "ab"]
    return [
        ring + rng.normal(0, width, (n, 3)) for ring in (flat[0], flat[1][:, [0, 2, 1]] + [1, 0, 0])
    ]


def heavy_tails(rng):
    k, n, tail = _size(rng, 2, 20), _size(rng, 80, 400), rng.uniform(3, 8)
    parts = [
        _turned(rng, rng.normal(size=(n, 2)) * [1, rng.uniform(0.4, 1)])
        / np.sqrt(rng.chisquare(tail, (n, 1)) / tail)
        for _ in range(k)
    ]
    return _scattered(rng, parts, np.ones(k), rng.uniform(1.6, 3))


def tiny(rng):
    k, d = rng.integers(2, 7), rng.integers(2, 4)
    parts = [rng.normal(size=(rng.integers(10, 45), d)) for _ in range(k)]
    return _scattered(rng, parts, np.ones(k), rng.uniform(2.3, 5))


def wave(rng):
    n, count, even = _size(rng, 150, 600), rng.integers(2, 6), rng.random() < 0.5
    width, height, parts = rng.uniform(0.02, 0.12), rng.uniform(0.2, 1), []
    for row in range(count):
        x = 8 * _along(rng, n, even)
        parts.append(np.column_stack([x, row + height * np.sin(x) + rng.normal(0, width, n)]))
    return parts


def face(rng):
    n, even = _size(rng, 80, 350), rng.random() < 0.5
    outline = _polar(rng.normal(1, 0.012, 2 * n), 2 * np.pi * _along(rng, 2 * n, even))
    mouth = _polar(rng.normal(0.6, 0.025, n), -np.pi * (0.2 + 0.6 * _along(rng, n, even)))
    eyes = [rng.normal([x, 0.3], rng.uniform(0.02, 0.08), (n // 2, 2)) for x in (-0.35, 0.35)]
    return [outline, mouth, *eyes]


def skewed(rng):
    k, shape = rng.integers(3, 10), rng.uniform(1.2, 4)
    parts = [_turned(rng, rng.gamma(shape, 1, (_size(rng), 2)) - shape) for _ in range(k)]
    return _scattered(rng, parts, np.full(k, np.sqrt(shape)), rng.uniform(1.8, 3))


def star(rng):
    arms, n, gap = rng.integers(3, 8), _size(rng, 80, 400), rng.uniform(0.15, 0.6)
    radii = rng.uniform(gap, gap + 1, (arms, n))
    return [
        _polar(r, 2 * np.pi * a / arms) + rng.normal(0, 0.03, (n, 2)) for a, r in enumerate(radii)
    ]


def frames(rng):
    n, parts = _size(rng, 800, 4000), []
    points = rng.uniform(-1, 1, (n, 2))
    band, share = np.divmod(np.abs(points).max(axis=1) * rng.integers(2, 5), 1)
    for number in np.unique(band):
        parts.append(points[(band == number) & (share > rng.uniform(0.35, 0.6))])
    return [part for part in parts if len(part) > 15]


def giant_and_dwarfs(rng):
    sizes = [_size(rng, 1000, 3000)] + [_size(rng, 40, 200) for _ in range(rng.integers(2, 6))]
    spreads = np.array([3.0] + [rng.uniform(0.3, 1)] * (len(sizes) - 1))
    parts = [rng.normal(0, spread, (size, 2)) for spread, size in zip(spreads, sizes, strict=True)]
    return _scattered(rng, parts, spreads, rng.uniform(2.2, 3.5))


def cube_corners(rng):
    d, spread, n = rng.integers(3, 5), rng.uniform(0.1, 0.25), _size(rng, 40, 150)
    return [rng.normal(corner, spread, (n, d)) for corner in np.ndindex((2,) * d)]


def helices(rng):
    n, width, strands = _size(rng, 300, 900), rng.uniform(0.02, 0.12), rng.integers(2, 4)
    parts = []
    for strand in range(strands):
        t = 10 * rng.random(n)
        line = np.column_stack([_polar(1, t + 2 * np.pi * strand / strands), t / 2])
        parts.append(line + rng.normal(0, width, (n, 3)))
    return parts


EASY = [equal_blobs, blob_grid, unequal_blobs, ellipses, many_dimensions, stripes, rings, spirals]
EASY += [moons, solids, tiles, bridged, mixed, glyphs, manifolds, heavy_tails, tiny, wave, face]
EASY += [skewed, star, frames, giant_and_dwarfs, cube_corners, helices]


def problem(family, seed):
    """Points and classes, with -1 for the uniform noise that a quarter of the problems get."""
    rng = np.random.default_rng([seed, *family.__name__.encode()])
    parts = family(rng)
    X, truth = np.vstack(parts), np.repeat(np.arange(len(parts)), [len(part) for part in parts])
    if rng.random() < 0.25 and len(parts) > 1:
        count = int(len(X) * rng.uniform(0.02, 0.15))
        X = np.vstack([X, rng.uniform(X.min(axis=0), X.max(axis=0), (count, X.shape[1]))])
        truth = np.append(truth, [-1] * count)
    return (X.round(1) if X.std() > 4 and rng.random() < 0.15 else X), truth
