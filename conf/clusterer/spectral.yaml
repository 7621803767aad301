_target_: sklearn.cluster.SpectralClustering
affinity: rbf
gamma: 1.0
n_neighbors: 10
about:
  note: >-
    scikit-learn's spectral clustering with its defaults.
  random: true
  k: given
  max_rows: 20000
