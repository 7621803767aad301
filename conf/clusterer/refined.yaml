_target_: algorithms.RefinedKMeans
patience: 12
about:
  note: >-
    k-means with local search, for an SSE close to the lowest possible.
  random: true
  k: given
