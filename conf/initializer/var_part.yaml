_target_: algorithms.initializers.var_part
about:
  title: Var-Part
  aliases: [variance partitioning, variance partition]
  cite: [celebi2012]
  note: >-
    Splits the cell of largest SSE across its axis of highest variance.
  random: false
