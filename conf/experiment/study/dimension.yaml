defaults: [study/overlap, _self_]
title: Robustness to dimension
dataset:
  gaussians:
    grid:
      columns: [2, 4, 8, 16, 32, 64]
study: {axis: columns}
