"""Scores for a clustering.

A predicted label of -1 marks noise or an outlier. Such rows are never right under a matching of
clusters to classes, are left out of the scores that take X, and count as one more cluster in all
other comparisons with the classes, as they do in scikit-learn. Shares run from 0 to 1.
"""

from algorithms.metrics.counts import clusters_found, k_error, noise_share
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
    sum_of_distances,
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
    perplexity,
    v_measure,
    variation_of_information,
    variation_of_information_bits,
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
    f_classes_mean,
    f_macro,
    purity,
    purity_mean,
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
    "f_classes_mean",
    "f_macro",
    "f_pairs",
    "fowlkes_mallows",
    "k_error",
    "nmi",
    "nmi_arithmetic",
    "nmi_max",
    "nmi_min",
    "noise_share",
    "perplexity",
    "purity",
    "purity_mean",
    "rand",
    "silhouette",
    "silhouette_samples",
    "sse",
    "sse_per_row",
    "sum_of_distances",
    "v_measure",
    "variation_of_information",
    "variation_of_information_bits",
]
