_target_: algorithms.initializers.random_partition
about:
  note: >-
    Means of a uniformly random labelling.
  random: true
