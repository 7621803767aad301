_target_: algorithms.initializers.greedy_kmeans_pp
about:
  title: Greedy k-means++
  aliases: [greedy km++, GKM++, g-k-means++, k-means++ greedy, scikit-learn k-means++,
    sklearn k-means++]
  cite: [arthur2006]
  note: >-
    D² sampling that keeps the best of several draws per centre, as scikit-learn does.
  random: true
search:
  seconds: {fit: 0.00035, n: 0.000091, nd: 0.0095, ndk: 0.015}
  stages:
    - [{}, {n_init: 10, runs: 10, seconds: {fit: 0.002, nk: 0.0005, nd: 0.041, ndk: 0.17}}]
