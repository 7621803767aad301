_target_: algorithms.LDPMST
least_share: 0.018
about:
  title: LDP-MST
  aliases: [local density peaks MST]
  cite: [cheng_ldp_mst]
  note: >-
    Cuts the minimum spanning tree of the local density peaks (Cheng et al.).
  family: density_peaks
  random: false
  k: given
  distances: [cosine, manhattan]
  max_rows: 100000
search:
  seconds: {fit: 0.0048, n: 0.0037, nd: 0.16, n2d: 0.16}
  units: true
  stages: [[{}], [], [{least_share: [0.01, 0.02, 0.005, 0]}]]
