_target_: algorithms.initializers.global_kmeans
about:
  title: Greedy global k-means
  aliases: [global k-means, fast global k-means, GKM, FGKM, 全局k均值]
  cite: []
  note: >-
    Greedy global k-means, trying at most 256 rows for each new centre.
  random: false
