defaults: [study/real, _self_]
title: SSE by iteration
datasets: [digits, yeast, sipu/s3, gaussians]
metrics: [sse, initial_sse]
metrics_without_classes: []
study:
  role: convergence
  iterations: [1, 2, 3, 5, 8, 12, 20, 30, 50]
  clusterer_metrics: null
