defaults: [study/overlap, _self_]
title: Robustness to the number of clusters
dataset:
  gaussians:
    grid:
      clusters: [2, 4, 8, 16, 32, 64]
study: {axis: clusters}
