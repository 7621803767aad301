_target_: algorithms.initializers.kmeans_parallel
about:
  note: >-
    k-means‖, with five rounds that each draw about 2k rows.
  random: true
