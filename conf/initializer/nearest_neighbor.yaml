_target_: algorithms.initializers.nearest_neighbor
about:
  title: Nearest neighbour
  aliases: [nearest neighbor, Kettani, Kettani et al., 最近邻]
  cite: [kettani2013]
  note: >-
    Means of the first remaining row and its neighbours. Rebuilt from a summary of Kettani et
    al. 2013; it depends on the row order.
  random: false
  reconstruction: true
