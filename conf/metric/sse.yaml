title: SSE
short: SSE
aliases: [inertia, WCSS, WSS, SSW, SSQ, MSSC, final SSE, sum of squared errors,
  sum of squared error, sum of squares, sum of squared distances, within-cluster sum of squares,
  k-means cost, k-means objective, potential, φ, distortion, 误差平方和, 簇内误差平方和]
_target_: algorithms.metrics.sse
inputs: [X, labels]
better: lower
needs_given_k: true  # it falls with every further cluster
bounds: [0, null]
skips_noise: true
kmeans_objective: true
