"""Problems in two or three columns, composed of random shapes, densities, gaps and noise."""

from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree
from scipy.stats import norm, special_ortho_group

from benchmarks.families import _polar, _size, _unit

_MOST_ROWS = 2000


class Shape(NamedTuple):
    points: np.ndarray
    body: np.ndarray  # what must keep its distance from other shapes: a blob without its tails
    has_tails: bool = False
    is_band: bool = False

    def mapped(self, matrix, offset=0):
        return self._replace(points=self.points @ matrix + offset, body=self.body @ matrix + offset)


def _between(rng, low, high):
    return np.exp(rng.uniform(np.log(low), np.log(high)))


def _blob(form, rng, n, even):
    axes = np.array([1, form.choice([1, 1, form.uniform(0.4, 1), _between(form, 0.08, 0.4)])]) / 2
    points = norm.ppf(rng.random((n, 2)))
    if form.random() < 0.15:
        points /= np.sqrt(rng.chisquare(6, (n, 1)) / 5)
    radius, turn = _unit(rng, 200, 2, True).T
    return Shape(points * axes, _polar(1.5 * np.sqrt(radius), 2 * np.pi * turn) * axes, True)


def _solid(form, rng, n, even):
    u, v = _unit(rng, n, 2, even).T
    disc, box = _polar(np.sqrt(u), 2 * np.pi * v), np.column_stack([u, v]) * 1.6 - 0.8
    triangle = np.column_stack([1.5 * np.sqrt(u) - 1, 1.7 * (v - 0.5) * np.sqrt(u)])
    points = [disc, disc, box, box, triangle][form.integers(5)]
    points = points * [1, form.choice([1, form.uniform(0.15, 1)])]
    return Shape(points, points)


def _band(form, rng, n, even, path=None):
    """Rows along a line, arc, ring, wave or spiral, with sharp or blurred sides."""
    path, width = path or form.choice(["line", "arc", "ring", "wave"]), _between(form, 0.004, 0.12)
    along, across = _unit(rng, n, 2, even).T
    if form.random() < 0.2 and path != "ring":
        along = rng.beta(2, 2, n)
    is_sharp, turn = form.random() < 0.5, form.uniform(2, 5)
    across = width * (3 * (across - 0.5) if is_sharp else rng.normal(size=n))
    if path == "line":
        points = np.column_stack([3 * along - 1.5, across])
    elif path == "wave":
        points = np.column_stack([3 * along - 1.5, 0.4 * np.sin(2 * turn * along) + across])
    elif path == "spiral":
        points = _polar(0.3 + along + across / 5, 2.5 * turn * along)
    else:
        points = _polar(1 + across, along * (2 * np.pi if path == "ring" else turn))
    return Shape(points, points[np.abs(across) < 2 * width], is_band=True)


def _walk(form, rng, n, even):
    points = rng.normal(size=(n, 2)).cumsum(axis=0)
    points = (points - points.mean(axis=0)) / points.std(axis=0).mean() / 2
    return Shape(points, points)


def _spacing(shape):
    """The usual distance to the fourth neighbour."""
    return np.median(KDTree(shape.points).query(shape.points, [5])[0])


def _moved_clear(shape, placed, gap, move):
    """The first of move(shape, 0), move(shape, 1), … that leaves the gap to all placed shapes."""
    spacing = _spacing(shape)
    bodies = [(KDTree(other.body), max(spacing, _spacing(other)), other) for other in placed]
    for step in range(2000):
        moved = move(shape, step)
        for body, unit, other in bodies:
            # Tails thin out by themselves, so two blobs may come closer than other shapes.
            asked = unit * (gap - 0.9 * (shape.has_tails and other.has_tails))
            if body.query(moved.body, distance_upper_bound=asked)[0].min() < asked:
                break
        else:
            break
    return moved


def _turn(rng, columns):
    return special_ortho_group.rvs(columns, random_state=rng)


def _deepened(shape, rng):
    """With a third column, as wide as the shape's narrow side, or thin if it is a band."""
    spread = np.linalg.svd(shape.points - shape.points.mean(axis=0), compute_uv=False)[-1]
    spread /= np.sqrt(len(shape.points))
    if shape.is_band:
        spread = _spacing(shape)
    depth = rng.normal(size=len(shape.points)) if shape.has_tails else _even(rng, shape.points)
    body = np.column_stack([shape.body, 0.7 * spread * _even(rng, shape.body)])
    return shape._replace(points=np.column_stack([shape.points, spread * depth]), body=body)


def _even(rng, points):
    return np.sqrt(3) * rng.uniform(-1, 1, len(points))


