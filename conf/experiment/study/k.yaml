defaults: [study/rows, _self_]
title: Time against the number of clusters
dataset:
  gaussians:
    grid:
      clusters: [2, 4, 8, 16, 32, 64, 128]
study: {axis: clusters}
