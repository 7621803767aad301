_target_: algorithms.initializers.steinley
about:
  title: Steinley's start
  aliases: [Steinley and Brusco]
  cite: [steinley2007]
  note: >-
    The best of 5,000 random labellings (Steinley and Brusco 2007). Rebuilt from third-party code.
  random: true
  reconstruction: true
  max_rows: 200000
search:
  seconds: {fit: 0.18, n: 0.025, nk: 0.029, nd: 7.5}
  stages:
    - [{runs: 5}]
    - [{method: random_partition, n_init: 500, runs: 3}]  # others run k-means from each
