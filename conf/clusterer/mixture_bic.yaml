_target_: algorithms.MixtureBIC
max_clusters: null  # √n + 1, and at most 60
about:
  note: >-
    The Gaussian mixture of lowest BIC, with full covariances.
  random: true
  k: found
