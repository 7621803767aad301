title: CRCC
about: >-
  It starts k-means from the means of equal slices of the rows, ordered by contribution rate, and
  claims better clusters in less time than four other starts, whatever the outliers.
cite: [zhang2016]
citation: Zhang and Zhao 2016, “An efficient initialization method for the K-means clustering algorithm”
claims:
  - id: "sse/{rival}"
    <<: &overall
      check: beats
      method: crcc
      for_each: {rival: [random, kmeans_pp, sum_score, nearest_neighbor]}
      per_dataset: true
      our_datasets: true
    table: crcc/table2
    place: Table 2
    metric: sse
    says: CRCC gives a lower SSE than {rival}
  - id: "rand/{rival}"
    <<: *overall
    table: crcc/table3
    place: Table 3
    metric: rand
    says: CRCC gives a higher Rand index than {rival}
  - id: "seconds/{rival}"
    <<: *overall
    table: crcc/table4
    place: Table 4
    metric: seconds
    says: CRCC takes less time than {rival}
  - id: "iterations/{rival}"
    <<: *overall
    table: crcc/iterations
    place: Abstract
    metric: iterations
    says: CRCC needs fewer iterations than {rival}
  - id: deterministic
    table: crcc/determinism
    place: Section 3.2
    check: constant
    method: crcc
    metric: initial_sse
    says: CRCC is deterministic
  - id: linear_time
    table: crcc/linear_time
    place: Section 2.2.1
    check: growth
    method: crcc
    metric: init_seconds
    at_most: 1.2  # room for caches and clock noise; quadratic time gives 2
    says: CRCC takes linear time
  - id: "outliers/{dataset}"
    table: crcc/outliers
    place: Sections 1 and 4
    for_each: {dataset: [iris, wine, wdbc, glass, ecoli, haberman, ionosphere]}
    check: unchanged
    other_dataset: "{dataset}+outlier"
    method: crcc
    metric: rand
    at_most: 0.01
    says: An outlier does not affect CRCC on {dataset}
