_target_: algorithms.initializers.random_partition
about:
  title: Random partition
  aliases: [random partitions, random partitioning, random assignment, RandP, Forgy, 随机划分]
  cite: [celebi2012]
  note: >-
    Means of a uniformly random labelling.
  random: true
