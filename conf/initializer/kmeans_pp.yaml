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
  seconds: {fit: 0.00042, nk: 0.000052, nd: 0.0065, ndk: 0.012}
  stages:
    - - {}
      - {method: greedy_kmeans_pp}
      - {method: greedy_kmeans_pp, n_init: 10, runs: 10}
    - [{n_init: 10, runs: 10, seconds: {fit: 0.0016, nk: 0.00078, nd: 0.067, ndk: 0.093}}]
