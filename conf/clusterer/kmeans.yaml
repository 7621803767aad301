_target_: algorithms.KMeans
init: random
n_init: 1
max_iter: 300
tol: 0.0
about:
  note: >-
    Standard k-means, from k random rows.
  random: true
  k: given
