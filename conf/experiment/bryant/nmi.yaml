extends: bryant/ari
title: RNN-DBSCAN at the k of its best NMI
metrics: [nmi_arithmetic+noise_singletons]
per_dataset:
  aggregation: {clusterer: {rnn_dbscan: {n_neighbors: 13}}}
  d31: {clusterer: {rnn_dbscan: {n_neighbors: 45}}}
  flame: {clusterer: {rnn_dbscan: {n_neighbors: 8}}}
  jain: {clusterer: {rnn_dbscan: {n_neighbors: 17}}}
  pathbased: {clusterer: {rnn_dbscan: {n_neighbors: 6}}}
  r15: {clusterer: {rnn_dbscan: {n_neighbors: 30}}}
  spiral: {clusterer: {rnn_dbscan: {n_neighbors: 2}}}
  banknote: {clusterer: {rnn_dbscan: {n_neighbors: 37}}}
  digits: {clusterer: {rnn_dbscan: {n_neighbors: 4}}}
  ecoli: {clusterer: {rnn_dbscan: {n_neighbors: 3}}}
  htru2: {scale: zscore, clusterer: {rnn_dbscan: {n_neighbors: 3}}}
  iris: {clusterer: {rnn_dbscan: {n_neighbors: 7}}}
  seeds: {clusterer: {rnn_dbscan: {n_neighbors: 5}}}
