title: Clusters found from the largest break in the peaks, with N at the knee
paper: hc
layout: metrics
datasets: [flame, compound, aggregation, pathbased, spiral,
  nested_standin, densities_standin, split_ring_standin, linked_standin, noisy_standin]
methods: [hc]
metrics: [clusters_found, accuracy]
n_clusters: auto
note: The paper reads both off a plot by eye. hc/table1 has the true numbers of clusters.
