_target_: algorithms.initializers.kmeans_pp
about:
  note: >-
    D² sampling with one draw per centre (Arthur and Vassilvitskii 2007).
  random: true
