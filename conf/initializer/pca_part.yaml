_target_: algorithms.initializers.pca_part
about:
  note: >-
    Splits the cell of largest SSE across its first principal component.
  random: false
