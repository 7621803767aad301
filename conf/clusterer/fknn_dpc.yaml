_target_: algorithms.FKNNDPC
n_neighbors: 7
variant: authors
minmax: true  # it scales the columns to [0, 1] itself
about:
  title: FKNN-DPC
  aliases: [FKNN-DP, FKNN, DPC-FKNN, fuzzy weighted KNN density peaks]
  cite: [xie2016]
  note: >-
    Density peaks with fuzzy weighted neighbours (Xie et al. 2016), on columns scaled to [0, 1].
    Rebuilt from the authors' code; the codes in use disagree.
  family: density_peaks
  random: false
  k: given
  distances: [cosine, manhattan]
  reconstruction: true
  max_rows: 200000
search:
  seconds: {fit: 0.0012, n: 0.0044, nd: 0.15, n2d: 0.072}
  hinted: [n_neighbors]
  stages:
    - [{}]
    - [{n_neighbors: {from: 1, to: 25, step: 1}, variant: &variants [authors, formula]}]
    - [{n_neighbors: {from: 26, to: 50, step: 1}, variant: *variants}]
