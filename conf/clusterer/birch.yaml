_target_: sklearn.cluster.Birch
threshold: 0.5
branching_factor: 50
about:
  title: BIRCH
  aliases: [BIRCH clustering]
  cite: [zhang_birch]
  note: >-
    scikit-learn's BIRCH. threshold is in the units of the data: if it is too large, fewer than
    k clusters come out.
  random: false
  k: given
  max_rows: 20000  # with a small threshold, its last step is Ward linkage on every row
  varies_by_processor: true  # rounding in BLAS decides between tied distances
