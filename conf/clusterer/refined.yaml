_target_: algorithms.RefinedKMeans
patience: 12
about:
  title: Refined k-means
  aliases: []
  cite: [fritzke2020]
  note: >-
    k-means with local search, for an SSE close to the lowest possible.
  family: kmeans
  random: true
  k: given
