_target_: algorithms.RootHDBSCAN
min_samples: 5
about:
  title: HDBSCAN with √n rows
  aliases: [root HDBSCAN]
  cite: [campello_hdbscan]
  note: >-
    HDBSCAN with clusters of at least √n rows, and noise given to the nearest cluster. Tied edges
    join in a fixed order.
  family: density
  random: false
  k: found
  distances: [cosine, manhattan]
  max_rows: 200000
search:
  noise: true
  stages: [[{}]]
