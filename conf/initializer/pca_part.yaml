_target_: algorithms.initializers.pca_part
about:
  title: PCA-Part
  aliases: [PCA partitioning, PCA partition]
  cite: [celebi2012]
  note: >-
    Splits the cell of largest SSE across its first principal component.
  random: false
