title: Celebi and Kingravi
about: >-
  It compares deterministic starts for k-means on UCI sets. Its printed values are an outside check
  on our k-means.
cite: [celebi2012]
citation: Celebi and Kingravi 2012, arXiv 1304.7465
claims:
  # celebi2012.csv holds the paper's values, taken from a machine-read copy that has errors. The
  # paper prints each deterministic value twice; only cells whose two readings agree are kept.
  - id: "{metric}/{dataset}/{method}"
    table: celebi/results
    place: Tables of results
    file: celebi2012.csv
    remark: The published value comes from a machine-read copy that has errors.
