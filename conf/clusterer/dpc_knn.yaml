_target_: algorithms.DPCKNN
percent: 2.0  # of the rows are neighbours
n_neighbors: null  # or their number
minmax: true  # it scales the columns to [0, 1] itself
about:
  title: DPC-KNN
  aliases: [KNN-DPC, DP-KNN, KNN-DP]
  cite: [du2016]
  note: >-
    Density peaks with the density from the k nearest neighbours (Du, Ding and Jia 2016), on columns
    scaled to [0, 1]. Rebuilt from third-party descriptions.
  family: density_peaks
  random: false
  k: given
  distances: [cosine, manhattan]
  reconstruction: true
  max_rows: 200000
search:
  seconds: {fit: 0.0011, nd: 0.13, n2: 0.0019, n2d: 0.085}
  units: true
  hinted: [percent, n_neighbors]
  stages:
    - [{}]
    - [{percent: &usual [0.1, 0.2, 0.5, 1, 6]}]
    - [{n_neighbors: &counts {from: 2, to: 50, step: 1}}, {percent: *usual, minmax: false}]
    - [{n_neighbors: *counts, minmax: false}]
