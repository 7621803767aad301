defaults: [maxmin/table1, _self_]
title: Accuracy (%) per sample, for both methods
layout: methods
methods: [kmeans, maxmin]
metrics: [balanced_accuracy]
n_clusters: null
mean_row: true
draw:
  maxmin_figure3: {_target_: replicate.report.figures.papers.maxmin.per_sample}
