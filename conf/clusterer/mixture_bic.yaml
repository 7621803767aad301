_target_: algorithms.MixtureBIC
max_clusters: null  # √n + 1, and at most 60
about:
  title: Gaussian mixture with BIC
  aliases: [GMM-BIC, EM-BIC, Gaussian mixture BIC]
  cite: []
  note: >-
    The Gaussian mixture of lowest BIC, with full covariances.
  random: true
  k: found
