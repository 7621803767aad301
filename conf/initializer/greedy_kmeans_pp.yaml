_target_: algorithms.initializers.greedy_kmeans_pp
about:
  note: >-
    D² sampling that keeps the best of several draws per centre, as scikit-learn does.
  random: true
