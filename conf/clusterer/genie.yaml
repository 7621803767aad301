_target_: algorithms.Genie
gini: 0.3
about:
  title: Genie
  aliases: [Gini, genieclust]
  cite: [gagolewski2016]
  note: >-
    Single linkage that merges a smallest cluster whenever the Gini index of the cluster sizes
    exceeds gini (Gagolewski, Bartoszuk and Cena 2016).
  family: linkage
  random: false
  k: given
  distances: [cosine, manhattan]
search:
  seconds: {fit: 0.00094, n: 0.0021, nd: 0.12, n2d: 0.067}
  hinted: [gini]
  stages:
    - [{}]
    - [{gini: [0.1, 0.2, 0.4, 0.5, 0.6, 0.7]}]
