_target_: algorithms.CSIP
n_neighbors: 20
damping: 0.95
about:
  title: CSIP
  aliases: []
  cite: [liu2016]
  note: >-
    Joins each point to its nearest more influential one and cuts the longest links. Rebuilt
    from a few sentences on Liu et al. 2016.
  family: graph
  random: false
  k: given
  distances: [cosine, manhattan]
  reconstruction: true
