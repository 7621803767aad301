title: RNN-DBSCAN at the k of its best ARI
paper: bryant
datasets: [aggregation, d31, flame, jain, pathbased, r15, spiral, banknote, digits, ecoli,
  htru2, iris, seeds]
methods: [rnn_dbscan]
metrics: [ari+noise_singletons, clusters_found, purity+drop_noise]
layout: metrics
per_dataset:
  aggregation: {clusterer: {rnn_dbscan: {n_neighbors: 13}}}
  d31: {clusterer: {rnn_dbscan: {n_neighbors: 35}}}
  flame: {clusterer: {rnn_dbscan: {n_neighbors: 8}}}
  jain: {clusterer: {rnn_dbscan: {n_neighbors: 17}}}
  pathbased: {clusterer: {rnn_dbscan: {n_neighbors: 6}}}
  r15: {clusterer: {rnn_dbscan: {n_neighbors: 28}}}
  spiral: {clusterer: {rnn_dbscan: {n_neighbors: 2}}}
  banknote: {clusterer: {rnn_dbscan: {n_neighbors: 37}}}
  digits: {clusterer: {rnn_dbscan: {n_neighbors: 3}}}
  ecoli: {clusterer: {rnn_dbscan: {n_neighbors: 3}}}
  htru2: {scale: zscore, clusterer: {rnn_dbscan: {n_neighbors: 3}}}
  iris: {clusterer: {rnn_dbscan: {n_neighbors: 5}}}
  seeds: {clusterer: {rnn_dbscan: {n_neighbors: 5}}}
note: >-
  The paper takes the best k from 1 to 100 and does not print it; these are the best of our own scan
  of that range. How noise is scored, and that only HTRU2 is scaled, we inferred from its values.
