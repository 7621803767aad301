title: Breathing k-means
citation: >-
  Fritzke, “Breathing k-means”, arXiv 2006.15666 (its tables as the author's addendum on
  Hartigan–Wong repeats them)
cite: [fritzke2020]
about: >-
  It proposes adding and removing centres in turn, and claims a lower SSE than the best of ten starts
  of greedy k-means++.
claims:
  - id: "{dataset}/{method}/{n_clusters}"
    table: fritzke/sse
    place: Tables 4 to 8
    file: fritzke2020.csv
    further_runs: false  # one run of every cell takes seconds, and an accusation takes hundreds
  - id: lower_sse
    table: fritzke/sse
    place: Tables 4 to 8
    check: beats
    method: breathing
    rival: greedy_kmeans_pp
    metric: sse
    per_dataset: true
    says: Breathing k-means gives a lower SSE than greedy k-means++
