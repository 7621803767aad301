title: Lowest possible SSE
citation: >-
  Aloise, Hansen and Liberti 2012, “An improved column generation algorithm for minimum
  sum-of-squares clustering” (quoted second-hand), and Gallagher's benchmark page for “Clustering
  Problems for More Useful Benchmarking of Optimization Algorithms” (2014)
about: They give the proven or best known lowest SSE of four small sets, as a yardstick for any k-means.
claims:
  - id: "proven/{dataset}/{n_clusters}"
    table: optima/proven
    place: Tables 2, 8 and 9 of Aloise et al.
    check: optimum
    file: optima_proven.csv
    cut_off: true
  - id: "best_known/{dataset}/{n_clusters}"
    table: optima/best_known
    place: Gallagher's page
    check: optimum
    file: optima_best_known.csv
