defaults: [maxmin/table1, _self_]
title: Clusters found as θ varies
layout: range
methods: [maxmin]
metrics: [clusters_found]
n_clusters: null
clusterer:
  maxmin:
    grid:
      threshold: {from: 0.3, to: 0.7, step: 0.001}
draw:
  maxmin_theta: {_target_: replicate.report.figures.papers.maxmin.against_threshold}
