title: Heuristic clustering (HC)
about: >-
  It reads the number of clusters off a decision graph of the points with the highest PageRank, and
  claims to be the most accurate of five methods on most shape sets. It gives k as 5 to 30 and a
  damping of 0.95, but not k and N for each data set; ours were found by scanning against the labels.
cite: [lu_heuristic]
citation: Lu, Zhu and Wu, “A heuristic method for determining the number of clusters” (title translated)
claims:
  - id: "accuracy/{dataset}"
    table: hc/table2
    place: Table 2
    method: hc
    metric: accuracy
    rows:
      - {dataset: flame, published: "100"}
      - {dataset: spiral, published: "100"}
      - {dataset: aggregation, published: "95.94"}
  - id: "nmi/{dataset}"
    table: hc/table3
    place: Table 3
    method: hc
    metric: nmi
    rows:
      # The paper gives NMI to two places, so its "1" is held to that.
      - {dataset: flame, published: "1", decimals: 2}
      - {dataset: spiral, published: "1", decimals: 2}
      - {dataset: aggregation, published: "0.95"}

  - id: "{metric}_rank/{dataset}"
    check: rank
    method: hc
    rank: 1
    for_each: {dataset: [flame, compound, pathbased]}
    rows:
      - {table: hc/table2, place: Table 2, metric: accuracy, name: accuracy}
      - {table: hc/table3, place: Table 3, metric: nmi, name: NMI}
    says: HC has the best {name} of five on {dataset}
  - id: accuracy_rank/aggregation
    table: hc/table2
    place: Table 2
    check: rank
    method: hc
    rank: 3
    dataset: aggregation
    metric: accuracy
    says: HC has the third best accuracy of five on aggregation

  - id: "seconds_rank/{method}/{dataset}"
    <<: &time {table: hc/table4, place: Table 4, metric: seconds}
    check: rank
    for_each: {dataset: &originals [flame, compound, aggregation, pathbased, spiral]}
    rows:
      - {method: kmeans, rank: 1, says: "k-means is the fastest on {dataset}"}
      - {method: density_peaks, rank: 2, says: "Density peaks is the second fastest on {dataset}"}
  - id: "seconds/{rival}"
    <<: *time
    check: beats
    method: hc
    dataset: *originals
    for_each: {rival: [csip, spectral]}
    per_dataset: true
    says: HC is faster than {rival}
  # Seconds on a 2.4 GHz machine with two cores. They are shown, and never compared.
  - id: "seconds/{method}/{dataset}/published"
    <<: *time
    for_each: {dataset: [flame, compound, pathbased, spiral]}
    rows:
      - {method: kmeans, published: under 0.01}
      - {method: density_peaks, published: under 0.01}
      - {method: hc, published: under 0.05}
      - {method: spectral, published: 0.3 to 0.4}
  - id: "seconds/{method}/{dataset}/published"
    <<: *time
    dataset: aggregation
    rows:
      - {method: kmeans, published: under 0.03}
      - {method: density_peaks, published: under 0.03}
      - {method: hc, published: under 0.2}
      - {method: spectral, published: 0.3 to 0.4}
      - {method: csip, published: "0.6"}

  - id: "figure1/{name}"
    table: hc/figure1
    place: Figure 1
    check: lost
    rows:
      - {name: data-c-cc-nu-n, says: "On {name}, the nested cluster gives a peak with large Δnng and small Δg"}
      - {name: data-c-cv-nu-n, says: &clear "On {name}, the peaks are large in both Δg and Δnng"}
      - {name: data-uc-cc-nu-n, says: "On {name}, two clusters that form a ring give one faint peak"}
      - {name: data-link2, says: *clear}
      - {name: dataX, says: *clear}
  - id: figure2
    table: hc/figure2
    place: Figure 2
    check: lost
    says: Few silhouettes are negative, but for the two sets with rings
