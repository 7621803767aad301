_target_: algorithms.initializers.maximin
about:
  title: Maximin
  aliases: [farthest first, furthest first, farthest point, furthest point,
    farthest-first traversal]
  cite: [celebi2012]
  note: >-
    The mean of the data, then always the farthest row.
  random: false
