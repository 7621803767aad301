title: The max–min rule
about: >-
  It finds K and removes outliers by taking ever the farthest row as a new centre, and claims to be
  more accurate than k-means on six samples of Iris.
cite: [chen_maxmin]
citation: Chen, Yu and Zuo, on an improved K-means that finds K (title and year are not in the text)
claims:
  - id: "table3/{dataset}/{metric}"
    table: maxmin/table3
    place: Table 3
    method: maxmin
    cells:
      metric: [class_correct.setosa, class_wrong.setosa, class_correct.versicolor,
        class_wrong.versicolor, class_correct.virginica, class_wrong.virginica]
      dataset:
        iris_sample1: ["25", "0", "25", "0", "15", "10"]
        iris_sample2: ["25", "0", "25", "0", "16", "9"]
        iris_sample3: ["33", "0", "32", "1", "20", "14"]
        iris_sample4: ["37", "0", "37", "1", "24", "14"]
        iris_sample5: ["40", "0", "40", "0", "22", "18"]
        iris_sample6: ["50", "0", "50", "0", "28", "22"]

  # The paper runs k-means once per sample.
  - id: kmeans_mean_accuracy
    <<: &kmeans {place: Table 2, table: maxmin/table2, method: kmeans, metric: balanced_accuracy}
    n_clusters: 3
    runs: 1
    published: "83.67"
    says: Mean accuracy of k-means at K = 3
  - id: kmeans_best_at_3
    <<: *kmeans
    check: rank
    among: n_clusters
    n_clusters: 3
    rank: 1
    says: k-means is most accurate at K = 3

  - id: mean_accuracy
    <<: &samples {place: Section 3, table: maxmin/figure3, metric: balanced_accuracy}
    method: maxmin
    published: "86.17"
    says: Mean accuracy of the max–min rule
  - id: kmeans_lowest_accuracy
    <<: *samples
    method: kmeans
    statistic: min
    runs: 1
    published: "56"
    says: Lowest single accuracy of k-means
  - id: beats_kmeans
    <<: *samples
    check: rank
    method: maxmin
    rank: 1
    says: The max–min rule is more accurate than k-means on average

  - id: three_clusters
    table: maxmin/figure_theta
    place: Section 3
    check: throughout
    method: maxmin
    metric: clusters_found
    between: {threshold: [0.45, 0.55]}
    equals: 3
    says: K = 3 on all six samples for θ from 0.45 to 0.55

  - id: "{dataset}/{metric}"
    table: maxmin/steps
    place: Section 3
    method: maxmin
    rows:
      - {dataset: iris, metric: boundary_points, published: "14"}
      - {dataset: iris_outlier, metric: first_pair.1, published: "14"}
      - {dataset: iris_outlier, metric: first_pair.2, published: "151"}
      - {dataset: iris_outlier, metric: outlier_rows.1, published: "151"}

  - id: outlier_changes_nothing
    <<: &outlier {table: maxmin/figure4, place: Figure 4, metric: balanced_accuracy}
    check: unchanged
    method: maxmin
    dataset: iris
    other_dataset: iris_outlier
    at_most: 0
    says: The outlier leaves the accuracy of the max–min rule unchanged
  - id: kmeans_with_outlier
    <<: *outlier
    method: kmeans
    dataset: iris_outlier
    runs: 10
    published: "72.79"

  - id: "{metric}"
    table: maxmin/class_centres
    place: Section 3
    method: maxmin
    remark: The published centres seem cut off, not rounded; all are within 0.01 of ours.
    cells:
      metric: [class_means.setosa.1, class_means.setosa.2, class_means.setosa.3, class_means.setosa.4,
        class_means.versicolor.1, class_means.versicolor.2, class_means.versicolor.3,
        class_means.versicolor.4, class_means.virginica.1, class_means.virginica.2,
        class_means.virginica.3, class_means.virginica.4]
      dataset:
        iris: ["5.00", "3.42", "1.46", "0.24", "5.93", "2.77", "4.26", "1.32", "6.58", "2.97", "5.55", "2.02"]
