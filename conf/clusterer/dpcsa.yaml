_target_: algorithms.DPCSA
minmax: true  # it scales the columns to [0, 1] itself
about:
  title: DPCSA
  aliases: [DPC-WLDS]
  cite: [yu2019]
  note: >-
    Density peaks with a weighted sequence of distances and assignment in two stages (Yu et al.
    2019), on columns scaled to [0, 1], with centres at the largest ρδ.
  family: density_peaks
  random: false
  k: given
  distances: [cosine, manhattan]
  max_rows: 100000
search:
  seconds: {fit: 0.002, nd: 0.19, n2: 0.004, n2d: 0.5}
  stages: [[{}]]
