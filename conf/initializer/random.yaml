_target_: algorithms.initializers.random
about:
  note: >-
    k distinct rows, drawn uniformly.
  random: true
