_target_: algorithms.initializers.kmeans_parallel
about:
  title: k-means‖
  aliases: ["k-means||", "km||", scalable k-means++, k-means parallel]
  cite: [bahmani2012]
  note: >-
    k-means‖, with five rounds that each draw about 2k rows.
  random: true
