_target_: algorithms.FuzzyCMeans
fuzziness: 2.0  # the exponent m
max_iter: 300
tol: 1.0e-5
about:
  title: Fuzzy c-means
  aliases: [FCM, c-means, fuzzy c-mean, fuzzy k-means, FKM, fuzzy c-means clustering, 模糊c均值,
    模糊c均值聚类]
  cite: []
  note: >-
    Fuzzy c-means from random memberships. Each row goes to the cluster of its highest
    membership. On many columns the centres can all end at the mean; lower fuzziness then.
  family: kmeans
  random: true
  k: given
search:
  seconds: {fit: 0.00096, n: 0.0025, nk: 0.013, ndk: 0.015}
  hinted: [fuzziness]
  stages:
    - [{runs: 10}]
    - [{fuzziness: [1.5, 2.5, 3], runs: 10}]
    - [{max_iter: [100, 50], tol: [1.0e-5, 1.0e-3], runs: 10}]  # other codes stop sooner
