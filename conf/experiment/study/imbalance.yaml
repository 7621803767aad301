defaults: [study/overlap, _self_]
title: Robustness to imbalance
dataset:
  gaussians:
    grid:
      imbalance: [1, 2, 5, 10, 20, 50]
study: {axis: imbalance}
