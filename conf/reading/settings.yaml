# What a paper's word may set. A cell that asks for more is not run.

most_runs: 10000
most_clusters: 2000

# The highest value of a parameter. Those that are lengths or seeds make no work, and have none.
highest: 1000
highest_by_name:
  n_init: 100
  max_iter: 10000
  batch_size: 10000
  eps: .inf
  bandwidth: .inf
  threshold: .inf
  preference: .inf
  gamma: .inf
  sigma: .inf
  dc: .inf
  seed: .inf
  random_state: .inf

# The only words that a parameter may be. Any other might be a file or a function to its method.
choices: [auto, average, canberra, chebyshev, cityblock, complete, correlation, cosine, cutoff,
  dbscan, diag, euclidean, "false", full, gaussian, greedy_kmeans_pp, hamming, kmeans, kmeans_pp,
  k-means++, l1, l2, manhattan, nearest_neighbors, random, random_from_data, rbf, single,
  spherical, sqeuclidean, tied, "true", ward, xi]
