_target_: algorithms.initializers.random
about:
  title: Random rows
  aliases: [random init, random initialization, random initialisation, random seeding,
    random centroids, random centers, random centres, random points, k-means random, Forgy,
    MacQueen, 随机, 随机初始化]
  cite: []
  note: >-
    k distinct rows, drawn uniformly.
  random: true
