_target_: algorithms.initializers.mirkin
about:
  title: Mirkin's start
  aliases: [ik-means, intelligent k-means, anomalous patterns, anomalous pattern]
  cite: [mirkin2005]
  note: >-
    The means of the k largest anomalous patterns (Mirkin 2005). Rebuilt from third-party code.
  random: false
  reconstruction: true
search:
  seconds: {fit: 0.0014, nk: 0.00044, nd: 0.092, ndk: 0.012}
  stages: [[{}]]
