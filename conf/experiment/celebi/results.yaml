title: Deterministic initializers
paper: celebi
datasets: [breast_cancer_original, ecoli, glass, ionosphere, iris_fisher, wine, yeast]
methods: [maximin, var_part, pca_part]
metrics: [initial_sse, sse, iterations]
scale: minmax
initializer:
  maximin: &stop {max_iter: 100, tol: 1e-6}
  var_part: *stop
  pca_part: *stop
note: >-
  The published values come from a machine-read copy of the paper that has errors. Only cells whose
  two printed readings agree are kept.
