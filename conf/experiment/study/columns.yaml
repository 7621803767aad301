defaults: [study/rows, _self_]
title: Time against columns
dataset:
  gaussians:
    grid:
      columns: [2, 4, 8, 16, 32, 64, 128, 256]
study: {axis: columns}
