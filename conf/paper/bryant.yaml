title: RNN-DBSCAN
citation: Bryant and Cios 2018, IEEE TKDE 30(6) (its tables as slides in THFlowers/rnn-dbscan show them)
cite: [bryant2018]
about: >-
  It proposes DBSCAN by reverse nearest neighbours. Its printed values, model-read from images, are
  an outside check on our code.
claims:
  - id: "{dataset}/{metric}"
    table: bryant/ari
    place: Tables 3 to 6
    method: rnn_dbscan
    remark: The value was model-read from an image, and its protocol is inferred.
    cells:
      metric: [ari+noise_singletons, clusters_found, purity+drop_noise]
      dataset:
        aggregation: ["0.998", "7", "0.999"]
        d31: ["0.896", "31", "0.975"]
        flame: ["0.971", "2", "0.996"]
        jain: ["0.983", "2", "1.0"]
        pathbased: ["0.917", "3", "0.99"]
        r15: ["0.984", "15", "0.995"]
        spiral: ["1.0", "3", "1.0"]
        banknote: ["0.771", "3", "0.985"]
        digits: ["0.739", "34", "0.936"]
        ecoli: ["0.526", "8", "0.736"]
        htru2: ["0.334", "204", "0.976"]
        iris: ["0.644", "4", "0.963"]
        seeds: ["0.617", "4", "0.898"]
  - id: "{dataset}/nmi"
    table: bryant/nmi
    place: Tables 3 to 6
    method: rnn_dbscan
    cells:
      metric: [nmi_arithmetic+noise_singletons]
      dataset:
        aggregation: ["0.996"]
        d31: ["0.934"]
        flame: ["0.931"]
        jain: ["0.97"]
        pathbased: ["0.872"]
        r15: ["0.988"]
        spiral: ["1.0"]
        banknote: ["0.68"]
        digits: ["0.824"]
        ecoli: ["0.569"]
        htru2: ["0.195"]
        iris: ["0.683"]
        seeds: ["0.618"]
  - id: "{name}"
    table: bryant/ari
    place: Tables 3 to 6
    check: lost
    remark: We do not have this data set.
    rows:
      - {name: grid, says: RNN-DBSCAN has an ARI of 1.0 on the grid}
      - {name: ctg, says: RNN-DBSCAN has an ARI of 0.951 on CTG}
