_target_: algorithms.MixtureBIC
max_clusters: null  # √n + 1 and at most 60; further if the best k is near that
about:
  title: Gaussian mixture with BIC
  aliases: [GMM-BIC, EM-BIC, Gaussian mixture BIC]
  cite: []
  note: >-
    scikit-learn's Gaussian mixture with full covariances, and the k of the lowest BIC. The search
    stops ten past the best k.
  family: choosing_k
  random: true
  k: found
