_target_: algorithms.GMeans
critical: 1.8692  # of the Anderson–Darling statistic, at the level 0.0001
max_clusters: null  # √n + 1 and at most 60, and further if it gets near that
about:
  title: G-means
  aliases: [Gaussian means, G均值]
  cite: [hamerly2003]
  note: >-
    k-means that splits a cluster if it is not Gaussian (Hamerly and Elkan 2003). Rebuilt from
    third-party code and summaries.
  family: choosing_k
  random: false
  k: found
  reconstruction: true
search:
  seconds: {nk: 0.12, nd: 0.13}
  stages: [[{}], [{critical: [1.092, 0.787]}]]  # the levels 0.01 and 0.05
