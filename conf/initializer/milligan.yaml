_target_: algorithms.initializers.milligan
about:
  title: Milligan's start
  aliases: [Ward init, Ward seeding, Ward + k-means]
  cite: [milligan1980]
  note: >-
    The means of the clusters of Ward's linkage (Milligan 1980). Rebuilt from third-party code.
  random: false
  reconstruction: true
  max_rows: 20000
search:
  seconds: {fit: 0.0006, nd: 0.022, n2: 0.025, n2d: 0.19}
  stages: [[{}]]