def _shapes(rng, growth):
    makers = [_blob, _solid, _band, _walk]
    shares = np.array([[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0.3, 0.3, 0.4, 0], [0, 0, 0, 1]])
    shares = shares[rng.choice(5, p=[0.36, 0.13, 0.13, 0.35, 0.03])]
    k = _size(rng, 2, 25 if shares[0] == 1 else 10)
    n, even = growth * min(_size(rng, 40, 600), _MOST_ROWS // k), rng.random() < 0.3
    are_alike, usual_gap = rng.random() < 0.4, _between(rng, 1.1, 6) * (1 + 3 * shares[3])
    columns = rng.choice([2, 3], p=[0.85, 0.15])
    placed, form_seed, turn = [], rng.integers(2**32), _turn(rng, columns)
    for _ in range(k):
        size, scale = n, 1
        if not are_alike:
            form_seed, turn = rng.integers(2**32), _turn(rng, columns)
            size, scale = max(int(n * _between(rng, 0.3, 2)), 15), _between(rng, 0.5, 2)
        form = np.random.default_rng(form_seed)
        maker = makers[form.choice(4, p=shares)]
        shape = maker(form, rng, max(size, 80) if maker is _band else size, even)
        if columns == 3:
            shape = _deepened(shape, rng)
        start = placed[rng.integers(len(placed))].points.mean(axis=0) if placed else 0
        stride = 0.04 * scale * _turn(rng, columns)[0]
        gap = usual_gap * rng.choice([1, 1, _between(rng, 1, 5)])

        def slide(shape, step, start=start, stride=stride):
            return shape.mapped(np.eye(columns), start + step * (1 + step / 100) * stride)

        placed.append(_moved_clear(shape.mapped(scale * turn), placed, gap, slide))
    return placed


def _nested(rng, growth):
    """Rings around a solid, a blob or another ring."""
    n, even, gap = growth * _size(rng, 100, 500), rng.random() < 0.4, _between(rng, 1.1, 5)
    maker = [_blob, _solid, None][rng.integers(3)]
    placed = [maker(rng, rng, n, even) if maker else _band(rng, rng, n, even, "ring")]
    for _ in range(rng.integers(1, 4)):
        ring = _band(rng, rng, int(n * rng.uniform(1, 1.5)), even, "ring")
        reach = np.linalg.norm(placed[-1].body, axis=1).max()
        ring = ring.mapped(reach * np.eye(2))
        placed.append(
            _moved_clear(
                ring, placed, gap, lambda shape, step: shape.mapped(1.02**step * np.eye(2))
            )
        )
    return placed


def _arms(rng, growth):
    k, n = rng.integers(2, 4), growth * _size(rng, 150, 600)
    even, seed = rng.random() < 0.6, rng.integers(99)
    arms = [_band(np.random.default_rng(seed), rng, n, even, "spiral") for _ in range(k)]
    angles = 2 * np.pi * np.arange(k) / k
    turns = [_polar(np.ones(2), angle + np.array([0, np.pi / 2])) for angle in angles]
    return [arm.mapped(turn) for arm, turn in zip(arms, turns, strict=True)]


def _carved(rng, growth):
    """One solid, parted by a narrow gap or by a step in its density, along a ring or a wave."""
    n = growth * _size(rng, 800, _MOST_ROWS)
    u, v = _unit(rng, n, 2, rng.random() < 0.3).T
    points = _polar(np.sqrt(u), 2 * np.pi * v)
    ring = np.sqrt(u) - rng.uniform(0.35, 0.7)
    side = ring if rng.random() < 0.6 else points[:, 1] - 0.2 * np.sin(4 * points[:, 0])
    if rng.random() < 0.6:
        kept = np.abs(side) > rng.uniform(0.5, 1.3) * np.sqrt(np.pi / n)
    else:
        kept = (side < 0) | (rng.random(n) < 1 / rng.uniform(4, 10))
    parts = points[kept & (side < 0)], points[kept & (side >= 0)]
    return [Shape(part, part) for part in parts]


def cloud(seed):
    """One shape alone."""
    rng = np.random.default_rng([seed, *b"cloud"])
    maker = [_blob, _solid, _band][rng.integers(3)]
    shape = maker(rng, rng, _size(rng, 40, 2 * _MOST_ROWS), rng.random() < 0.3)
    return (_deepened(shape, rng) if rng.random() < 0.3 else shape).points


def problem(seed):
    """Points and classes, with -1 for noise. Every tenth problem has five times the rows."""
    rng = np.random.default_rng([seed, *b"composed"])
    layout = [_shapes, _nested, _arms, _carved][rng.choice(4, p=[0.8, 0.1, 0.04, 0.06])]
    parts = [shape.points for shape in layout(rng, 1 if seed % 10 else 5)]
    X, truth = np.vstack(parts), np.repeat(np.arange(len(parts)), [len(part) for part in parts])
    if rng.random() < 0.25 and layout is not _carved:
        count = int(len(X) * _between(rng, 0.02, 0.25))
        X = np.vstack([X, rng.uniform(X.min(axis=0), X.max(axis=0), (count, X.shape[1]))])
        truth = np.append(truth, [-1] * count)
    return X, truth
