defaults: [study/real, _self_]
title: Robustness to overlap
datasets: [gaussians]
metrics: [ari, sse_excess]
repeats: 3
dataset:
  gaussians:
    rows: 1000
    grid:
      overlap: [0.0, 0.02, 0.05, 0.1, 0.2, 0.3]
      draw: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
study: {role: robustness, axis: overlap, clusterer_metrics: [ari]}
