_target_: algorithms.initializers.onoda_pca
about:
  title: Onoda's PCA start
  aliases: [Onoda PCA, PCA seeding]
  cite: [onoda2012]
  note: >-
    For each of k principal axes, the row of the lowest cosine with it (Onoda, Sakai and Yamada
    2012). Rebuilt from third-party code. It needs at least k columns.
  random: false
  reconstruction: true
search:
  seconds: {fit: 0.00068, ndk: 0.096}
  stages: [[{}]]
