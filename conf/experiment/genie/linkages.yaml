title: Fowlkes–Mallows index of nine hierarchical methods
paper: genie
datasets: [s1, s2, s3, s4, a1, a2, a3, unbalance, aggregation, compound, pathbased, spiral, d31, r15,
  flame, jain, other/iris, iris5]
methods: [single, complete, ward, average, genie]
metrics: [fowlkes_mallows]
clusterer:
  genie:
    grid:
      gini: [0.2, 0.3, 0.4, 0.5, 0.6]
per_dataset:
  aggregation: &shuffled {shuffle: true}
  compound: *shuffled
  pathbased: *shuffled
  spiral: *shuffled
  r15: *shuffled
  flame: *shuffled
  jain: *shuffled
  other/iris: *shuffled
  iris5: *shuffled
note: >-
  The paper takes the median of ten runs on shuffled rows, since tied distances make the order matter.
  We do so on the sets of under 1,000 rows, and run the larger ones once, in the order of their files.
