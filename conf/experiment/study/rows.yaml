defaults: [study/real, _self_]
title: Time against rows
datasets: [gaussians]
metrics: [init_seconds, seconds]
repeats: 1
dataset:
  gaussians:
    rows: 8000
    columns: 8
    grid:
      rows: [1000, 2000, 4000, 8000, 16000, 32000, 64000, 128000, 256000]
      draw: [0, 1, 2]
study:
  role: scaling
  axis: rows
  most_seconds: 0.5
  clusterer_metrics: [seconds]
  clusterer_rows: 1000  # or quadratic methods would stop at the start of the other two axes
