title: Points, k-distances and decision graphs, on stand-ins for the lost sets
paper: hc
layout: metrics
datasets: [nested_standin, densities_standin, split_ring_standin, linked_standin, noisy_standin]
methods: [hc]
metrics: [clusters_found, accuracy]
n_clusters: auto
draw:
  hc_figure1: {_target_: replicate.report.figures.hc.decision_graphs}
