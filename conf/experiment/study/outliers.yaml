defaults: [study/overlap, _self_]
title: Robustness to outliers
dataset:
  gaussians:
    grid:
      outliers: [0.0, 0.002, 0.005, 0.01, 0.02, 0.05]
study: {axis: outliers}
