from itertools import permutations

import numpy as np
import plain
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as reference
from strategies import points

from algorithms import metrics

labellings = st.lists(st.tuples(st.integers(0, 3), st.integers(-1, 4)), min_size=1, max_size=40)


@given(labellings)
def test_label_metrics_agree_with_scikit_learn(pairs):
    truth, labels = np.array(pairs).T
    nmi = reference.normalized_mutual_info_score(truth, labels, average_method="geometric")
    assert metrics.nmi(truth, labels) == pytest.approx(nmi, abs=1e-12)
    assert metrics.rand(truth, labels) == pytest.approx(reference.rand_score(truth, labels))
    assert metrics.ari(truth, labels) == pytest.approx(reference.adjusted_rand_score(truth, labels))


@pytest.mark.parametrize("dense_cells", [0, 1000])
@given(labellings)
def test_accuracy_is_the_best_one_to_one_matching(dense_cells, pairs):
    truth, labels = np.array(pairs).T
    best = max((np.array(match)[truth] == labels).sum() for match in permutations(range(6), 4))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(metrics, "_DENSE_CELLS", dense_cells)
        assert metrics.accuracy(truth, labels) == best / len(truth)


def test_class_scores_with_text_classes_and_noise():
    truth, labels = ["b", "b", "a", "a", "a", "a"], [-1, -1, 7, 7, 7, 9]
    assert metrics.class_correct(truth, labels).tolist() == [3, 0]
    assert metrics.class_wrong(truth, labels).tolist() == [1, 2]
    assert metrics.balanced_accuracy(truth, labels) == 0.375
    assert metrics.clusters_found(labels) == 2


def test_all_different_labels_need_no_square_table():
    labels = np.arange(60_000)
    assert metrics.accuracy(labels, labels[::-1]) == metrics.nmi(labels, labels[::-1]) == 1


@given(points(), st.integers(2, 9))
def test_silhouette(X, k):
    labels = np.arange(len(X)) ** 2 % 11 % k
    labels[0] = 99
    expected = reference.silhouette_samples(plain.distances(X), labels, metric="precomputed")
    np.testing.assert_allclose(metrics.silhouette_samples(X, labels), expected, atol=1e-12)


def test_noise_is_left_out_of_sse_and_silhouette():
    X, labels = np.array([[0.0], [2], [10], [12], [500]]), [0, 0, 1, 1, -1]
    assert metrics.sse(X, labels) == 4
    assert metrics.silhouette(X, labels) == metrics.silhouette(X[:4], labels[:4])
    assert np.isnan(metrics.silhouette(X, [0, 0, 0, 0, -1]))


def test_centroid_index_counts_misplaced_clusters():
    X, truth = np.array([[0.0], [1], [10], [11], [19], [22]]), [0, 0, 1, 1, 2, 2]
    assert metrics.centroid_index(X, truth, [2, 2, 0, 0, 1, 1]) == 0
    assert metrics.centroid_index(X, truth, [0, 1, 2, 2, 2, 2]) == 1
