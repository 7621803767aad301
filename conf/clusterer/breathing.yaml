_target_: algorithms.BreathingKMeans
depth: 5
tol: 1.0e-4
about:
  title: Breathing k-means
  aliases: [BKM, bkmeans]
  cite: [fritzke2020]
  note: >-
    k-means that adds and removes centres in turn. Rebuilt from an outline of Fritzke's
    breathing k-means.
  family: kmeans
  random: true
  k: given
  reconstruction: true
