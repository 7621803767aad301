title: Genie
citation: >-
  Gagolewski, Bartoszuk and Cena 2016, “Genie: A new, fast, and outlier-resistant hierarchical
  clustering algorithm” (the preprint)
cite: [gagolewski2016]
about: >-
  It proposes single linkage that merges a smallest cluster whenever the sizes grow too unequal, and
  scores it beside four classical linkages.
claims:
  - id: "{dataset}/{label}"
    table: genie/linkages
    place: Table 1
    file: genie2016.csv
    statistic: median
    runs: 10
