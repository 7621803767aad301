_target_: algorithms.KMeansSelector
criterion: calinski_harabasz
max_clusters: null  # √n + 1 and at most 60; further if the best k is near that
about:
  title: k-means with Calinski–Harabasz
  aliases: [k-means CH, k-means Calinski–Harabasz, CH-km]
  cite: [calinski1974]
  note: >-
    k-means, with the k of the highest Calinski–Harabasz index.
  family: choosing_k
  random: true
  k: found
