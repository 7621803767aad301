defaults: [study/overlap, _self_]
title: Robustness to noise
dataset:
  gaussians:
    grid:
      noise: [0.0, 0.05, 0.1, 0.2, 0.35, 0.5]
study: {axis: noise}
