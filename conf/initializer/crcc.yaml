_target_: algorithms.initializers.crcc
about:
  title: CRCC
  aliases: [CRCC k-means, contribution rate]
  cite: [zhang2016]
  note: >-
    Means of equal slices of the rows, ordered by contribution rate (Zhang and Zhao 2016).
  random: false
