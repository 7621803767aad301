title: Sum of the distances to the cluster means
short: Sum of distances
aliases: [SED, SICD, sum of Euclidean distances, sum of intra-cluster distances,
  sum of within-cluster distances, 类内距离和]
_target_: algorithms.metrics.sum_of_distances
inputs: [X, labels]
better: lower
variant_of: sse
needs_given_k: true  # it falls with further clusters
bounds: [0, null]
skips_noise: true
