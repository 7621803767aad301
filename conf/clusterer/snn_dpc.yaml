_target_: algorithms.SNNDPC
n_neighbors: 15  # with the row itself
minmax: true  # it scales the columns to [0, 1] itself
about:
  title: SNN-DPC
  aliases: [SNN-DP, DPC-SNN, shared-nearest-neighbor density peaks, shared nearest neighbor DPC]
  cite: [liu2018]
  note: >-
    Density peaks by shared nearest neighbours (Liu, Wang and Yu 2018), on columns scaled to [0, 1].
    Rebuilt from the authors' code, with centres at the largest ρδ.
  family: density_peaks
  random: false
  k: given
  distances: [cosine, manhattan]
  reconstruction: true
  max_rows: 100000
search:
  seconds: {fit: 0.003, nd: 0.091, n2: 0.0064, n2d: 0.38}
  hinted: [n_neighbors]
  stages:
    - [{}]
    - [{n_neighbors: {from: 4, to: 30, step: 1}}]
    - [{n_neighbors: {from: 31, to: 50, step: 1}}, {n_neighbors: 3}]
    - [{n_neighbors: {from: 4, to: 50, step: 1}, minmax: false}]
