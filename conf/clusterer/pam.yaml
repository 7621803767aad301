_target_: algorithms.PAM
max_iter: 1000
about:
  title: k-medoids (PAM)
  aliases: [k-medoids, k-medoid, k-medoids clustering, partitioning around medoids, FastPAM1,
    k中心点]
  cite: [kaufman1987, schubert2021]
  note: >-
    k-medoids by PAM: a greedy start, then always the best swap.
  family: kmeans
  random: false
  k: given
  distances: [cosine, manhattan]
  max_rows: 20000
search:
  seconds: {fit: 0.00042, n2: 0.023, n2d: 1.1}
  stages: [[{}]]
