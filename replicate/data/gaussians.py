"""Draw round Gaussian clusters of a chosen difficulty. docs/data.md defines the settings.

`overlap` is the error of assigning each row to the nearest true centre, so it means the same for
any columns, clusters and imbalance. For one `draw`, another overlap moves the same clusters, and
more clusters add to the same layout.

Matrix products and sums are taken only of whole numbers below 2**53. They are exact in any order
of adding, so every processor and every BLAS gives the same bytes.
"""

import math

import numpy as np
from numpy.typing import NDArray

from replicate.config.recipes import Gaussians
from replicate.data.dataset import NOISE, Dataset
from replicate.data.shapes import DECIMALS, Points

_LAYOUT_REACH = 2**15  # centres are first placed on whole numbers within this of zero
_CANDIDATES = 20  # places tried for each centre
_STEPS_PER_DEVIATION = 2**10
_TRIAL_ROWS = 20_000  # drawn only to find the spacing that gives the overlap
_TRIAL_BLOCK = 1_000
_BOX_MARGIN = 3  # deviations around the centres, within which the noise lies
_OUTLIER_DISTANCES = (2, 4)  # from the box's middle, in half diagonals of the box


def _squared_distances(these: Points, those: Points) -> Points:
    squares = np.square(these).sum(axis=1)[:, None] + np.square(those).sum(axis=1)
    distances: Points = squares - 2 * (these @ those.T)
    return distances


def _whole_normal(rows: int, columns: int, rng: np.random.Generator) -> Points:
    """Standard normal values in steps, as odd whole numbers, so that none is zero."""
    steps = rng.standard_normal((rows, columns)) * _STEPS_PER_DEVIATION
    odd: Points = 2 * np.floor(steps / 2) + 1
    return odd


def _layout(recipe: Gaussians, rng: np.random.Generator) -> Points:
    """Spread the centres evenly: each is the candidate that lies farthest from the earlier ones."""
    centers = np.empty((recipe.clusters, recipe.columns))
    for placed in range(recipe.clusters):
        shape = (_CANDIDATES, recipe.columns)
        candidates = rng.integers(-_LAYOUT_REACH, _LAYOUT_REACH, shape).astype(float)
        room = _squared_distances(candidates, centers[:placed]).min(axis=1, initial=np.inf)
        centers[placed] = candidates[room.argmax()]
    return centers


def _stretch(recipe: Gaussians, layout: Points, rng: np.random.Generator) -> float:
    """The factor on the layout at which a share `overlap` of the rows is nearer another centre.

    At the factor s, the row s·a + z of the centre a is nearer to the centre b when
    s < 2 z·(b − a) / |b − a|². So each row strays below a factor of its own, the largest over
    all b, and the answer is a quantile of those. The trial holds the share to about 0.001 at the
    default and 0.004 at most (one standard error); at 0, about one row in 20,000 still strays.
    """
    if recipe.clusters == 1:
        return 0.0
    gaps = _squared_distances(layout, layout)
    np.fill_diagonal(gaps, np.inf)
    trial_labels = np.repeat(np.arange(recipe.clusters), recipe.share_out(_TRIAL_ROWS))
    factors = []
    for own in np.split(trial_labels, _TRIAL_ROWS // _TRIAL_BLOCK):
        products = _whole_normal(len(own), recipe.columns, rng) @ layout.T
        toward_others = products - np.take_along_axis(products, own[:, None], axis=1)
        factors.append((2 * toward_others / gaps[own]).max(axis=1))
    largest_first = np.sort(np.concatenate(factors))[::-1]
    return float(largest_first[round(recipe.overlap * _TRIAL_ROWS)]) / _STEPS_PER_DEVIATION


def _outliers(rows: int, low: Points, high: Points, rng: np.random.Generator) -> Points:
    direction_rng, distance_rng = rng.spawn(2)
    directions = _whole_normal(rows, len(low), direction_rng)
    directions /= np.sqrt(np.square(directions).sum(axis=1, keepdims=True))
    half_diagonal = math.sqrt(math.fsum(np.square(high - low))) / 2
    nearest, farthest = _OUTLIER_DISTANCES
    distances = half_diagonal * (nearest + (farthest - nearest) * distance_rng.random((rows, 1)))
    return (low + high) / 2 + distances * directions


def draw_gaussians(recipe: Gaussians) -> Dataset:
    # Each purpose has a stream of its own, so that one setting leaves the others' draws alone.
    streams = np.random.default_rng(recipe.draw).spawn(6)
    layout_rng, trial_rng, cluster_rng, noise_rng, outlier_rng, order_rng = streams
    layout = _layout(recipe, layout_rng)
    centers = layout * _stretch(recipe, layout, trial_rng)
    low, high = centers.min(axis=0) - _BOX_MARGIN, centers.max(axis=0) + _BOX_MARGIN

    sizes = recipe.share_out(recipe.clustered_rows)
    groups = [
        center + rng.standard_normal((size, recipe.columns))
        for center, size, rng in zip(centers, sizes, cluster_rng.spawn(len(sizes)), strict=True)
    ]
    groups.append(low + (high - low) * noise_rng.random((recipe.noise_rows, recipe.columns)))
    groups.append(_outliers(recipe.outlier_rows, low, high, outlier_rng))
    group_labels = [*range(recipe.clusters), NOISE, NOISE]

    X = np.empty((recipe.rows, recipe.columns))
    labels: NDArray[np.int64] = np.empty(recipe.rows, np.int64)
    group_ends = np.cumsum([len(group) for group in groups])
    places = np.split(order_rng.permutation(recipe.rows), group_ends[:-1])
    for group, label, rows in zip(groups, group_labels, places, strict=True):
        X[rows], labels[rows] = group, label
    classes = [str(number + 1) for number in range(recipe.clusters)]
    return Dataset(X.round(DECIMALS, out=X), [labels], classes)
