extends: hc/table2
title: Accuracy (%) over the (k, N) grid
layout: range
methods: [hc]
clusterer:
  hc:
    grid:
      n_neighbors: {from: 5, to: 30, step: 1}
      n_important: {from: 0.05, to: 1.0, step: 0.05}
per_dataset: {}
note: The paper takes k (n_neighbors) from 5 to 30. An N (n_important) of up to 1 is a share of the rows.
draw:
  hc_grid:
    _target_: replicate.report.figures.papers.hc.parameter_map
    title: Accuracy of HC over its parameters
    note: HC links each point to its k neighbours, and keeps the N most important of the n points.
