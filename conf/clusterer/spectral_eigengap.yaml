_target_: algorithms.SpectralEigengap
n_neighbors: 10
max_clusters: null  # √n + 1 and at most 60; further if the best k is near that
about:
  title: Spectral clustering with the eigengap
  aliases: [eigengap, eigengap heuristic]
  cite: [luxburg2007]
  note: >-
    Spectral clustering on the neighbour graph, with k at the widest relative eigengap.
  family: choosing_k
  random: true
  k: found
  distances: [cosine, manhattan]
  max_rows: 200000
