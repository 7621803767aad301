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
  family: linkage
  random: false
  k: given
  max_rows: 20000  # with a small threshold, its last step is Ward linkage on every row
  varies_by_processor: true  # rounding in BLAS decides between tied distances
search:
  seconds: {fit: 0.006, nd: 0.07, n2: 0.0046, n2d: 0.4}
  units: true
  hinted: [threshold]
  refined: threshold
  stages:
    - [{}]
    - [{threshold: {between: [[1, near], [0.7, spread]], leading: [1, 2, 3, 5]}}]
    - - threshold:
          between: [[0.3, near], [1, spread]]
          leading: [1, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9]
      - threshold: {between: [[0.03, near], [0.3, near]], leading: [1, 5]}
