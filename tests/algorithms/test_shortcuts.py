"""The quick routines of the search must give what scikit-learn gives."""

import numpy as np
import pytest
from sklearn.cluster import DBSCAN, MeanShift

from algorithms.dbscan_sweep import DBSCANSweep, SweptDBSCAN
from algorithms.quick_mean_shift import QuickMeanShift


@pytest.mark.parametrize("seed", range(12))
def test_sweep_gives_the_labels_of_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    n_rows, n_columns = rng.integers(2, 150), rng.integers(1, 5)
    X = rng.normal(size=(n_rows, n_columns)) + 4 * rng.integers(0, 3, (n_rows, 1))
    if seed > 8:  # wide rows take another route
        X = np.pad(X, [(0, 0), (0, 16)])
    if seed % 2:  # equal rows, and distances that equal eps
        X = np.round(2 * X) / 2
    sweep, radii = DBSCANSweep(X, 12), [1.5, 0.1, 0.25, 0.5, 0.5, 0.8, 1.0, 3.0]
    for min_samples in 1, 2, 3, 5, 12:
        expected = [DBSCAN(eps, min_samples=min_samples).fit_predict(X) for eps in radii]
        np.testing.assert_array_equal(sweep.labels(radii, min_samples), expected)
        np.testing.assert_array_equal(SweptDBSCAN(1.5, min_samples).fit_predict(X), expected[0])


def test_too_few_rows_are_all_noise():
    assert (DBSCANSweep(np.eye(3), 5).labels([9.0], 4) == -1).all()


def test_min_samples_beyond_the_sweep_is_refused():
    with pytest.raises(ValueError, match="at most 2"):
        DBSCANSweep(np.eye(3), 2).labels([1.0], 3)


@pytest.mark.filterwarnings("ignore:Binning data failed")
@pytest.mark.parametrize("seed", range(12))
def test_quick_mean_shift_gives_the_labels_of_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(60, 1 + seed % 3)) + 3 * rng.integers(0, 3, (60, 1))
    options = {
        "bandwidth": [None, 0.4, 0.9, 1.7][seed % 4],
        "bin_seeding": bool(rng.integers(2)),
        "cluster_all": seed < 8,
        "max_iter": 300 if seed else 1,
    }
    expected = MeanShift(**options).fit_predict(X)
    np.testing.assert_array_equal(QuickMeanShift(**options).fit_predict(X), expected)
