_target_: algorithms.KMeansSelector
criterion: gap
max_clusters: null  # √n + 1 and at most 60; further if the best k is near that
about:
  title: k-means with the gap statistic
  aliases: [gap, gap statistic, gap statistics, gap index, gap-km]
  cite: []
  note: >-
    k-means, with k by the gap statistic against ten uniform samples.
  family: choosing_k
  random: true
  k: found
