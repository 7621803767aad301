_target_: algorithms.RNNDBSCAN
n_neighbors: 10
about:
  title: RNN-DBSCAN
  aliases: [RNN-DB, RkNN-DBSCAN, reverse nearest neighbor DBSCAN]
  cite: [bryant2018]
  note: >-
    DBSCAN with the number of reverse nearest neighbours as the density (Bryant and Cios 2018).
  family: density
  random: false
  k: found
  distances: [cosine, manhattan]
search:
  seconds: {fit: 0.0015, n: 0.0026, nd: 0.11, n2d: 0.067}
  noise: true
  hinted: [n_neighbors]
  stages:
    - [{}]
    - [{n_neighbors: {from: 2, to: 30, step: 1}}]
    - [{n_neighbors: {from: 31, to: 100, step: 1}}]
