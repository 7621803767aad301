_target_: sklearn.cluster.SpectralClustering
affinity: nearest_neighbors  # rbf needs gamma to suit the units, or it takes minutes and fails
gamma: 1.0
n_neighbors: 10
about:
  title: Spectral clustering
  aliases: [SC, Spec, SpC, spectral cluster, NCut, NCuts, normalized cut, normalized cuts,
    normalised cut, normalised cuts, 谱聚类]
  cite: [shi2000, luxburg2007]
  note: >-
    scikit-learn's spectral clustering; on the neighbour graph unless a table says otherwise.
  random: true
  k: given
  max_rows: 20000
  varies_by_processor: true  # BLAS decides between tied eigenvectors
