_target_: algorithms.initializers.kmeans_pp
about:
  title: k-means++
  aliases: [km++, k++, KMPP, k-means plus plus, vanilla k-means++, D² sampling, D2 sampling,
    k均值++]
  cite: [arthur2006]
  note: >-
    D² sampling with one draw per centre (Arthur and Vassilvitskii 2007).
  random: true
search:
  seconds: {n: 0.0005, nd: 0.017}
  stages:
    - - {}
      - {method: greedy_kmeans_pp}
      - {method: greedy_kmeans_pp, n_init: 10, runs: 10}
    - [{n_init: 10, runs: 10, seconds: {n: 0.005, nd: 0.17}}]
