_target_: algorithms.initializers.global_kmeans
about:
  note: >-
    Greedy global k-means, trying at most 256 rows for each new centre.
  random: false
