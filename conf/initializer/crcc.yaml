_target_: algorithms.initializers.crcc
about:
  note: >-
    Means of equal slices of the rows, ordered by contribution rate (Zhang and Zhao 2016).
  random: false
