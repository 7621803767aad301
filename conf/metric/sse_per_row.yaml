title: SSE per row
short: SSE/n
aliases: [SSE/n, MSE, mean squared error, SSE per point, potential, φ, distortion, 均方误差]
_target_: algorithms.metrics.sse_per_row
inputs: [X, labels]
better: lower
needs_given_k: true  # it falls with every further cluster
bounds: [0, null]
skips_noise: true
kmeans_objective: true
