_target_: algorithms.initializers.maximin
about:
  note: >-
    The mean of the data, then always the farthest row.
  random: false
