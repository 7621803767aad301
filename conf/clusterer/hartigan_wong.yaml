_target_: algorithms.HartiganWong
init: random
n_init: 1
max_iter: 100
about:
  title: Hartigan–Wong
  aliases: [HW, Hartigan, Hartigan's method, Hartigan's k-means, Hartigan k-means,
    Hartigan–Wong k-means, AS 136]
  cite: [hartigan1979]
  note: >-
    k-means that moves one row at a time, as R does by default.
  family: kmeans
  random: true
  k: given
search:
  seconds: {n: 0.001, nd: 0.033}
  stages:
    - [{}, {n_init: 10, runs: 10, seconds: {n: 0.01, nd: 0.33}}]
    - [{init: kmeans_pp}, {n_init: 25, runs: 5, seconds: {n: 0.025, nd: 0.83}}]
