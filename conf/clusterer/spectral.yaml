_target_: sklearn.cluster.SpectralClustering
affinity: nearest_neighbors  # rbf needs gamma to suit the units, or it takes minutes and fails
gamma: 1.0
n_neighbors: 10
about:
  title: Spectral clustering
  aliases: [SC, Spec, SpC, spectral cluster, 谱聚类]
  cite: [shi2000, luxburg2007]
  note: >-
    scikit-learn's spectral clustering; on the neighbour graph unless a table says otherwise.
  family: graph
  random: true
  k: given
  max_rows: 20000
  varies_by_processor: true  # BLAS decides between tied eigenvectors
search:
  stand_in: algorithms.stand_ins.spectral.QuickSpectral
  seconds: {fit: 0.0047, n2: 0.0099, n2d: 0.099}
  units: true
  hinted: [n_neighbors]
  refined: gamma
  stages:
    - - {runs: 3}
      # With scikit-learn's tolerance of 0, a gamma that is too large for the units takes minutes.
      - &rbf {affinity: rbf, eigen_tol: 1.0e-4, runs: 2,
         seconds: {fit: 0.0036, n2: 0.064, n2d: 0.43, n3: 0.032}}
    - - {n_neighbors: [5, 15, 20, 30], runs: 2}
      - {method: normalized_cut}
      - {method: normalized_cut, width: kth, unit_rows: true, n_neighbors: [5, 10]}
      - <<: *rbf
        gamma: {between: &widths [[3, near], [2, spread]], power: -2, leading: [1]}
    - - {n_neighbors: [6, 7, 8, 9, 12, 25, 40, 50], runs: 2}
      - <<: *rbf
        gamma: {between: *widths, power: -2, leading: [2, 5]}
    - - {assign_labels: [discretize, cluster_qr], runs: 2}
      - {method: self_tuning_spectral, runs: 3}
