title: k-means++
citation: >-
  Arthur and Vassilvitskii, “k-means++: The Advantages of Careful Seeding”, technical report 2006-13
cite: [arthur2006]
about: It proposes D² sampling as the start of k-means, and claims a lower SSE than from random rows.
claims:
  - id: "{dataset}/{method}/{n_clusters}/{statistic}"
    table: arthur/cloud
    place: Tables 1 to 4
    file: arthur2006.csv
    runs: 20
    says: "{dataset}, k = {n_clusters}: the {statistic} of 20 runs from {method}"
  - id: "lower_sse/{n_clusters}"
    table: arthur/cloud
    place: Table 3
    check: beats
    method: kmeans_pp
    rival: random
    metric: sse_per_row
    for_each: {n_clusters: [10, 25, 50]}
    says: k-means++ gives a lower SSE than random rows on Cloud at k = {n_clusters}
