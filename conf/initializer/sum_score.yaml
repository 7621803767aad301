_target_: algorithms.initializers.sum_score
about:
  title: Sum score
  aliases: [Rahman and Akhtar, SSE method]
  cite: [rahman2013]
  note: >-
    Means of equal slices of the rows, ordered by their sums (Rahman and Akhtar 2013). Assumed
    to be the “SSE method” of Zhang and Zhao.
  random: false
