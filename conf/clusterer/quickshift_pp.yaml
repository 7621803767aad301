_target_: algorithms.QuickshiftPP
n_neighbors: 20  # with the row itself
beta: 0.3
about:
  title: Quickshift++
  aliases: [QS++, QShift++, QSPP, QuickshiftPP]
  cite: [jiang2018]
  note: >-
    Finds cores around the modes of the k-neighbour density, to which the other rows climb (Jiang,
    Jang and Kpotufe 2018).
  family: density
  random: false
  k: found
  distances: [cosine, manhattan]
search:
  seconds: {fit: 0.0012, n: 0.0026, nd: 0.13, n2d: 0.13}
  hinted: [n_neighbors, beta]
  stages:
    - [{}]
    - [{n_neighbors: {from: 5, to: 30, step: 1}}]
    - - {n_neighbors: [5, 8, 10, 12, 15, 20, 30, 50], beta: {from: 0.1, to: 0.9, step: 0.1}}
      - {n_neighbors: {from: 35, to: 100, step: 5}}
    - [{n_neighbors: {from: 5, to: 30, step: 1}, beta: {from: 0.1, to: 0.9, step: 0.1}}]
