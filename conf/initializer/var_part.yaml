_target_: algorithms.initializers.var_part
about:
  note: >-
    Splits the cell of largest SSE across its axis of highest variance.
  random: false
