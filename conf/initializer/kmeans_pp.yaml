_target_: algorithms.initializers.kmeans_pp
about:
  title: k-means++
  aliases: [km++, k++, KMPP, k-means plus plus, vanilla k-means++, D² sampling, D2 sampling,
    k均值++]
  cite: [arthur2006]
  note: >-
    D² sampling with one draw per centre (Arthur and Vassilvitskii 2007).
  random: true
