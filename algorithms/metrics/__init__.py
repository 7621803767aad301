"""Scores for a clustering.

A predicted label of -1 marks noise or an outlier. Such rows are never right under a matching of
clusters to classes, are left out of the scores that take X, and count as one more cluster in all
other comparisons with the classes, as they do in scikit-learn. Shares run from 0 to 1.
"""

from algorithms.metrics.counts import clusters_found, noise_share
from algorithms.metrics.geometry import (
    calinski_harabasz,
    centroid_index,
    class_means,
    davies_bouldin,
    dunn,
    silhouette,
    silhouette_samples,
    sse,
    sse_per_row,
)
from algorithms.metrics.information import (
    ami,
    ami_geometric,
    ami_max,
    ami_min,
    nmi,
    nmi_arithmetic,
    nmi_max,
    nmi_min,
    v_measure,
)
from algorithms.metrics.matching import (
    accuracy,
    accuracy_noise_matched,
    balanced_accuracy,
    class_accuracy,
    class_correct,
    class_wrong,
    error_rate,
    f_classes,
    f_macro,
    purity,
)
from algorithms.metrics.pairs import ari, f_pairs, fowlkes_mallows, rand

__all__ = [
    "accuracy",
    "accuracy_noise_matched",
    "ami",
    "ami_geometric",
    "ami_max",
    "ami_min",
    "ari",
    "balanced_accuracy",
    "calinski_harabasz",
    "centroid_index",
    "class_accuracy",
    "class_correct",
    "class_means",
    "class_wrong",
    "clusters_found",
    "davies_bouldin",
    "dunn",
    "error_rate",
    "f_classes",
    "f_macro",
    "f_pairs",
    "fowlkes_mallows",
    "nmi",
    "nmi_arithmetic",
    "nmi_max",
    "nmi_min",
    "noise_share",
    "purity",
    "rand",
    "silhouette",
    "silhouette_samples",
    "sse",
    "sse_per_row",
    "v_measure",
]
